// One stamp, shared among the same nodes in two ways.

import type {GreyMap} from "../../base/grey-map.js";
import {seededRandom} from "../../base/random.js";
import {type Primitives, primitiveCount} from "../../geometry/primitives.js";
import {STAMP_HEIGHT, STAMP_WIDTH} from "../../layout/grid.js";
import {levelOf, renderMask} from "./algorithms/mask.js";
import {PARTITIONS, type Partition} from "./configurations.js";
import {createMachine, differingPixels, funnel, type Machine, type Timing, timing} from "./machine.js";

export interface Share extends Timing {
  readonly partition: Partition;
  /** The seconds of the busiest node, which is the stamp's time if the shapes arrive fast enough, and of the mean one. */
  readonly busiest: number;
  readonly mean: number;
}

function share(primitives: Primitives, nodes: number, partition: Partition): {machine: Machine; share: Share} {
  const machine = createMachine({nodes, width: primitives.width, height: primitives.height, partition});
  renderMask(machine, primitives);
  const time = timing(machine);
  const mean = time.nodes.reduce((a, b) => a + b) / nodes;
  return {machine, share: {...time, partition, busiest: Math.max(...time.nodes), mean}};
}

export interface Comparison {
  /** Interleaved, then windows. */
  readonly shares: readonly Share[];
  /** As the funnel gives it. */
  readonly map: GreyMap<Uint8Array>;
  /** The pixels in which the two pictures differ. */
  readonly differing: number;
}

export function comparePartitions(primitives: Primitives, nodes: number): Comparison {
  const runs = PARTITIONS.map((partition) => share(primitives, nodes, partition));
  const [picture, other] = runs.map(({machine}) => funnel(machine));
  const {width, height, pixels} = picture;
  return {
    shares: runs.map((run) => run.share),
    map: {width, height, values: new Uint8Array(pixels.map(levelOf))},
    differing: differingPixels(picture, other),
  };
}

export interface PartitionRow extends Pick<Share, "partition" | "busiest" | "mean" | "seconds" | "limit"> {
  readonly primitives: number;
  readonly nodes: number;
}

export function partitionRows(primitives: Primitives, nodes: number): PartitionRow[] {
  return PARTITIONS.map((partition) => {
    const {busiest, mean, seconds, limit} = share(primitives, nodes, partition).share;
    return {primitives: primitiveCount(primitives), nodes, partition, busiest, mean, seconds, limit};
  });
}

/** Squares that cover a quarter of a stamp's lowest `rows`: one at a random place in each cell of twice their side. */
export function squares(side: number, rows: number): Primitives {
  const random = seededRandom(side);
  const columns = STAMP_WIDTH / (2 * side);
  const rects = new Float64Array((4 * columns * rows) / (2 * side));
  for (let k = 0; 4 * k < rects.length; k++) {
    const [x, y] = [k % columns, Math.floor(k / columns)].map((cell) => (2 * cell + random()) * side);
    rects.set([x, y, x + side, y + side], 4 * k);
  }
  return {width: STAMP_WIDTH, height: STAMP_HEIGHT, rects, traps: new Float64Array(0)};
}
