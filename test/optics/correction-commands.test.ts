import {readdirSync, rmSync} from "node:fs";
import {join} from "node:path";
import {afterEach, describe, expect, test, vi} from "vitest";
import {fidelityCommand} from "../../src/cli/fidelity.js";
import {printCommand} from "../../src/cli/print.js";
import {verdictOf} from "../../src/lib/fidelity/study/verdict.js";
import {sectionsOf} from "../../src/lib/report/study/sections.js";
import {resultsOf} from "../fidelity/studies.js";
import {digests, render, scratch, start, writeShapes} from "../output/helpers.js";
import {read} from "../output/readers.js";

const newFolder = scratch();
afterEach(() => vi.restoreAllMocks());

/** They cross the borders of the fit's pieces at 11.6 and 12.8 µm. */
const SHAPES = [
  {rect: [10.73, 0.62, 13.58, 0.95]},
  {rect: [11.45, 1.31, 11.78, 2.66]},
  {
    polygon: [
      [12.2, 1.4],
      [13.7, 1.6],
      [12.5, 2.7],
    ],
  },
];
const WINDOW = "--pixel 100nm --window 0,0,14.4,3.2";
const folder = newFolder();
const input = writeShapes(folder, SHAPES);

async function json(command, flags) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  log.mockClear();
  await command().parseAsync([input, "--quiet", "--json", ...flags.split(" ")], {from: "user"});
  return JSON.parse(log.mock.calls.join("\n"));
}

describe("render --correct", () => {
  test.each([
    ["--levels 16 --correct", "", 2.5],
    ["--correct fast", "", 7],
    ["--levels 16 --correct", " --passes 2", 2.5],
  ])("writes the pixels that print exposes (%s%s)", async (flags, passes, limit) => {
    const out = join(newFolder(), "mask.npy");
    await render(input, out, `${WINDOW} ${flags}${passes}`);
    const levels = flags.includes("16") ? "--full 15 --float" : "--full 64";
    const played = await json(printCommand, `${WINDOW} --method recorded --recording ${out} ${levels}${passes}`);
    expect(played.maxEpe).toBeLessThan(limit);
    expect(played.maxEpe).toBeCloseTo((await json(printCommand, `${WINDOW} ${flags}${passes}`)).maxEpe, 3);
  });

  test("gives the same bytes with any threads, shards and resuming, and does not resume with other optics", async () => {
    const flags = `${WINDOW} --correct --stamp 48x16`;
    const [whole, threaded, sharded] = [0, 1, 2].map(() => join(newFolder(), "mask.zarr"));
    const other = start(input, threaded, `${flags} --jobs 2`).ended;
    await render(input, whole, flags);
    for (const shard of ["2/2", "1/2"]) await render(input, sharded, `${flags} --shard ${shard}`);
    const chunks = (path) => ["0", "1"].map((row) => digests(join(path, row)));
    expect(chunks(sharded)).toEqual(chunks(whole));
    expect((await other).stdout).toMatch(/largest edge error goes from \d+\.\d+ nm to 0\.\d+ nm/);
    expect(digests(threaded)).toEqual(digests(whole));

    rmSync(join(whole, "1", readdirSync(join(whole, "1"))[0]));
    await render(input, whole, flags);
    expect(digests(whole)).toEqual(digests(threaded));
    await expect(render(input, whole, `${flags} --na 0.7`)).rejects.toThrow(
      /--correct was .*NA 0\.8.* is now .*NA 0\.7/,
    );
  });

  test("with no window, leaves room for the pixels that it lights around the shapes", async () => {
    const out = join(newFolder(), "mask.npy");
    await render(input, out, "--pixel 100nm --correct");
    const {width, height} = await read(out);
    expect([width, height]).toEqual([30 + 6, 21 + 6]);
  });

  test("warns where it leaves the pixels as they were", async () => {
    const warning = vi.spyOn(console, "error").mockImplementation(() => {});
    await render(input, join(newFolder(), "mask.npy"), "--pixel 4nm --window 11.4,1.3,11.6,1.5 --correct");
    expect(warning.mock.calls.join()).toMatch(/nothing was corrected/);
  });

  test.each([
    ["--correct best", /one of off, fast, fit/],
    ["--correct --calibrate", /Leave out --calibrate/],
    ["--correct --distortion scale=20nm", /distortion.*cannot go with --correct/],
    ["--correct --na 0.9", /cannot sample these optics/],
  ])("refuses %s", async (flags, message) => {
    await expect(render(input, join(newFolder(), "mask.npy"), `${WINDOW} ${flags}`)).rejects.toThrow(message);
  });
});

test("fidelity --correct measures what print does, across its stamps, and counts the work", async () => {
  const flags = `${WINDOW} --method trap-table --levels 65`;
  const [[plain], [fitted]] = [
    await json(fidelityCommand, `${flags} --jobs 1 --optics abbe`),
    await json(fidelityCommand, `${flags} --jobs 1 --stamp 120x32 --correct`),
  ];
  expect(fitted.maxEpe).toBeLessThan(1.5);
  expect(fitted.maxEpe).toBeCloseTo((await json(printCommand, `${flags} --correct`)).maxEpe, 1);
  expect(fitted.operations).toBeGreaterThan(100 * plain.operations);
});

describe("a study of corrections", () => {
  const study = {
    sources: [{file: "a"}],
    methods: ["exact"],
    writer: {levels: 65, correct: ["fit", "fast", "off"]},
    optics: {},
  };

  test("answers with the least work that prints well enough", async () => {
    const results = await resultsOf({...study, budget: {maxEpe: 1.5}}, {a: SHAPES});
    const best = (maxEpe) => verdictOf({...results, study: {...results.study, budget: {maxEpe}}}).best.writer.correct;
    expect([1.5, 7, 20].map(best)).toEqual(["fit", "fast", "off"]);
    expect(JSON.stringify(sectionsOf(results)[0])).toMatch(/fitted correction.*--correct fit --wavelength 248nm/);
  });

  test.each([
    [{optics: undefined}, /writer\.correct: shows only in the print/],
    [{optics: {correct: "fit"}}, /writer\.correct: is also given outside/],
  ])("is refused with %j", async (change, message) => {
    await expect(resultsOf({...study, ...change}, {a: SHAPES})).rejects.toThrow(message);
  });
});
