// What the bits of an ellipse cost: in pictures of a model, in its outline, and in the arctangent.
import {splatCount} from "../lib/chapters/surface-splatting/cloud.js";
import {knot} from "../lib/chapters/surface-splatting/models.js";
import {
  checkBounds,
  judge,
  RIVALS,
  sweepBits,
  sweepSizes,
  sweepTables,
} from "../lib/chapters/surface-splatting/sweeps.js";
import {orbit} from "../lib/chapters/surface-splatting/view.js";

const [side, angles, aspect, ellipses] = [160, 2 ** 17, 3, 1000];
const cloud = knot(12);
const viewsAt = (zoom: number) =>
  [0, 1, 2].map((i) => orbit({width: side, height: side, yaw: 23 + 97 * i, pitch: 31 - 19 * i, zoom}));
const errorOf = judge(cloud, viewsAt(1));
const formats = [1, 8].flatMap((zoom) => {
  const zoomed = zoom === 1 ? errorOf : judge(cloud, viewsAt(zoom));
  return Object.entries(RIVALS).map(([name, format]) => ({format: name, zoom, ...zoomed(format)}));
});

process.stdout.write(
  JSON.stringify({
    sample: {side, views: viewsAt(1).length, splats: splatCount(cloud), angles},
    bits: sweepBits(errorOf),
    tables: sweepTables(errorOf, angles),
    formats,
    bounds: checkBounds(2 ** 21),
    sizes: {aspect, ellipses, rows: sweepSizes(aspect, ellipses)},
  }),
);
