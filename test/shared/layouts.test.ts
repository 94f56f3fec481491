import {readdirSync, readFileSync} from "node:fs";
import {gunzipSync} from "node:zlib";
import {expect, test} from "vitest";
import {readLayout} from "../../src/lib/layout/read.js";
import {summarize} from "../../src/lib/layout/summary.js";
import {viewLayer} from "../../src/lib/layout/view.js";
import {gridOver} from "../../src/lib/layout/window.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {sum, worstError} from "../reference.js";

const shared = (path) => new URL(`../../../shared/${path}`, import.meta.url);
const open = (path) => readLayout(readFileSync(shared(path)));
const filesIn = (folder) =>
  readdirSync(shared(folder)).flatMap((name) => (/\.(gds|oas|glp)(\.gz)?$/.test(name) ? `${folder}/${name}` : []));

test.each([...filesIn("conformance"), ...filesIn("layouts/iccad2013")])("%s opens", (path) => {
  const layout = open(path);
  for (const name of layout.cells.keys()) expect(summarize(layout, name).cell.bounds.every(Number.isFinite)).toBe(true);
  expect(layout.unit).toBeGreaterThan(0);
});

// The table of the folder's README gives each file's top cell, and its flat shapes as KLayout counts them.
const table = readFileSync(shared("layouts/README.md"), "utf8").matchAll(
  /^\| `(.+?)` \| `(.+?)` \|.+?\| ([\d,]+) \|/gm,
);
const counts = new Map(
  [...table].map(([, file, cell, count]) => [`layouts/${file}`, [cell, Number(count.replaceAll(",", ""))]]),
);

// KLayout keeps only one of the copies that an OASIS repetition puts in the same place. These are gdstk's counts.
const WITH_COPIES = {"layouts/tt_ihp_simon.oas": 192_171, "layouts/tt_sky130_tinygpu.oas": 3_577_156};

test.each(filesIn("layouts"))("%s has as many flat shapes as other readers find", (path) => {
  const [cell, count] = counts.get(path);
  expect(summarize(open(path), cell).cell.shapes).toBe(WITH_COPIES[path] ?? count);
});

// The expected coverage of this window lacks a comb of 13 teeth. They belong to a polygon whose cut line runs along
// their roots, and the repair of invalid polygons in the script that made it drops them. KLayout and gdstk keep them.
test("siepic_cd_500nm has its expected coverage, and KLayout's area on the comb that the expected file lacks", () => {
  const view = viewLayer(open("layouts/siepic_cd_500nm.gds"), {layer: "1/0"});
  const coverage = (box) => render(view.query(gridOver(box, 0.05)), {float: true}).values;
  const file = gunzipSync(readFileSync(shared("layouts/expected/siepic_cd_500nm.npy.gz")));
  const expected = new Float32Array(new Uint8Array(file.subarray(-4 * 256 * 256)).buffer);
  const offComb = (_, i) => i >> 8 < 131 || i >> 8 > 141 || i % 256 < 156 || i % 256 > 191;
  expect(worstError(coverage([1.281, -2.1, 14.081, 10.7]).filter(offComb), expected.filter(offComb))).toBeLessThan(
    0.02,
  );
  expect(sum(coverage([9.081, 3.65, 10.831, 4.15])) * 0.05 ** 2).toBeCloseTo(0.435, 6);
});
