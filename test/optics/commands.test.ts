import {existsSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {load} from "npyjs";
import {afterEach, describe, expect, test, vi} from "vitest";
import {fidelityCommand} from "../../src/cli/fidelity.js";
import {printCommand} from "../../src/cli/print.js";
import {verdictOf} from "../../src/lib/fidelity/study/verdict.js";
import {calibrationTable} from "../../src/lib/index.js";
import {sectionsOf} from "../../src/lib/report/study/sections.js";
import {folderCache} from "../../src/node/study/cache.js";
import {resultsOf, wedges} from "../fidelity/studies.js";
import {render, scratch, writeShapes} from "../output/helpers.js";
import {sum} from "../reference.js";

const newFolder = scratch();
afterEach(() => vi.restoreAllMocks());

async function run(command, input, flags) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  log.mockClear();
  await command().parseAsync([input, "--pixel=100nm", "--quiet", ...flags.split(" ")], {from: "user"});
  return log.mock.calls.join("\n");
}

const BAR = [{rect: [1.025, 0.4, 1.6, 2.4]}];
const pixelsOf = async (path) => (await load(Uint8Array.from(readFileSync(path)).buffer)).data;

describe("print", () => {
  const folder = newFolder();
  const input = writeShapes(folder, BAR);

  test("writes the contour where the shape is, in µm", async () => {
    const out = join(folder, "print.json");
    const measures = JSON.parse(await run(printCommand, input, `--spot 150nm --json --out ${out}`));
    const {version, contours, trueContours, ...file} = JSON.parse(readFileSync(out, "utf8"));
    const extent = (points) =>
      [Math.min, Math.max].flatMap((end) => [0, 1].map((i) => end(...points.map((p) => p[i]))));
    expect([version, contours.length, measures.maxEpe]).toEqual([1, 1, file.measures.maxEpe]);
    expect(extent(trueContours[0])).toEqual(BAR[0].rect.map((edge) => expect.closeTo(edge, 4)));
    // The left edge lies a quarter of the way into its pixel, and so prints a little too far out.
    const error = 1000 * (1.025 - extent(contours[0])[0]);
    expect(error).toBeGreaterThan(2);
    expect(error).toBeLessThanOrEqual(measures.maxEpe);
  });

  test("draws an SVG, and says that the optics are assumed", async () => {
    const text = await run(printCommand, input, `--out ${join(folder, "print.svg")}`);
    expect(text).toMatch(/248 nm, NA 0\.8.*assumptions.*Max edge error \(nm\) +\d/s);
    expect(readFileSync(join(folder, "print.svg"), "utf8")).toMatch(/<path id="printed"[^>]* d="M[\d. ]+z"/);
  });

  test.each([
    ["--na 0.9", /cannot sample these optics/],
    ["--spot 150nm --na 0.7", /gaussian model has no --na/],
    ["--bias 20", /not a length/],
    ["--window 0,0,900,900", /smaller window/],
  ])("refuses %s, and writes nothing", async (flags, message) => {
    await expect(run(printCommand, input, `${flags} --out ${join(folder, "no.svg")}`)).rejects.toThrow(message);
    expect(existsSync(join(folder, "no.svg"))).toBe(false);
  });
});

describe("render", () => {
  const folder = newFolder();
  const rendered = async (shapes, flags) => {
    await render(writeShapes(folder, shapes), join(folder, "out.npy"), `--pixel 100nm ${flags}`);
    return pixelsOf(join(folder, "out.npy"));
  };

  test.each(["exact", "rect"])("--bias after %s reaches into a stamp that has no shapes", async (method) => {
    const flags = `--window 0,0,60,1.2 --method ${method}`;
    const biased = await rendered([{rect: [50.02, 0.33, 51.19, 0.8]}], `${flags} --bias 30nm`);
    expect(biased).toEqual(await rendered([{rect: [49.99, 0.3, 51.22, 0.83]}], flags));
  });

  test("--distortion corrects each stamp about its own centre, counted from the top left", async () => {
    const squares = [0, 4].map((x) => ({rect: [x + 1, 2, x + 3, 4]}));
    const values = await rendered(squares, "--window 0,0,8,5 --float --stamp 40x40 --distortion scale=100nm");
    expect(sum(values)).toBeCloseTo(800, 2);
    const [left, right] = [0, 1].map((half) => values.filter((_, i) => Math.floor((i % 80) / 40) === half));
    expect(left).toEqual(right);
    expect(sum(left.subarray(0, 800))).toBeCloseTo(200, 2);
    expect(left[20 * 40 + 20]).toBeCloseTo((1 + 1 / Math.hypot(20, 20)) ** 2, 5);
  });

  test("--calibrate writes the table's level", async () => {
    const values = await rendered([{rect: [-1, -1, 0.125, 1]}], "--window 0,0,0.3,0.1 --calibrate --sigma 0.3");
    expect([...values]).toEqual([64, Math.round(calibrationTable(0.1, {sigma: 0.3})[16]), 0]);
    await expect(rendered(BAR, "--sigma 0.3")).rejects.toThrow(/only to --calibrate/);
  });

  test("--passes writes a file for each offset grid", async () => {
    await render(writeShapes(folder, [{rect: [0, 0, 0.1, 0.1]}]), join(folder, "m.npy"), "--pixel 100nm --passes 4");
    const passes = await Promise.all(
      [1, 2, 3, 4].map(async (i) => `${await pixelsOf(join(folder, `m.pass${i}.npy`))}`),
    );
    const square = ([x, y]) =>
      [(1 - x) * y, x * y, (1 - x) * (1 - y), x * (1 - y)].map((area) => Math.round(64 * area));
    const offsets = [0, 2, 1, 3].map((y, x) => [x, y].map((quarters) => (quarters * 65) / 256));
    expect(passes).toEqual(offsets.map((offset) => `${square(offset)}`));
  });

  test("a job does not resume with other stages", async () => {
    const [input, out] = [writeShapes(folder, BAR), join(folder, "job.zarr")];
    await render(input, out, "--pixel 100nm --bias 10nm");
    await render(input, out, "--pixel 100nm --bias 10nm");
    await expect(render(input, out, "--pixel 100nm")).rejects.toThrow(/--bias was "0.1 pixels"/);
  });
});

test("fidelity has the measures of print as columns when optics are given, across its stamps' borders", async () => {
  const input = writeShapes(newFolder(), wedges(2));
  const flags = "--window 0,0,4,2 --method trap-mask --float";
  const printed = JSON.parse(await run(printCommand, input, `${flags} --spot 150nm --passes 2 --json`));
  const [row] = JSON.parse(
    await run(fidelityCommand, input, `${flags} --jobs 1 --stamp 13x20 --spot 150nm --passes 2 --json`),
  );
  expect(printed.maxAddedEpe).toBeGreaterThan(0.1);
  for (const key of ["sites", "maxEpe", "meanEpe", "cornerRounding"]) expect(row[key]).toBeCloseTo(printed[key], 2);
  expect(await run(fidelityCommand, input, `${flags} --jobs 1 --optics gaussian`)).toContain("Max edge error (nm)");
  expect(await run(fidelityCommand, input, `${flags} --jobs 1 --json`)).not.toContain("maxEpe");
});

describe("a study", () => {
  const study = {
    sources: [{file: "a"}],
    methods: ["quad", {method: "trap-table", table: [8, 64]}],
    optics: {spot: "0.15um"},
    budget: {maxAddedEpe: 0.1},
  };
  const layouts = {a: wedges(2)};

  test("chooses by a budget in nanometres, and caches by the optics", async () => {
    const cache = folderCache(newFolder());
    const results = await resultsOf(study, layouts, {cache});
    expect(results.rows.map(({maxAddedEpe}) => maxAddedEpe < 0.1)).toEqual([false, false, true]);
    expect(verdictOf(results).best.label).toBe("trap-table 64×64");
    const sections = sectionsOf(results);
    expect(sections[0].paragraphs.join()).toMatch(/max added edge error at most 0\.1 nm.*Gaussian spot of 150 nm/s);
    expect(sections.flatMap(({blocks = []}) => blocks.map(({id}) => id))).toContain("print-errors-a");
    const wider = await resultsOf({...study, optics: {spot: "250nm"}}, layouts, {cache});
    expect(wider.rows[0].cornerRounding).toBeGreaterThan(1.3 * results.rows[0].cornerRounding);
  });

  test.each([
    [{optics: undefined}, /maxAddedEpe.*needs "optics"/],
    [{optics: {na: 0.95}}, /optics.*cannot sample/],
    [{optics: {spot: "150nm", sigma: 0.2}}, /has no "sigma"/],
    [{optics: {wavelength: 248}}, /wavelength.*length with its unit/],
    [{optics: {spot: "4um", threshold: 0.9}, pixel: "1um"}, /No edge.*prints/],
  ])("with %o is refused", async (change, message) => {
    await expect(resultsOf({...study, ...change}, layouts)).rejects.toThrow(message);
  });
});
