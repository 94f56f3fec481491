// Holds the WebGPU back end to the CPU on real layouts, and counts its work.
//   npm run check:gpu -- CASES.json [--only REGEX] [--stamps] [--methods exact,trap-mask]
// A case is {name, file, cell, layer, pixel, window}. With --stamps, a whole stamp at the window's corner is drawn instead.
import {readFileSync} from "node:fs";
import {dirname, join} from "node:path";
import {parseArgs} from "node:util";
import {columns} from "../src/cli/columns.js";
import {LEVELS} from "../src/lib/base/levels.js";
import {UNROUNDED} from "../src/lib/base/tone.js";
import {openSource} from "../src/lib/geometry/source.js";
import {type Box, STAMP_HEIGHT, STAMP_WIDTH} from "../src/lib/layout/grid.js";
import {readLayout} from "../src/lib/layout/read.js";
import {shapeCount} from "../src/lib/layout/shapes.js";
import {handOverText} from "../src/lib/raster/backends/webgpu.js";
import {Engine} from "../src/lib/raster/engine/engine.js";
import {Stamp} from "../src/lib/raster/engine/stamp.js";
import {openNodeGpu} from "../src/node/gpu.js";
import {offerSoftwareVulkan} from "./software-vulkan.js";

interface Case {
  readonly name: string;
  readonly file: string;
  readonly cell?: string;
  readonly layer: string;
  /** Such as "100nm". */
  readonly pixel: string;
  /** In µm, such as "0,0,25.6,25.6". */
  readonly window: string;
}

/** In grey levels. Masks must be equal. */
const TOLERANCE = {exact: 0.02, area: 0.01};

const {values: flags, positionals} = parseArgs({
  allowPositionals: true,
  options: {
    only: {type: "string", default: ""},
    stamps: {type: "boolean"},
    methods: {type: "string", default: "exact,trap-table,trap-mask"},
  },
});
const [manifest = "../shared/layouts/cases.json"] = positionals;
const cases = (JSON.parse(readFileSync(manifest, "utf8")) as Case[]).filter(({name}) => name.match(flags.only));

offerSoftwareVulkan();
const backend = await openNodeGpu({
  software: true,
  onWarning(message) {
    console.error(message);
    process.exitCode = 1;
  },
});
const lines = [
  ["case", "method", "shapes", "error", "tiles", "on CPU", "kB sent", "kB read", "dispatches", "listed", "visited"],
];
for (const {name, file, cell, layer, pixel, window} of cases) {
  const source = openSource(readLayout(readFileSync(join(dirname(manifest), file))), {cell, layer});
  const side = Number.parseFloat(pixel) / (pixel.endsWith("nm") ? 1000 : 1);
  const grid = source.grid(side, window.split(",").map(Number) as unknown as Box);
  const stamp = new Stamp(source.query(flags.stamps ? {...grid, width: STAMP_WIDTH, height: STAMP_HEIGHT} : grid));
  for (const method of flags.methods.split(",")) {
    const onCpu = new Engine({method}, {levels: UNROUNDED});
    if (onCpu.source.refusal(stamp)) continue;
    const before = {...backend.work};
    const {values} = await new Engine({method}, {levels: UNROUNDED}, backend).render<Float32Array>(stamp);
    const expected = onCpu.render(stamp).values;
    const error = LEVELS * values.reduce((most, value, i) => Math.max(most, Math.abs(value - expected[i])), 0);
    const agrees = error <= (onCpu.source.micropixels ? 0 : TOLERANCE[onCpu.source.isExact ? "exact" : "area"]);
    if (!agrees) process.exitCode = 1;
    const added = (key: keyof typeof before): number => backend.work[key] - before[key];
    lines.push([
      ...[name, method, `${shapeCount(stamp.shapes)}`, error.toFixed(5) + (agrees ? "" : " WRONG")],
      ...[added("tiles"), added("tilesOnCpu")].map(String),
      ...[added("bytesUploaded") / 1000, added("bytesRead") / 1000, added("dispatches")].map((n) => n.toFixed(0)),
      ...[added("shapesListed"), added("shapesVisited")].map((n) => (n / added("pixels")).toFixed(2)),
    ]);
  }
}
backend.destroy();
console.log(
  `${backend.name}. Errors are against the CPU, in grey levels. Shapes are listed and visited for each pixel.`,
);
console.log(`${columns(lines, [2, 3, 4, 5, 6, 7, 8, 9, 10])}\n${handOverText(backend.work)}`);
