// One picture for each algorithm, at any size of frame.
import {rgb} from "./algorithms/color.js";
import {filterFrame} from "./algorithms/filter.js";
import {renderMask} from "./algorithms/mask.js";
import {points} from "./algorithms/points.js";
import {BLEND, FILL, rasterOperations, XOR} from "./algorithms/raster.js";
import {rayTracer} from "./algorithms/rays.js";
import {spheres} from "./algorithms/spheres.js";
import {triangles} from "./algorithms/triangles.js";
import {aliasedVectors, antialiasedVectors} from "./algorithms/vectors.js";
import {volumeMarcher} from "./algorithms/volume.js";
import {type Program, send} from "./host.js";
import type {Machine} from "./machine.js";
import {hue, linkedRings, onTorus, ringOfBalls, starAndComb, tiledFloor} from "./models.js";
import {type PagedProgram, renderPaged} from "./paging.js";
import type {Message} from "./pipeline.js";

/** How the pages of a texture or a volume reach the nodes: all at once beforehand, or singly to each node that asks. */
export const DELIVERIES = ["broadcast", "on request"] as const;
export type Delivery = (typeof DELIVERIES)[number];

/** Draws on the machine that it is given. Only the `PAGED_SCENES` have anything to deliver. */
export type Scene = (machine: Machine, delivery?: Delivery) => void;

function paged(programFor: (width: number, height: number) => PagedProgram): Scene {
  return (machine, delivery = "broadcast") => {
    const program = programFor(machine.width, machine.height);
    renderPaged(machine, delivery === "broadcast" ? {...program, broadcast: program.pages.length} : program);
  };
}

const PAGED = {
  "Ray tracing": paged((width, height) => rayTracer({balls: ringOfBalls(400), texture: tiledFloor()}, width, height)),
  Volume: paged((width, height) => volumeMarcher(linkedRings(46), "translucency", 0.6, width, height)),
};

type Corner = ReturnType<typeof onTorus>;

/** A tilted torus as a mesh. `messages` gets the four corners of each patch, its colour and the frame's shorter side. */
function torus(
  program: Program,
  [around, across]: [number, number],
  messages: (corners: Corner[], color: number, side: number) => Message[],
): Scene {
  return (machine) => {
    const {width, height} = machine;
    const side = Math.min(width, height);
    const matrix = [0.96, -0.168, 0.224, width / 2, 0.28, 0.576, -0.768, height / 2, 0, 0.8, 0.6, side];
    const corner = (u: number, v: number): Corner => onTorus(0.31 * side, 0.14 * side, u / around, v / across);
    for (let u = 0; u < around; u++) {
      for (let v = 0; v < across; v++) {
        const corners = [corner(u, v), corner(u + 1, v), corner(u + 1, v + 1), corner(u, v + 1)];
        for (const message of messages(corners, hue(u / around), side)) send(machine, program, message, {matrix});
      }
    }
  };
}

const edges = ([a, b, , d]: Corner[], color: number): Message[] =>
  [b, d].map((end) => [...a.place, ...end.place, color]);

const solidTorus = torus(triangles, [24, 12], ([a, b, c, d], color) =>
  [b, d].map((middle) => {
    const corners = [a, middle, c];
    return [...corners.flatMap(({place}) => place), ...corners.flatMap(({normal}) => normal), color];
  }),
);

function boxes(machine: Machine): void {
  const {width, height} = machine;
  for (let k = 0; k < 9; k++) {
    const [x, y] = [0.05 + 0.06 * k, 0.05 + 0.12 * ((2 * k) % 5)];
    const box = [x * width, y * height, (x + 0.42) * width, (y + 0.42) * height].map(Math.floor);
    send(machine, rasterOperations, [
      ...box,
      k < 3 ? FILL : k < 8 ? BLEND : XOR,
      k < 8 ? hue(k / 8) : rgb(255, 255, 255),
    ]);
  }
}

/** Laplace's operator, made brighter. */
const EDGE_FILTER = [-2, -2, -2, -2, 16, -2, -2, -2, -2];

export const SCENES = {
  "Gouraud triangles": solidTorus,
  "Phong spheres": torus(spheres, [16, 6], ([{place}], color, side) => [[...place, 0.055 * side, color]]),
  "Raster operations": boxes,
  Points: torus(points, [96, 32], ([{place}], color) => [[...place, color]]),
  "Aliased vectors": torus(aliasedVectors, [24, 10], edges),
  "Antialiased vectors": torus(antialiasedVectors, [24, 10], edges),
  ...PAGED,
  "Edge filter"(machine: Machine): void {
    solidTorus(machine);
    filterFrame(machine, EDGE_FILTER);
  },
  Mask: (machine: Machine): void => renderMask(machine, starAndComb(machine.width, machine.height)),
} satisfies Record<string, Scene>;

export type SceneName = keyof typeof SCENES;
export const SCENE_NAMES = Object.keys(SCENES) as SceneName[];
export const PAGED_SCENES = Object.keys(PAGED) as SceneName[];
