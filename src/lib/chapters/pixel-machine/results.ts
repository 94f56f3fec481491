// All that the chapter reports without running it live. The frames and samples are small, to keep it to seconds.

import {fracture} from "../../geometry/fracture.js";
import {STAMP_HEIGHT, stampAt} from "../../layout/grid.js";
import {PATTERN_NAMES, pattern} from "../../layout/patterns/index.js";
import {viewLayer} from "../../layout/view.js";
import {triangles} from "./algorithms/triangles.js";
import {partitionRows, squares} from "./partitions.js";
import {agreement, overlayTime, paging, primitiveScaling, rayScaling} from "./sweeps.js";
import {workloads} from "./workloads.js";

const OBJECTS = [1000, 5000, 6000, 8000, 10_000, 15_000, 20_000];
const NODES = 64;

export function measure() {
  return {
    scaling: [...workloads().flatMap(primitiveScaling), ...rayScaling(400, 160)],
    paging: OBJECTS.flatMap((objects) => [paging(objects, 96, true), paging(objects, 16, false)]),
    overlay: overlayTime(triangles),
    // No array of nodes divides this frame evenly.
    agreement: agreement(43, 37),
    patterns: PATTERN_NAMES.flatMap((name) => {
      const {layout, layer, grid} = pattern(name);
      const primitives = fracture(viewLayer(layout, {layer}).query(stampAt(grid, 0, 0)));
      return partitionRows(primitives, NODES).map((row) => ({pattern: name, ...row}));
    }),
    squares: [4, 8, 16, 32, 128].flatMap((side) =>
      [STAMP_HEIGHT, STAMP_HEIGHT / 8].flatMap((rows) =>
        partitionRows(squares(side, rows), NODES).map((row) => ({side, rows, ...row})),
      ),
    ),
  };
}

export type Results = ReturnType<typeof measure>;
