// From coverage to the numbers in a file.
import {InputError, option} from "./errors.js";
import {LEVELS} from "./grey-map.js";

export interface Tone {
  /** Bits a pixel. 32 is float coverage, which in a file has no levels. */
  readonly bits: number;
  /** How many distinct values there are, empty and full included. */
  readonly levels?: number;
  /** The value of a full pixel. */
  readonly top: number;
}

export interface ToneOptions extends Partial<Tone> {
  readonly float?: boolean;
}

/** What a renderer writes into bytes by itself. */
export const NATIVE_TONE: Tone = {bits: 8, levels: LEVELS + 1, top: LEVELS};

/** Coverage as it is, from 0 to 1. */
export const UNROUNDED: Tone = {bits: 32, top: 1};

export const MOST_LEVELS = 65_536;

/** A writer's levels, empty and full included, as their own numbers or, with `float`, as rounded coverage. */
export function toneOfLevels(levels: number, float = false): Tone {
  if (!(Number.isInteger(levels) && levels >= 2 && levels <= MOST_LEVELS)) {
    throw new InputError(`Give ${option("levels")} a whole number from 2 to ${MOST_LEVELS}, not ${levels}.`);
  }
  return float ? {bits: 32, levels, top: 1} : {bits: levels > 256 ? 16 : 8, levels, top: levels - 1};
}

/** Fills in what the options leave open. A picture's full pixel is white, and an array's is its highest level. */
export function resolveTone(options: ToneOptions, picture: boolean): Tone {
  const given = (["bits", "levels", "top"] as const).find((name) => options[name] !== undefined);
  if (options.float && given)
    throw new InputError(
      `Coverage is stored unrounded with ${option("float")}, so that cannot go with ${option(given)}.`,
    );
  if (options.float) return UNROUNDED;
  if (!given && !picture) return NATIVE_TONE;
  const highest = Math.max(options.top ?? 0, (options.levels ?? 1) - 1);
  const {bits = highest > 255 ? 16 : 8} = options;
  const white = 2 ** bits - 1;
  if (highest > white) {
    throw new InputError(
      `${bits} bits hold the values 0 to ${white}, which is ${white + 1} levels. Raise ${option("bits")}, or lower ${option("levels")} or ${option("top")}.`,
    );
  }
  const {levels = (options.top ?? white) + 1, top = picture ? white : levels - 1} = options;
  if (top < levels - 1) {
    throw new InputError(
      `${levels} levels need the values 0 to ${levels - 1}, so ${option("top")} must be at least ${levels - 1}.`,
    );
  }
  return {bits, levels, top};
}

export function describeTone({bits, levels, top}: Tone): string {
  return levels ? `${levels} levels from 0 to ${top} in ${bits} bit${bits > 1 ? "s" : ""}` : "float32 coverage";
}
