// A pixel is one word: red in its lowest byte, then green and blue.

const toByte = (value: number): number => (value <= 0 ? 0 : value >= 255 ? 255 : Math.floor(value + 0.5));

/** From three values of 0 to 255. */
export function rgb(red: number, green: number, blue: number): number {
  return toByte(red) | (toByte(green) << 8) | (toByte(blue) << 16);
}

/** 0 is red, 1 green and 2 blue. */
export function channel(color: number, k: number): number {
  return (color >> (8 * k)) & 255;
}

/** A colour times a brightness, plus white. */
export function lit(color: number, brightness: number, white = 0): number {
  return rgb(
    channel(color, 0) * brightness + white,
    channel(color, 1) * brightness + white,
    channel(color, 2) * brightness + white,
  );
}

/** `share` of the second colour over the first. */
export function mix(under: number, over: number, share: number): number {
  return rgb(
    channel(under, 0) + (channel(over, 0) - channel(under, 0)) * share,
    channel(under, 1) + (channel(over, 1) - channel(under, 1)) * share,
    channel(under, 2) + (channel(over, 2) - channel(under, 2)) * share,
  );
}

/** Towards the light: up, to the left, and on the viewer's side, which is that of larger z. */
export const LIGHT = [-3 / 7, 6 / 7, 2 / 7] as const;
export const AMBIENT = 0.25;

/** Lambert's law, for a unit normal. */
export function diffuse(nx: number, ny: number, nz: number): number {
  return AMBIENT + (1 - AMBIENT) * Math.max(0, nx * LIGHT[0] + ny * LIGHT[1] + nz * LIGHT[2]);
}
