import {appendFileSync, readdirSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {describe, expect, it, vi} from "vitest";
import {parseResults} from "../../src/lib/fidelity/study/read.js";
import {verdictOf} from "../../src/lib/fidelity/study/verdict.js";
import {taskRunner} from "../../src/lib/fidelity/sweep.js";
import {codeHash, folderCache} from "../../src/node/study/cache.js";
import {resultsOf, scratch, wedges} from "./studies.js";

const tables = (table) => [{method: "trap-table", table}];
const study = {sources: [{file: "a", window: [0, 0, 12, 2]}], stamp: [20, 20], methods: tables([8, 64])};

it("gives the errors that follow from the geometry", async () => {
  // A quarter of the first stamp's four pixels is drawn twice. The second stamp is empty, and the third exact.
  const a = [{rect: [0, 0, 2, 2]}, {rect: [0, 0, 0.5, 0.5]}, {rect: [4, 0, 5, 1]}];
  const methods = [{method: "rect", merge: [true, false]}];
  const {rows} = await resultsOf({sources: [{file: "a"}], pixel: "1um", stamp: [2, 2], methods}, {a});
  expect(rows[0]).toMatchObject({label: "rect", maxError: 0, stamps: 2, pixels: 5, sampled: false});
  expect(rows[1]).toMatchObject({maxError: 16, meanError: 2, bias: 2, majorShare: 1 / 8, minorShare: 0});
  expect(rows[1].worst).toMatchObject({x: 0.5, y: 0.5, exact: 64, error: 16, kind: "joint"});
});

it("gives the same figures however the work is shared out", async () => {
  const many = {...study, methods: tables([8, 9, 10, 11, 12, 13, 14, 15])};
  const delays = [60, 0, 40, 20];
  const run = (task) => new Promise((resolve) => setTimeout(() => resolve(taskRunner()(task)), delays.shift()));
  expect(await resultsOf(many, {a: wedges(6)}, {run, jobs: 3})).toEqual(await resultsOf(many, {a: wedges(6)}));
});

it("marks a sample, and puts an interval around its means", async () => {
  const [all, some] = await Promise.all(["all", 3].map((sample) => resultsOf({...study, sample}, {a: wedges(6)})));
  expect(all.rows[0]).toMatchObject({sampled: false, intervals: undefined, stamps: 6});
  expect(some.rows[0]).toMatchObject({sampled: true, stamps: 3});
  const [low, high] = some.rows[0].intervals.meanError;
  expect(low).toBeLessThan(all.rows[0].meanError);
  expect(high).toBeGreaterThan(all.rows[0].meanError);
});

describe("the cache", () => {
  async function computed(folder, changes, a, options = {}) {
    const onProgress = vi.fn();
    const results = await resultsOf({...study, ...changes}, {a}, {cache: folderCache(folder), onProgress, ...options});
    expect(JSON.stringify(results)).toBe(JSON.stringify(await resultsOf({...study, ...changes}, {a})));
    const [{total, cached}] = onProgress.mock.lastCall;
    return total - cached;
  }

  it("leaves only what an edit of the study or of the layout has changed", async () => {
    const folder = scratch();
    expect(await computed(folder, {}, wedges(6))).toBe(12);
    expect(await computed(folder, {title: "New", budget: {maxError: 1}}, wedges(6))).toBe(0);
    expect(await computed(folder, {methods: tables([8, 16, 64])}, wedges(6))).toBe(6);
    expect(await computed(folder, {}, [...wedges(6), {rect: [1.5, 1.5, 1.7, 1.7]}])).toBe(2);
  });

  it("keeps what was done before an interruption, and outlives a line cut short", async () => {
    const folder = scratch();
    const stop = new AbortController();
    const onProgress = ({done}) => done >= 4 && stop.abort();
    await expect(computed(folder, {}, wedges(6), {signal: stop.signal, onProgress})).rejects.toThrow(/abort/);
    for (const file of readdirSync(folder)) appendFileSync(join(folder, file), '\n["trap-table 8×8",{"tal');
    expect(await computed(folder, {}, wedges(6))).toBe(8);
  });

  it("goes by all the code that a module imports", () => {
    const folder = scratch();
    const write = (name, code) => writeFileSync(join(folder, name), code);
    write("a.js", 'import {\n  b,\n} from "./b.js";\n');
    write("b.js", 'export {c as b} from "./c.js";\nimport "./a.js";\n');
    const hashes = ["1", "2", "1"].map((value) => {
      write("c.js", `export const c = ${value};\n`);
      return codeHash(join(folder, "a.js"));
    });
    expect(hashes.map((hash) => hash === hashes[0])).toEqual([true, false, true]);
  });
});

describe("the verdict", () => {
  const layouts = {axisAligned: [{rect: [0.01, 0.02, 1.03, 1.04]}], sloped: wedges(2)};
  const sources = [{file: "axisAligned"}, {file: "sloped"}];
  const methods = ["rect", ...tables([1024, 8, 128])];

  it("is the cheapest configuration that holds on every source", async () => {
    const results = await resultsOf({sources, methods, budget: {maxError: 0.5}}, layouts);
    const {best, met, bySource} = verdictOf(results);
    expect([best.label, met, bySource[0].best.label]).toEqual(["trap-table 128×128", true, "rect"]);
    expect(results.sources.map(({skipped}) => skipped)).toEqual([[], ["rect"]]);
  });

  it("names the nearest when none holds", async () => {
    const {best, nearest, met} = verdictOf(await resultsOf({sources, methods, budget: {maxError: 0}}, layouts));
    expect([best, nearest.label, met]).toEqual([undefined, "trap-table 1024×1024", false]);
  });

  it("is never passed on no pixels", async () => {
    const run = (source, methods) => resultsOf({sources: [{file: "sloped", ...source}], methods}, layouts);
    await expect(run({window: [50, 50, 51, 51]}, methods)).rejects.toThrow(/sources\[0\]: .*no shapes in this window/);
    await expect(run({window: [1.6, 1.6, 1.8, 1.8]}, methods)).rejects.toThrow(/covers no pixel|no shapes/);
    await expect(run({}, ["rect"])).rejects.toThrow(/draws only rectangles/);
  });
});

it("reads results back, and names what is wrong with other files", async () => {
  const results = JSON.parse(JSON.stringify(await resultsOf(study, {a: wedges(1)})));
  const read = (changes) => () => parseResults(JSON.stringify({...results, ...changes}), "r.json");
  expect(read({later: 1})()).toEqual({...results, later: 1});
  expect(read({version: 2})).toThrow(/format version 2/);
  expect(read({format: "other"})).toThrow(/does not hold a study's results/);
  expect(read({rows: [{...results.rows[0], maxError: "1"}]})).toThrow(/damaged at rows\[0\]\.maxError/);
});
