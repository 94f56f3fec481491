// A scene as pages, under a tree of boxes that is small enough to stay in every node.
import {InputError} from "../../../base/errors.js";
import {cyclesOf, ROOT} from "../costs.js";
import {PAGE_BYTES} from "../memory.js";
import type {Page, PageTable} from "../page-table.js";
import type {Paged} from "../paging.js";

export type Vector = readonly [x: number, y: number, z: number];

export interface Ball {
  readonly centre: Vector;
  readonly radius: number;
  readonly color: number;
  /** The share of its colour that it takes from what it reflects. */
  readonly mirror: number;
}

/** Published, for a polygon. A ball is given as much, though it fills only its first six words. */
export const OBJECT_BYTES = 100;
export const OBJECTS_PER_PAGE = Math.floor(PAGE_BYTES / OBJECT_BYTES);
const RECORD = OBJECT_BYTES / 4;
const BRANCHES = 8;
const EXTENT = 2 ** 15 - 1;

export interface DisplayList {
  readonly pages: readonly Float32Array[];
  /**
   * Level 0 has a box for each page, and each further level one for eight below it. A box is six whole numbers. Without
   * levels, every ray reads every page.
   */
  readonly levels: readonly Int16Array[];
}

export function displayList(balls: readonly Ball[], bounded: boolean): DisplayList {
  if (!balls.every(({centre, radius}) => radius > 0 && centre.every((c) => Math.abs(c) + radius < EXTENT))) {
    throw new InputError(`Every ball needs a radius above zero, and must lie within ${EXTENT} of the origin.`);
  }
  const groups = split(balls);
  const pages = groups.map((group) => {
    const page = new Float32Array(RECORD * group.length);
    for (const [k, {centre, radius, color, mirror}] of group.entries()) {
      page.set([...centre, radius, color, mirror], RECORD * k);
    }
    return page;
  });
  if (!bounded) return {pages, levels: []};
  let boxes = groups.map((group) =>
    enclose(group.map(({centre, radius}) => [-1, 1].flatMap((side) => centre.map((c) => c + side * radius)))),
  );
  const levels = [Int16Array.from(boxes.flat())];
  while (boxes.length > BRANCHES) {
    const below = boxes;
    const length = Math.ceil(below.length / BRANCHES);
    boxes = Array.from({length}, (_, k) => enclose(below.slice(BRANCHES * k, BRANCHES * (k + 1))));
    levels.push(Int16Array.from(boxes.flat()));
  }
  return {pages, levels};
}

function enclose(boxes: number[][]): number[] {
  return [0, 1, 2, 3, 4, 5].map((k) => {
    const values = boxes.map((box) => box[k]);
    return k < 3 ? Math.floor(Math.min(...values)) : Math.ceil(Math.max(...values));
  });
}

/** Cuts across the longest side, after a power of two of full pages, so that every eight in a row lie close together. */
function split(balls: readonly Ball[]): (readonly Ball[])[] {
  if (balls.length <= OBJECTS_PER_PAGE) return balls.length > 0 ? [balls] : [];
  const sides = [0, 1, 2].map((axis) => {
    const places = balls.map(({centre}) => centre[axis]);
    return places.reduce((a, b) => Math.max(a, b)) - places.reduce((a, b) => Math.min(a, b));
  });
  const longest = sides.indexOf(Math.max(...sides));
  const sorted = balls.toSorted((a, b) => a.centre[longest] - b.centre[longest]);
  let cut = OBJECTS_PER_PAGE;
  while (2 * cut < balls.length) cut *= 2;
  return [...split(sorted.slice(0, cut)), ...split(sorted.slice(cut))];
}

export interface Ray {
  readonly origin: Vector;
  /** Of unit length. */
  readonly direction: Vector;
  /** How far it goes. A hit shortens it. */
  length: number;
  /** A copy, since the ball's page may be gone by the time that the hit is shaded. */
  hit?: Ball;
}

/** Keeps a ray from hitting the surface that it starts on. */
export const NEAR = 0.01;

const BOX = cyclesOf({flops: 6 + 7, integers: 4});
const BALL = cyclesOf({depths: 4, tuned: 3 + 3 + 3, flops: 2, integers: 2});
const HIT = cyclesOf({tuned: ROOT, flops: 3});

/** Finds the ray's nearest ball or, for a shadow, any. Of the list's pages it knows only how many there are. */
export function* intersect(ray: Ray, {levels, pages}: DisplayList, memory: PageTable, any = false): Paged<void> {
  if (levels.length === 0) {
    for (let k = 0; k < pages.length && !(any && ray.hit); k++) hitBalls(ray, memory.get(k) ?? (yield k), memory);
    return;
  }
  const stack = [levels.length - 1, 0];
  while (stack.length > 0) {
    const first = BRANCHES * (stack.pop() as number);
    const level = stack.pop() as number;
    const boxes = levels[level];
    for (let k = first; k < Math.min(first + BRANCHES, boxes.length / 6); k++) {
      memory.cycles += BOX;
      if (!crossesBox(ray, boxes, 6 * k)) continue;
      if (level > 0) stack.push(level - 1, k);
      else hitBalls(ray, memory.get(k) ?? (yield k), memory);
      if (any && ray.hit) return;
    }
  }
}

function crossesBox({origin, direction, length}: Ray, boxes: Int16Array, at: number): boolean {
  let enter = 0;
  let leave = length;
  for (let axis = 0; axis < 3; axis++) {
    const a = (boxes[at + axis] - origin[axis]) / direction[axis];
    const b = (boxes[at + axis + 3] - origin[axis]) / direction[axis];
    const near = Math.min(a, b);
    const far = Math.max(a, b);
    if (near > enter) enter = near;
    if (far < leave) leave = far;
  }
  return enter <= leave;
}

function hitBalls(ray: Ray, page: Page, memory: PageTable): void {
  const [ox, oy, oz] = ray.origin;
  const [dx, dy, dz] = ray.direction;
  memory.cycles += (BALL * page.length) / RECORD;
  for (let k = 0; k < page.length; k += RECORD) {
    const x = page[k] - ox;
    const y = page[k + 1] - oy;
    const z = page[k + 2] - oz;
    const along = x * dx + y * dy + z * dz;
    const square = page[k + 3] * page[k + 3] - (x * x + y * y + z * z - along * along);
    if (square <= 0) continue;
    memory.cycles += HIT;
    const distance = along - Math.sqrt(square);
    if (distance < NEAR || distance >= ray.length) continue;
    ray.length = distance;
    ray.hit = {
      centre: [page[k], page[k + 1], page[k + 2]],
      radius: page[k + 3],
      color: page[k + 4],
      mirror: page[k + 5],
    };
  }
}
