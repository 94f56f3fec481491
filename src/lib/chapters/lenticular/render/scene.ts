// A room with a turning cube. x points right, y up and z away from the cameras.
import type {Material} from "./textures.js";

export type Vector = readonly [x: number, y: number, z: number];

/** A rectangle, seen only from the side to which its normal points. */
export interface Face {
  readonly centre: Vector;
  readonly normal: Vector;
  /** Its two sides, whole. */
  readonly across: Vector;
  readonly along: Vector;
  readonly material: Material;
  /** The length over which its texture repeats. */
  readonly period: number;
}

export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const times = ([x, y, z]: Vector, scale: number): Vector => [x * scale, y * scale, z * scale];

/** From a point, so many times a direction. */
export function advance([x, y, z]: Vector, direction: Vector, scale: number): Vector {
  return [x + scale * direction[0], y + scale * direction[1], z + scale * direction[2]];
}

/** A box, turned about the vertical axis and then tilted towards the cameras, in radians. */
function box(centre: Vector, size: Vector, material: Material, turn: number, tilt = 0): Face[] {
  const tilted = (x: number, y: number, z: number): Vector => [
    x,
    y * Math.cos(tilt) + z * Math.sin(tilt),
    z * Math.cos(tilt) - y * Math.sin(tilt),
  ];
  const axes = [tilted(Math.cos(turn), 0, Math.sin(turn)), tilted(0, 1, 0), tilted(-Math.sin(turn), 0, Math.cos(turn))];
  return axes.flatMap((axis, i) => {
    const [across, along] = [(i + 1) % 3, (i + 2) % 3].map((j) => times(axes[j], size[j]));
    return [-1, 1].map((side) => {
      const normal = times(axis, side);
      return {centre: advance(centre, normal, size[i] / 2), normal, across, along, material, period: 1};
    });
  });
}

/** The faces in the order of drawing, with the cube turned by so many degrees. */
export function sceneAt(turn: number): Face[] {
  return [
    {centre: [0, 2, 9], normal: [0, 0, -1], across: [12, 0, 0], along: [0, 6, 0], material: "bricks", period: 2},
    {centre: [0, -1, 5.6], normal: [0, 1, 0], across: [12, 0, 0], along: [0, 0, 6.8], material: "tiles", period: 1},
    ...box([2, 0.2, 6.6], [0.7, 2.4, 0.7], "stripes", 0.5),
    ...box([-2.1, -0.5, 5.8], [1, 1, 1], "rings", 0.9),
    ...box([0.15, 0.05, 4.2], [1, 1, 1], "rings", (turn * Math.PI) / 180, 0.45),
    ...box([-0.62, -0.1, 2.8], [0.12, 1.8, 0.12], "stripes", 0.6),
  ];
}
