import type {GreyMap} from "../../lib/base/grey-map.js";
import {levelScale} from "../../lib/fidelity/compare.js";
import type {Camera} from "./stamp-view.js";

/** CSS pixels in one of the stamp's: close enough to see the grey along the edges. */
const SCALE = 6;

/** A first view of a stamp, for a canvas of that size: where it has the most different greys, which edges give it. */
export function busiestSpot(map: GreyMap, viewWidth: number, viewHeight: number): Camera {
  const {width, height, values} = map;
  const quarters = 4 * levelScale(map);
  const scale = Math.min(40, Math.max(SCALE, Math.floor(Math.min(viewWidth / width, viewHeight / height))));
  const [across, down] = [Math.min(width, viewWidth / scale), Math.min(height, viewHeight / scale)].map(Math.ceil);
  let best = {x: width / 2, y: height / 2, score: 0};
  for (const top of starts(height, down)) {
    for (const left of starts(width, across)) {
      const greys = new Set<number>();
      let edges = 0;
      for (let row = top; row < top + down; row++) {
        for (let i = row * width + left + 1; i < row * width + left + across; i++) {
          if (values[i] === values[i - 1]) continue;
          edges++;
          greys.add(Math.round(values[i] * quarters));
        }
      }
      const score = greys.size * Math.sqrt(edges);
      if (score > best.score) best = {x: left + across / 2, y: height - top - down / 2, score};
    }
  }
  return {x: best.x, y: best.y, scale};
}

/** Where windows of one size begin, so that they cover a length and stay within it. */
function starts(length: number, size: number): number[] {
  return Array.from({length: Math.ceil(length / Math.max(1, size))}, (_, i) => Math.min(i * size, length - size));
}
