import {readdirSync, readFileSync} from "node:fs";
import {expect, test} from "vitest";
import {readLayout} from "../../src/lib/layout/read.js";
import {summarize} from "../../src/lib/layout/summary.js";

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
