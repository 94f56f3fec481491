// What a device's name tells of it.

export interface Identity {
  /** The name of what draws. */
  readonly renderer: string;
  /** Whether that is known to be a program on the CPU, whose times are not a GPU's. */
  readonly software: boolean;
}

export const UNKNOWN_DEVICE = "an unknown device, which may be software";

/** WebKit calls every renderer "Apple GPU", even a software one. Other browsers may withhold the name. */
const TELLS_NOTHING = /^(apple gpu|webkit webgl|(apple ?)*)$/i;
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|softpipe|software|basic render|\bwarp\b/i;

export function deviceNamed(name: string): Identity {
  if (TELLS_NOTHING.test(name.trim())) return {renderer: UNKNOWN_DEVICE, software: false};
  return {renderer: name, software: SOFTWARE.test(name)};
}

export function isKnownGpu({renderer, software}: Identity): boolean {
  return !software && renderer !== UNKNOWN_DEVICE;
}
