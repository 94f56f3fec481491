// The stamps that the benchmarks render: 512×2048 pixels of 100 nm.
import {existsSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {seededRandom} from "../src/lib/base/random.js";
import {openSource, type Source} from "../src/lib/geometry/source.js";
import {STAMP_HEIGHT, STAMP_WIDTH, stampAt} from "../src/lib/layout/grid.js";
import {pattern} from "../src/lib/layout/patterns/index.js";
import {readLayout} from "../src/lib/layout/read.js";
import type {Shapes} from "../src/lib/layout/shapes.js";

/** In µm. */
const PIXEL = 0.1;

/** Public layouts, by their file, layer, and the stamp's lower-left corner in µm. docs/performance.md has their sources. */
const REAL: Record<string, [file: string, layer: string, x: number, y: number, cell?: string]> = {
  fpga: ["sofa_fpga_top.gds.gz", "67/20", 1300, 1500, "fpga_top"],
  sram: ["ihp_sram_8192x32.gds", "8/0", 100, 200],
  curves: ["siepic_minichip.gds", "1/0", 0, -300],
};

/** A pattern's first stamp, or a real one if its layout is in the folder. */
export function benchmarkStamp(name: string, folder: string): Shapes | undefined {
  if (!REAL[name]) {
    const {layout, layer, grid} = pattern(name);
    return openSource(layout, {layer}).query(stampAt(grid, 0, 0));
  }
  const [, , x, y] = REAL[name];
  const source = openReal(name, folder);
  return source && stampFrom(source, x, y);
}

function openReal(name: string, folder: string): Source | undefined {
  const [file, layer, , , cell] = REAL[name];
  if (!existsSync(join(folder, file))) return undefined;
  return openSource(readLayout(readFileSync(join(folder, file))), {cell, layer});
}

function stampFrom(source: Source, x: number, y: number): Shapes {
  return source.query(source.grid(PIXEL, [x, y, x + STAMP_WIDTH * PIXEL, y + STAMP_HEIGHT * PIXEL]));
}

/** A stamp with fewer corners and vertices is all but empty. */
const FEWEST_POINTS = 4000;

/** Stamps of the same kind from random places: of a pattern with other seeds, or of the same real layout. */
export function otherStamps(name: string, folder: string, count: number): Shapes[] {
  const random = seededRandom(1);
  const below = (limit: number): number => Math.floor(random() * limit);
  if (!REAL[name]) {
    return Array.from({length: count}, (_, i) => {
      const {layout, layer, grid} = pattern(name, {seed: 2 + i});
      const place = stampAt(grid, below(grid.width / STAMP_WIDTH), below(grid.height / STAMP_HEIGHT));
      return openSource(layout, {layer}).query(place);
    });
  }
  const source = openReal(name, folder);
  const stamps: Shapes[] = [];
  while (source && stamps.length < count) {
    const [x0, y0, x1, y1] = source.bounds.map(Math.round);
    const stamp = stampFrom(
      source,
      x0 + below(x1 - x0 - STAMP_WIDTH * PIXEL),
      y0 + below(y1 - y0 - STAMP_HEIGHT * PIXEL),
    );
    if (stamp.rects.length + stamp.points.length / 2 >= FEWEST_POINTS) stamps.push(stamp);
  }
  return stamps;
}
