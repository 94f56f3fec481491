import type {GreyMap} from "../base/grey-map.js";
import type {Samples} from "../base/image.js";
import {levelScale} from "./compare.js";

export interface RankedPixel {
  /** y is up. */
  readonly x: number;
  readonly y: number;
  readonly error: number;
}

/** The pixels that differ most, worst first and ties in reading order: `most` of them, or all that differ. */
export function worstPixels(rendered: GreyMap<Samples>, reference: GreyMap, most: number): RankedPixel[] {
  const {width, height, values} = rendered;
  const [scale, referenceScale] = [levelScale(rendered), levelScale(reference, rendered)];
  let found: RankedPixel[] = [];
  let floor = 0;
  const prune = (): void => {
    found = found.sort((a, b) => Math.abs(b.error) - Math.abs(a.error)).slice(0, most);
  };
  for (let i = 0; i < values.length; i++) {
    const error = values[i] * scale - reference.values[i] * referenceScale;
    if (!(Math.abs(error) > floor)) continue;
    found.push({x: i % width, y: height - 1 - Math.floor(i / width), error});
    if (found.length < 2 * most) continue;
    prune();
    floor = Math.abs(found[most - 1].error);
  }
  prune();
  return found;
}
