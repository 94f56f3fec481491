// The paper's benchmarks: many primitives of one size, at random places.
import {seededRandom} from "../../base/random.js";
import {points} from "./algorithms/points.js";
import {FILL, rasterOperations} from "./algorithms/raster.js";
import {spheres} from "./algorithms/spheres.js";
import {triangles} from "./algorithms/triangles.js";
import {aliasedVectors, antialiasedVectors} from "./algorithms/vectors.js";
import type {Program} from "./host.js";
import {hue} from "./models.js";
import type {Message} from "./pipeline.js";

export interface Workload {
  readonly program: Program;
  /** In pixels: a side, a length or a diameter. */
  readonly size: number;
  /** The side of the frame. */
  readonly frame: number;
  readonly messages: readonly Message[];
}

/** Gives a primitive inside the square of that size whose corner is at (x, y). Each is nearer than those before it. */
type Maker = (x: number, y: number, z: number, size: number, random: () => number) => number[];

const vector: Maker = (x, y, z, size, random) => {
  const [angle, half] = [2 * Math.PI * random(), (size - 1) / 2];
  return [-half, half].flatMap((t) => [x + half + t * Math.cos(angle), y + half + t * Math.sin(angle), z]);
};

const triangle: Maker = (x, y, z, size, random) => [
  ...[0, 1, 2].flatMap(() => [x + size * random(), y + size * random(), z]),
  ...[0, 1, 0, 0, 0, 1, -1, 0, 0],
];

/** `counts` gives how many are drawn of each size. The sizes are the paper's, but for the spheres': it names none. */
const BENCHMARKS: readonly {program: Program; counts: Record<number, number>; make: Maker}[] = [
  {
    program: rasterOperations,
    counts: {128: 40, 256: 16, 512: 4, 1024: 1},
    make: (x, y, _, size) => [x, y, x + size - 1, y + size - 1, FILL],
  },
  {program: points, counts: {1: 1000}, make: (x, y, z) => [x, y, z]},
  {program: aliasedVectors, counts: {2: 400, 16: 400, 128: 100, 1024: 24}, make: vector},
  {program: antialiasedVectors, counts: {2: 400, 16: 400, 128: 100, 1024: 24}, make: vector},
  {program: triangles, counts: {8: 300, 16: 300, 64: 200, 256: 30, 1024: 4}, make: triangle},
  {
    program: spheres,
    counts: {8: 300, 16: 300, 64: 40, 256: 4},
    make: (x, y, z, size) => [x + size / 2, y + size / 2, z, size / 2],
  },
];

export function workloads(): Workload[] {
  return BENCHMARKS.flatMap(({program, counts, make}) =>
    Object.entries(counts).map(([key, length]) => {
      const size = Number(key);
      const frame = Math.min(1024, size + 80);
      const random = seededRandom(size);
      const place = (): number => Math.floor(random() * (frame - size + 1));
      const messages = Array.from({length}, (_, k) => [
        ...make(place(), place(), (k + 1) * size, size, random),
        hue(random()),
      ]);
      return {program, size, frame, messages};
    }),
  );
}
