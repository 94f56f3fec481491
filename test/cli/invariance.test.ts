// From a GDSII file to the bytes that `render` writes.
import {writeFileSync} from "node:fs";
import {join} from "node:path";
import {expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {LayoutBuilder} from "../../src/lib/layout/builder.js";
import {writeGds} from "../../src/lib/layout/export/gds.js";
import {boundary, cell, library, path, reference} from "../layout/gds-file.js";
import {digests, render, scratch} from "../output/helpers.js";
import {firstDifference, read} from "../output/readers.js";

const folder = scratch();
const SIDE = 96;
const SEEDS = [1, 2, 3, 4];

/** Overlapping triangles, boxes and round paths, placed plainly and at an odd angle, with their origin at x, y in nm. */
function scene(seed, x, y) {
  const random = seededRandom(seed);
  const numbers = (count, most = 9000) => Array.from({length: count}, () => Math.floor(random() * most));
  const box = ([x0, y0], [w, h]) => boundary([x0, y0, x0 + w, y0, x0 + w, y0 + h, x0, y0 + h]);
  const shapes = numbers(4).flatMap(() => [
    boundary(numbers(6)),
    box(numbers(2), numbers(2, 1500)),
    path(numbers(6), 170, 1),
  ]);
  const turned = reference("LEAF", [x + 3001, y - 507], {angle: 360 * random(), magnification: 0.7});
  const file = join(folder(), "in.gds");
  writeFileSync(file, library([cell("LEAF", ...shapes), cell("TOP", reference("LEAF", [x, y]), turned)]));
  return file;
}

async function rendered(seed, name, flags, {pixel = 100, shift: [i, j] = [0, 0]} = {}) {
  const window = [i, j, i + SIDE, j + SIDE].map((edge) => `${edge * pixel + 13}nm`);
  const out = join(folder(), name);
  await render(scene(seed, i * pixel, j * pixel), out, `--pixel ${pixel}nm --window ${window} ${flags}`);
  return out;
}

test.each([
  ["--float", 100],
  ["--float", 378],
  ["", 100],
  ["--float --method trap-table", 100],
])("a shift by whole pixels, 100 mm away included, gives identical bytes (%s at %d nm)", async (flags, pixel) => {
  const far = Math.ceil(1e8 / pixel);
  for (const seed of SEEDS) {
    const here = await rendered(seed, "a.npy", flags, {pixel});
    expect(new Set((await read(here)).values).size).toBeGreaterThan(40);
    for (const shift of [
      [3, -7],
      [far, -far],
    ]) {
      expect(digests(await rendered(seed, "a.npy", flags, {pixel, shift})), `seed ${seed}`).toBe(digests(here));
    }
  }
});

test.each(["", "--float", "--invert --mirror x", "--float --method trap-table"])(
  "where the stamps are cut changes nothing (%s)",
  async (flags) => {
    for (const seed of SEEDS) {
      const {values} = await read(await rendered(seed, "a.npy", flags));
      for (const stamp of ["37x50", "96x17"]) {
        const cut = await read(await rendered(seed, "a.zarr", `${flags} --stamp ${stamp}`));
        const difference = firstDifference(cut, (x, y) => values[y * SIDE + x]);
        expect(difference, `seed ${seed}`).toBeUndefined();
      }
    }
  },
);

test.each([
  ["", 16],
  ["--invert", 48],
  ["--levels 4 --mirror y", 1],
])("36 million squares that cover a quarter are not refused in one stamp (%s)", async (flags, level) => {
  const builder = new LayoutBuilder(0.001);
  builder.cell("TOP").rect("1/0", 0, 0, 100, 100, {columns: 6000, rows: 6000, columnStep: [200, 0], rowStep: [0, 200]});
  const [file, out] = [join(folder(), "in.gds"), join(folder(), "a.npy")];
  writeFileSync(file, Buffer.concat([...writeGds(builder.finish())]));
  await render(file, out, `--pixel 10um ${flags}`);
  const {values} = await read(out);
  expect([values.length, ...new Set(values)]).toEqual([120 * 120, level]);
});
