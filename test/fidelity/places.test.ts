// Hot spots, and the pictures of other rasterizers, through the commands.
import {readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {DOMParser} from "linkedom";
import {afterEach, describe, expect, it, vi} from "vitest";
import {benchCommand} from "../../src/cli/bench.js";
import {fidelityCommand} from "../../src/cli/fidelity.js";
import {printCommand} from "../../src/cli/print.js";
import {encodeNpy} from "../../src/lib/output/npy.js";
import {render, scratch, writeShapes} from "../output/helpers.js";
import {wedges} from "./studies.js";

const newFolder = scratch();
afterEach(() => vi.restoreAllMocks());

async function json(command, input, flags) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  vi.spyOn(console, "error").mockImplementation(() => {});
  await command().parseAsync([input, "--json", "--quiet", ...flags.split(" ")], {from: "user"});
  return JSON.parse(log.mock.calls.at(-1)[0]);
}
const fidelity = async (input, flags) => (await json(fidelityCommand, input, `--jobs 1 ${flags}`))[0];
const floatsIn = (file) => new Float32Array(new Uint8Array(readFileSync(file)).buffer, 128);

it("an empty window is answered with the bounds in the layout as it was drawn", async () => {
  const input = writeShapes(newFolder(), [{rect: [1, 2, 3, 4]}]);
  await expect(fidelity(input, "--pixel 1um --magnify 4 --mirror x --window 8,8,9,9")).rejects.toThrow("1,2,3,4 µm");
});

describe("hot spots", () => {
  // On the mask, at 4× and 100 nm, these specks fill 0.4 and 0.2 of one pixel each. Two levels round both away.
  const specks = [{rect: [1, 0.5, 1.01, 0.525]}, {rect: [0.25, 1, 0.255, 1.025]}];
  const flags = "--pixel 100nm --magnify 4 --mirror x --method exact --levels 2 --window 0,0,1.25,1.25 --stamp 16x16";

  it("lie in the layout as it was drawn, in the list, the markers and the map", async () => {
    const folder = newFolder();
    const [markers, map] = [join(folder, "m.lyrdb"), join(folder, "e.npy")];
    const row = await fidelity(
      writeShapes(folder, specks),
      `${flags} --worst 5 --markers ${markers} --error-map ${map}`,
    );
    const spots = [
      {x: 1.0125, y: 0.5125, error: expect.closeTo(-0.4, 5)},
      {x: 0.2625, y: 1.0125, error: expect.closeTo(-0.2, 5)},
    ];
    expect(row.hotSpots.grey).toEqual(spots);
    expect(row.worst).toMatchObject(spots[0]);
    const items = new DOMParser().parseFromString(readFileSync(markers, "utf8"), "text/xml").querySelectorAll("item");
    expect([...items].map((item) => item.querySelector("value").textContent)).toEqual([
      "box: (1,0.5;1.025,0.525)",
      "box: (0.25,1;0.275,1.025)",
    ]);
    const errors = [...floatsIn(map).entries()].filter(([, error]) => error !== 0);
    // Rows count from the top of 50, and columns from x = −5 µm.
    expect(errors).toEqual([
      [(49 - 40) * 50 + 39, expect.closeTo(-0.2, 5)],
      [(49 - 20) * 50 + 9, expect.closeTo(-0.4, 5)],
    ]);
  });

  it("in nm lie on the edge that is misplaced, and print also measures from the drawing", async () => {
    const folder = newFolder();
    // Two levels round the right edge from 2.04 µm to 2.
    const input = writeShapes(folder, [{rect: [0, 0, 2.04, 2]}]);
    const found = await json(
      printCommand,
      input,
      `--pixel 100nm --spot 100nm --levels 2 --worst 1 --out ${folder}/p.svg`,
    );
    const [{x, error}] = found.hotSpots.print;
    expect([x, error]).toEqual([expect.closeTo(2.04, 1), expect.closeTo(-40, -1)]);
    // A Gaussian pulls a square corner back by 0.545 σ along each axis, which is 23 nm here.
    const square = writeShapes(folder, [{rect: [0, 0, 2, 2]}]);
    const onGrid = await json(printCommand, square, `--pixel 100nm --spot 100nm --out ${folder}/p.svg`);
    expect(onGrid.maxEpe).toBeLessThan(0.01);
    expect(onGrid.maxDrawnError / ((0.545 * 100) / 2.3548)).toBeCloseTo(1, 0.7);
  });
});

it("a bias is given to both sides", async () => {
  const input = writeShapes(newFolder(), [{rect: [0, 0, 1, 1]}]);
  const row = await fidelity(input, "--pixel 100nm --window -1,-1,2,2 --method exact --levels 2 --bias 30nm");
  expect([row.maxError, row.pixels]).toEqual([expect.closeTo(0.3, 4), 144]);
});

describe("a recording", () => {
  const WINDOW = "--pixel 100nm --window 0,0,4.5,2.1";
  const input = writeShapes(newFolder(), wedges(2));
  const judge = (path, more = "") => fidelity(input, `${WINDOW} --method recorded --recording ${path} ${more}`.trim());

  it.each([
    ["a.tif", ""],
    ["a.bmp", ""],
    ["a.zarr", "--stamp 16x16"],
    ["a", "--tiles png --stamp 16x8"],
    ["a", "--tiles npy --stamp 16x8 --margin 2"],
  ])("in %s %s errs as the method that wrote it", async (name, flags) => {
    const path = join(newFolder(), name);
    await render(input, path, `${WINDOW} --levels 16 ${flags}`);
    const [played, own] = [
      await judge(path, "--levels 16"),
      await fidelity(input, `${WINDOW} --method exact --levels 16`),
    ];
    expect([played.maxError, played.meanError]).toEqual([own.maxError, own.meanError].map((e) => expect.closeTo(e, 5)));
    expect(played.majorShare).toBe(0);
  });

  it("of three passes prints as the method that wrote it", async () => {
    const [path, flags] = [join(newFolder(), "a.tif"), "--levels 16 --passes 3"];
    await render(input, path, `${WINDOW} ${flags}`);
    const optics = `${flags} --spot 200nm`;
    const [played, own] = [await judge(path, optics), await fidelity(input, `${WINDOW} --method exact ${optics}`)];
    expect(played.maxEpe).toBeCloseTo(own.maxEpe, 2);
    await expect(judge(path, "--passes 4")).rejects.toThrow(/there is no .*a\.pass4\.tif/);
  });

  it.each([
    ["flipped top to bottom", (at, x, row) => at(x, 20 - row)],
    ["flipped left to right", (at, x, row) => at(44 - x, row)],
    ["inverted", (at, x, row) => 1 - at(x, row)],
    ["shifted 1 pixel to the right", (at, x, row) => at(x - 1, row)],
    ["shifted 1 pixel up", (at, x, row) => at(x, row + 1)],
  ])("that is %s says so", async (words, change) => {
    const path = join(newFolder(), "a.npy");
    await render(input, path, `${WINDOW} --float`);
    const exact = floatsIn(path);
    const at = (x, row) => (x < 0 ? 0 : (exact[row * 45 + x] ?? 0));
    const values = exact.map((_, i) => change(at, i % 45, Math.floor(i / 45)));
    writeFileSync(path, encodeNpy({width: 45, height: 21, values}));
    await expect(judge(path)).rejects.toThrow(`taken to be ${words}`);
  });
});

it("bench times a layout", async () => {
  const input = writeShapes(newFolder(), wedges(2));
  const rows = await json(benchCommand, input, "--pixel 100nm --method trap-table --table 8 --quick");
  expect(rows.map(({pattern, method}) => [pattern, method])).toEqual([
    [input, "trap-table"],
    [input, "exact"],
  ]);
  expect(rows[0].maxError).toBeGreaterThan(rows[1].maxError);
});
