// Things to draw, all generated.

import {seededRandom} from "../../base/random.js";
import {fracture} from "../../geometry/fracture.js";
import type {Primitives} from "../../geometry/primitives.js";
import {shapesOf} from "../../layout/shapes-of.js";
import {rgb} from "./algorithms/color.js";
import type {Ball, Vector} from "./algorithms/display-list.js";
import type {Volume} from "./algorithms/volume.js";
import type {TimedFrame} from "./machine.js";

const TURN = 2 * Math.PI;

/** A colour wheel, which goes round once from 0 to 1. */
export function hue(share: number): number {
  const [red, green, blue] = [0, 1, 2].map((k) => 175 + 80 * Math.cos(TURN * (share - k / 3)));
  return rgb(red, green, blue);
}

/** A point of a torus about the y axis. `u` goes round the ring and `v` round the tube, each from 0 to 1. */
export function onTorus(ring: number, tube: number, u: number, v: number): {place: Vector; normal: Vector} {
  const [x, z] = [Math.cos(TURN * u), Math.sin(TURN * u)];
  const [out, up] = [Math.cos(TURN * v), Math.sin(TURN * v)];
  return {place: [x * (ring + tube * out), tube * up, z * (ring + tube * out)], normal: [x * out, up, z * out]};
}

/** A mirror ball in a ring of small glossy ones. The more there are, the smaller they get, so that they hide as much. */
export function ringOfBalls(count: number): Ball[] {
  const random = seededRandom(1);
  const radius = 620 / Math.sqrt(count);
  const ring = Array.from({length: count - 1}, (): Ball => {
    const u = random();
    return {centre: onTorus(900, 260, u, random()).place, radius, color: hue(u), mirror: 0.2};
  });
  return [{centre: [0, 0, 0], radius: 480, color: rgb(255, 255, 255), mirror: 0.75}, ...ring];
}

/** Tiles of many shades: 256 KiB. */
export function tiledFloor(): TimedFrame {
  const side = 256;
  const pixels = Uint32Array.from({length: side * side}, (_, k) => {
    const [u, v] = [k % side, Math.floor(k / side)];
    const shade = ((u >> 6) + (v >> 6)) % 2 ? 215 - (u % 64) / 2 : 110 + (v % 64) / 2;
    return rgb(shade, shade, shade + 10);
  });
  return {width: side, height: side, pixels};
}

/** Two linked rings, densest along their middles. */
export function linkedRings(side: number): Volume {
  const voxels = new Uint8Array(side ** 3);
  const ring = (a: number, b: number, off: number): number => (Math.sqrt(a * a + b * b) - 0.22) ** 2 + off * off;
  const place = (index: number): number => (Math.floor(index) % side) / (side - 1) - 0.5;
  for (let k = 0; k < voxels.length; k++) {
    const x = place(k);
    const y = place(k / side);
    const z = place(k / side / side);
    voxels[k] = 255 * Math.max(0, 1 - Math.min(ring(x, y - 0.11, z), ring(z, y + 0.11, x)) / 0.01);
  }
  return {side, voxels};
}

/** A small mask: a comb of lines under a star of wedges. */
export function starAndComb(width: number, height: number): Primitives {
  const [cx, cy, radius] = [0.5 * width, 0.6 * height, 0.35 * Math.min(width, height)];
  const rim = (share: number): number[] => [cx + radius * Math.cos(TURN * share), cy + radius * Math.sin(TURN * share)];
  const polygons = Array.from({length: 12}, (_, k) => [cx, cy, ...rim(k / 12), ...rim((k + 0.5) / 12)]);
  const rects = Array.from({length: 16}, (_, k) => {
    const left = 0.08 + 0.054 * k;
    return [left * width, 0.05 * height, (left + 0.004 + 0.002 * k) * width, 0.2 * height];
  });
  return fracture(shapesOf(width, height, {rects, polygons}));
}
