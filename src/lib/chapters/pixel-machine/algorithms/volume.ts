// Marches parallel rays through a cube of voxels, which stays in the host's memory.
import {InputError} from "../../../base/errors.js";
import {cyclesOf} from "../costs.js";
import {KIB} from "../memory.js";
import type {Page} from "../page-table.js";
import type {PagedProgram} from "../paging.js";
import {rgb} from "./color.js";

export interface Volume {
  /** Voxels along each side. x runs fastest, then y. */
  readonly side: number;
  readonly voxels: Uint8Array;
}

export const VOLUME_MODES = ["threshold", "maximum", "translucency", "integration"] as const;
export type VolumeMode = (typeof VOLUME_MODES)[number];

/** A page is a cube of 16 voxels a side. Neighbours share a face, so that a sample never needs two pages. */
const BRICK = 16;
const CELLS = BRICK - 1;
export const THRESHOLD = 128;
/** The share of the light that the densest matter stops in one step. */
export const OPACITY = 0.25;

const RAY = cyclesOf({flops: 12});
/** A step, its page and cell, eight voxels, seven interpolations, and the mode's rule. */
const SAMPLE = cyclesOf({flops: 3 + 3, integers: 10, depths: 8, tuned: 14});

function bricksOf({side, voxels}: Volume, across: number): Uint8Array[] {
  return Array.from({length: across ** 3}, (_, id) => {
    const [x0, y0, z0] = [1, across, across ** 2].map((unit) => CELLS * (Math.floor(id / unit) % across));
    const brick = new Uint8Array(BRICK ** 3);
    for (let z = z0; z < Math.min(side, z0 + BRICK); z++) {
      for (let y = y0; y < Math.min(side, y0 + BRICK); y++) {
        const row = (z * side + y) * side;
        brick.set(voxels.subarray(row + x0, row + Math.min(side, x0 + BRICK)), ((z - z0) * BRICK + y - y0) * BRICK);
      }
    }
    return brick;
  });
}

const between = (a: number, b: number, share: number): number => a + (b - a) * share;

function onFace(brick: Page, k: number, u: number, v: number): number {
  return between(between(brick[k], brick[k + 1], u), between(brick[k + BRICK], brick[k + BRICK + 1], u), v);
}

function interpolate(brick: Page, x: number, y: number, z: number): number {
  const k = (Math.floor(z) * BRICK + Math.floor(y)) * BRICK + Math.floor(x);
  const u = x - Math.floor(x);
  const v = y - Math.floor(y);
  return between(onFace(brick, k, u, v), onFace(brick, k + BRICK * BRICK, u, v), z - Math.floor(z));
}

/** The cube is seen turned by `turn` radians about y, and is as high as the frame. Samples are one voxel apart. */
export function volumeMarcher(
  volume: Volume,
  mode: VolumeMode,
  turn: number,
  width: number,
  height: number,
): PagedProgram {
  const last = volume.side - 1;
  if (!(last >= 1 && volume.voxels.length === volume.side ** 3)) {
    throw new InputError(
      `A volume needs a side of at least 2, and that many voxels cubed. This has ${volume.voxels.length} for a side of ${volume.side}.`,
    );
  }
  const across = Math.ceil(last / CELLS);
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const steps = Math.ceil(last * (Math.abs(cos) + Math.abs(sin)));
  return {
    name: "volume rendering",
    bytes: 5 * KIB,
    pages: bricksOf(volume, across),
    broadcast: 0,
    tableBytes: 0,
    *shade(column, row, memory) {
      const aside = ((column + 0.5 - width / 2) * last) / height;
      const y = ((row + 0.5) * last) / height;
      const by = Math.floor(y / CELLS);
      let value = 0;
      let light = 1;
      memory.cycles += RAY;
      for (let step = 0; step < steps; step++) {
        const ahead = step + 0.5 - steps / 2;
        const x = last / 2 + aside * cos - ahead * sin;
        const z = last / 2 - aside * sin - ahead * cos;
        if (x < 0 || x >= last || z < 0 || z >= last) continue;
        const bx = Math.floor(x / CELLS);
        const bz = Math.floor(z / CELLS);
        const id = (bz * across + by) * across + bx;
        const density = interpolate(memory.get(id) ?? (yield id), x - CELLS * bx, y - CELLS * by, z - CELLS * bz);
        memory.cycles += SAMPLE;
        if (mode === "maximum") value = Math.max(value, density);
        else if (mode === "integration") value += density / last;
        else if (mode === "translucency") {
          const stopped = (light * OPACITY * density) / 255;
          value += stopped * density;
          light -= stopped;
        } else if (density >= THRESHOLD) {
          // The nearer the surface, the brighter.
          value = 255 * (1 - step / steps);
          break;
        }
      }
      return rgb(value, value, value);
    },
  };
}
