// The stamps that the benchmarks render: 512×2048 pixels of 100 nm.
import {existsSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {openSource} from "../src/lib/geometry/source.js";
import {stampAt} from "../src/lib/layout/grid.js";
import {pattern} from "../src/lib/layout/patterns/index.js";
import {readLayout} from "../src/lib/layout/read.js";
import type {Shapes} from "../src/lib/layout/shapes.js";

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
  const [file, layer, x, y, cell] = REAL[name];
  if (!existsSync(join(folder, file))) return undefined;
  const source = openSource(readLayout(readFileSync(join(folder, file))), {cell, layer});
  return source.query(source.grid(0.1, [x, y, x + 51.2, y + 204.8]));
}
