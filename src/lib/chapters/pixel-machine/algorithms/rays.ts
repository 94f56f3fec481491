// A ray tracer with shadows and reflections, whose objects and texture are in the host's memory.
import {InputError} from "../../../base/errors.js";
import {cyclesOf, ROOT} from "../costs.js";
import type {TimedFrame} from "../machine.js";
import {KIB} from "../memory.js";
import type {PageTable} from "../page-table.js";
import type {Paged, PagedProgram} from "../paging.js";
import {AMBIENT, diffuse, LIGHT, lit, mix, rgb} from "./color.js";
import {type Ball, displayList, intersect, type Ray, type Vector} from "./display-list.js";

export interface RayScene {
  readonly balls: readonly Ball[];
  /** Repeated over the floor, a texel to each `TEXEL` units. Default: a plain floor. */
  readonly texture?: TimedFrame;
  /** False leaves out the bounding boxes. */
  readonly bounded?: boolean;
}

/** The eye looks along −z at the origin, from above, over a floor at this height. */
export const EYE: Vector = [0, 1800, 2400];
export const FLOOR = -700;
export const TEXEL = 8;
export const SKY = rgb(24, 28, 40);
export const PLAIN_FLOOR = rgb(150, 150, 150);
export const REFLECTIONS = 2;
/** The side of the square of texels in a page. */
const PATCH = 32;

const CAMERA = cyclesOf({flops: 4, tuned: ROOT + 6});
/** The reciprocals of its direction, and the floor. */
const RAY = cyclesOf({tuned: 3 * ROOT, flops: 3});
const SURFACE = cyclesOf({tuned: ROOT + 3 + 3 + 3, flops: 2 + 3});
const BOUNCE = cyclesOf({tuned: 3 + 3, flops: 3});
const TEXTURE = cyclesOf({flops: 2, integers: 8, pixels: 1});

/** The unit vector from the eye through a pixel of a frame. */
export function lookThrough(x: number, y: number, width: number, height: number): Vector {
  const across = (0.9 * (x + 0.5 - width / 2)) / height;
  const up = (0.9 * (y + 0.5 - height / 2)) / height;
  const scale = 1 / Math.sqrt(1 + across * across + up * up);
  return [across * scale, (0.8 * up - 0.6) * scale, (-0.6 * up - 0.8) * scale];
}

function patchesOf({width, height, pixels}: TimedFrame): Uint32Array[] {
  if (width % PATCH !== 0 || height % PATCH !== 0) {
    throw new InputError(`The sides of a texture must be multiples of ${PATCH}, not ${width}×${height}.`);
  }
  return Array.from({length: (width * height) / PATCH ** 2}, (_, k) => {
    const corner = PATCH * (Math.floor(k / (width / PATCH)) * width + (k % (width / PATCH)));
    const patch = new Uint32Array(PATCH ** 2);
    for (let j = 0; j < PATCH; j++)
      patch.set(pixels.subarray(corner + j * width, corner + j * width + PATCH), j * PATCH);
    return patch;
  });
}

/** The program for frames of one size. */
export function rayTracer({balls, texture, bounded = true}: RayScene, width: number, height: number): PagedProgram {
  const list = displayList(balls, bounded);
  const {pages, levels} = list;

  function* floorColor([x, , z]: Vector, memory: PageTable): Paged<number> {
    if (!texture) return PLAIN_FLOOR;
    const u = ((Math.floor(x / TEXEL) % texture.width) + texture.width) % texture.width;
    const v = ((Math.floor(z / TEXEL) % texture.height) + texture.height) % texture.height;
    const id = pages.length + Math.floor(v / PATCH) * (texture.width / PATCH) + Math.floor(u / PATCH);
    const patch = memory.get(id) ?? (yield id);
    memory.cycles += TEXTURE;
    return patch[(v % PATCH) * PATCH + (u % PATCH)];
  }

  function* trace(origin: Vector, direction: Vector, bounces: number, memory: PageTable): Paged<number> {
    const length = direction[1] < 0 ? (FLOOR - origin[1]) / direction[1] : Infinity;
    const ray: Ray = {origin, direction, length, hit: undefined};
    memory.cycles += RAY;
    yield* intersect(ray, list, memory);
    if (ray.length === Infinity) return SKY;
    const {hit} = ray;
    const point = along(origin, direction, ray.length);
    const normal: Vector = hit ? along([0, 0, 0], along(point, hit.centre, -1), 1 / hit.radius) : [0, 1, 0];
    let brightness = diffuse(normal[0], normal[1], normal[2]);
    memory.cycles += SURFACE;
    if (brightness > AMBIENT) {
      const shadow: Ray = {origin: point, direction: LIGHT, length: Infinity, hit: undefined};
      yield* intersect(shadow, list, memory, true);
      if (shadow.hit) brightness = AMBIENT;
    }
    const color = lit(hit ? hit.color : yield* floorColor(point, memory), brightness);
    if (!hit || hit.mirror === 0 || bounces === 0) return color;
    const into = direction[0] * normal[0] + direction[1] * normal[1] + direction[2] * normal[2];
    memory.cycles += BOUNCE;
    return mix(color, yield* trace(point, along(direction, normal, -2 * into), bounces - 1, memory), hit.mirror);
  }

  return {
    name: "ray tracing",
    bytes: 8 * KIB,
    pages: [...pages, ...(texture ? patchesOf(texture) : [])],
    broadcast: pages.length,
    tableBytes: levels.reduce((sum, {byteLength}) => sum + byteLength, 0),
    shade(x, y, memory) {
      memory.cycles += CAMERA;
      return trace(EYE, lookThrough(x, y, width, height), REFLECTIONS, memory);
    },
  };
}

function along(from: Vector, direction: Vector, distance: number): Vector {
  return [from[0] + direction[0] * distance, from[1] + direction[1] * distance, from[2] + direction[2] * distance];
}
