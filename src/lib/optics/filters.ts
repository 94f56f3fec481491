// The optics as filters of one tile's spectrum.
import {coherentKernels} from "./coherent.js";
import type {Lens} from "./lens.js";
import {type PolarGrid, SPOKES} from "./polar-grid.js";
import type {Parity} from "./pupil.js";
import type {Spectrum} from "./spectrum.js";

export interface Filter extends Parity {
  /** For j and k from 0: by j, then by k, which is padded to whole vectors of four. */
  readonly gains: Float32Array;
}

export type Frequencies = Omit<Spectrum, "re" | "im">;

export const strideOf = ({rows}: Frequencies): number => 4 * ((rows >> 2) + 1);

/** Every point of the mask leaves a Gaussian dose, so the image is linear in grey. */
function spotFilters({resolution}: Lens, tile: Frequencies): Filter[] {
  const falloff = (Math.PI * resolution) ** 2 / (16 * Math.LN2);
  const stride = strideOf(tile);
  const gains = new Float32Array((tile.columns + 1) * stride);
  for (let j = 0; j <= tile.columns; j++) {
    for (let k = 0; k <= tile.rows; k++) {
      gains[j * stride + k] = Math.exp(-falloff * ((j / tile.width) ** 2 + (k / tile.height) ** 2));
    }
  }
  return [{oddX: false, oddY: false, gains}];
}

/** Where each of a tile's frequencies lies on a polar grid: the node before it, and its shares of a step outwards and round. */
function placesOn(grid: PolarGrid, lens: Lens, tile: Frequencies) {
  const stride = strideOf(tile);
  const size = (tile.columns + 1) * stride;
  const places = {
    nodes: new Int32Array(size).fill(-1),
    outwards: new Float64Array(size),
    round: new Float64Array(size),
  };
  for (let j = 0; j <= tile.columns; j++) {
    for (let k = 0, at = j * stride; k <= tile.rows; k++, at++) {
      const u = (j / tile.width) * lens.resolution;
      const v = (k / tile.height) * lens.resolution;
      const ring = grid.ringOf(Math.sqrt(u * u + v * v));
      if (Number.isNaN(ring)) break;
      const spoke = (Math.atan2(v, u) * 2 * SPOKES) / Math.PI;
      const firstRing = Math.min(Math.floor(ring), grid.radii.length - 2);
      const firstSpoke = Math.min(Math.floor(spoke), SPOKES - 1);
      places.nodes[at] = firstRing * (SPOKES + 1) + firstSpoke;
      places.outwards[at] = ring - firstRing;
      places.round[at] = spoke - firstSpoke;
    }
  }
  return places;
}

/** Each coherent kernel, interpolated from its polar grid. */
function lensFilters(lens: Lens, tile: Frequencies): Filter[] {
  const {grid, kernels} = coherentKernels(lens);
  const {nodes, outwards, round} = placesOn(grid, lens, tile);
  return kernels.map(({oddX, oddY, gains: polar}) => {
    const gains = new Float32Array(nodes.length);
    for (let at = 0; at < nodes.length; at++) {
      const inner = nodes[at];
      if (inner < 0) continue;
      const outer = inner + SPOKES + 1;
      const within = polar[inner] + round[at] * (polar[inner + 1] - polar[inner]);
      const beyond = polar[outer] + round[at] * (polar[outer + 1] - polar[outer]);
      gains[at] = within + outwards[at] * (beyond - within);
    }
    return {oddX, oddY, gains};
  });
}

const latest = new WeakMap<Lens, {width: number; height: number; filters: Filter[]}>();

/** An image's tiles are of one size, so a lens keeps the filters of its last. */
export function filtersOf(lens: Lens, tile: Frequencies): readonly Filter[] {
  const {width, height} = tile;
  const kept = latest.get(lens);
  if (kept?.width === width && kept.height === height) return kept.filters;
  const filters = (lens.filters ?? (lens.settings.model === "abbe" ? lensFilters : spotFilters))(lens, tile);
  latest.set(lens, {width, height, filters});
  return filters;
}
