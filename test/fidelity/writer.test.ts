// A study's writers, its costs, and the check of its answer.
import {describe, expect, it} from "vitest";
import {verdictOf} from "../../src/lib/fidelity/study/verdict.js";
import {compare, openSource, readLayout, render, shapesOf, sweep} from "../../src/lib/index.js";
import {passOffsets} from "../../src/lib/raster/engine/passes.js";
import {countOperations} from "../../src/lib/raster/methods/operations.js";
import {answerSection} from "../../src/lib/report/study/answer.js";
import {dataPathOf} from "../../src/lib/report/study/data-path.js";
import {sectionsOf} from "../../src/lib/report/study/sections.js";
import {resultsOf, wedges} from "./studies.js";

const wordsOf = (results) => {
  const {lead, paragraphs} = answerSection(results);
  return [lead, ...paragraphs].join("\n");
};

describe("levels", () => {
  // Its pixels are 0.3, 1 and 0.55 full.
  const bar = shapesOf(3, 1, {rects: [[0.7, 0, 2.55, 1]]});

  it.each([2, 16, 256, 1024])("round to %i, and errors are told in them", (levels) => {
    const truth = [0.3, 1, 0.55].map((share) => share * (levels - 1));
    const map = render(bar, {levels});
    expect([...map.values].map((level, i) => Math.abs(level - truth[i]) <= 0.501)).toEqual([true, true, true]);
    const errors = compare(map, render(bar, {float: true}));
    expect(errors.maxError).toBeCloseTo(Math.max(...truth.map((level, i) => Math.abs(map.values[i] - level))), 2);
    expect([errors.minorShare, errors.majorShare]).toEqual([0, 0]);
  });

  it("give a perfect picture no minor error in a sweep", async () => {
    const source = openSource(readLayout(new TextEncoder().encode(JSON.stringify(wedges(2)))), {layer: "1/0"});
    const rows = await sweep(source, source.grid(0.1), {methods: ["exact"], levels: [16, 256]});
    expect(rows.map(({label, minorShare, majorShare}) => [label, minorShare, majorShare])).toEqual([
      ["exact at 16 levels", 0, 0],
      ["exact at 256 levels", 0, 0],
    ]);
    for (const {maxError} of rows) expect(maxError).toBeCloseTo(0.5, 1);
  });

  it("that a method cannot use are named", async () => {
    const methods = [{method: "trap-mask", table: 16, supersample: [1, 2]}];
    const results = await resultsOf({sources: [{file: "a"}], methods, writer: {levels: 256}}, {a: wedges(1)});
    expect(wordsOf(results).match(/gives only \d+ distinct/g)).toEqual(["gives only 65 distinct"]);
  });
});

it.each([3, 5, 8, 16])("%i passes meet evenly spaced phases of the pixel and of a level, in x and in y", (passes) => {
  const offsets = passOffsets(passes, 16);
  for (const axis of [0, 1]) {
    const along = offsets.map((offset) => offset[axis]).sort((a, b) => a - b);
    for (const [k, offset] of along.entries()) {
      expect(Math.abs(offset - k / passes)).toBeLessThan(1 / 15);
      expect((offset * 15 + 1e-9) % 1).toBeCloseTo(k / passes, 6);
    }
  }
});

describe("writers", () => {
  const layouts = {a: [{rect: [0.13, 0.21, 0.77, 1.34]}]};
  const base = {sources: [{file: "a", window: [-1, -1, 2, 2]}], methods: ["exact"], optics: {spot: "200nm"}};

  it("are candidates, of which the answer is the one with the fewest bits that prints well enough", async () => {
    const writer = {pixel: ["50nm", "100nm"], levels: [4, 256], passes: [1, 3]};
    const results = await resultsOf({...base, writer, budget: {maxEpe: 3}, cost: "dataRate"}, layouts);
    expect(results.rows.map(({dataRate}) => dataRate)).toEqual([800, 3200, 2400, 9600, 200, 800, 600, 2400]);
    const passing = results.rows.filter(({maxEpe}) => maxEpe <= 3);
    expect(passing.length).toBeGreaterThan(1);
    expect(passing).not.toContain(results.rows[4]);
    const {best} = verdictOf(results);
    expect(best.dataRate).toBe(Math.min(...passing.map(({dataRate}) => dataRate)));
    expect(wordsOf(results)).toMatch(/^The cheapest writer .* has \d+ nm pixels, \d+ levels, \d pass.*do not compare/s);
    const charts = sectionsOf(results).flatMap(({blocks = []}) => blocks.map(({id}) => id));
    expect(charts).toEqual(expect.arrayContaining(["pixel-size", "levels", "passes"]));
    const inGrey = {...results, study: {...results.study, budget: {maxError: 1}}};
    expect(wordsOf(inGrey)).toContain("Set the budget in nm instead");
  });

  it("are pointed to by a list of pixel sizes, which must all pass", async () => {
    const results = await resultsOf({...base, pixel: ["50nm", "200nm"], budget: {maxEpe: 3}}, layouts);
    expect(results.rows.map(({maxEpe}) => maxEpe <= 3)).toEqual([true, false]);
    expect(wordsOf(results)).toMatch(/^No configuration.*write "writer": \{"pixel": \["50nm","200nm"\]\}/s);
  });

  it("have a data path", async () => {
    const writer = {levels: 16, passes: 2, stamp: [10, 20], period: "2us"};
    const {rows} = await resultsOf({...base, writer}, layouts);
    const path = dataPathOf(rows[0], 0.002);
    // 30 × 30 pixels in 3 × 2 stamps, twice, at 4 bits.
    expect(path).toMatchObject({pixels: 1800, bytes: 900, stamps: 12, mostPrimitives: 1, gigabitsPerSecond: 0.4});
    expect(path.writeSeconds).toBeCloseTo(24e-6, 12);
    expect(path.margin * path.mostMilliseconds).toBeCloseTo(0.002, 12);
  });
});

describe("costs", () => {
  it("count a shader's operations through its calls, branches and switches", () => {
    const glsl = `float twice(float x) { return 2.0 * x; }
float read(float x) { if (!smooth) return x; return mix(x, x + 1.0, 0.5); }
void main() { colour = a > b ? twice(a) + twice(b) : read(a); }`;
    expect([false, true].map((smooth) => countOperations(glsl, {smooth}))).toEqual([5, 7]);
  });

  it("rank clipping above a table, and let no baseline win", async () => {
    const methods = ["clip", "exact", {method: "trap-table", table: 64}];
    const results = await resultsOf({sources: [{file: "a"}], methods, budget: {maxError: 1}}, {a: wedges(2)});
    const [clip, , table] = results.rows;
    expect(clip.operations).toBeGreaterThan(table.operations);
    for (const cost of ["fragments", "tableBytes", "operations", "dataRate"])
      expect(verdictOf({...results, study: {...results.study, cost}}).best.label).toBe("trap-table 64×64");
  });
});

describe("the answer of a sample", () => {
  // Twelve stamps of squares on the grid, which every method gets right, and one of them with a wedge.
  const squares = Array.from({length: 12}, (_, i) => ({rect: [2 * i + 1.9, 1.9, 2 * i + 2, 2]}));
  const layouts = {a: [...squares, ...wedges(1)]};
  const study = {
    sources: [{file: "a", window: [0, 0, 24, 2]}],
    stamp: [20, 20],
    sample: 1,
    methods: ["rect", {method: "trap-table", table: [8, 16, 256]}],
    budget: {maxError: 0.1},
    cost: "tableBytes",
  };

  it("is checked on every stamp, until it is that of measuring everything", async () => {
    const [checked, whole] = [await resultsOf(study, layouts), await resultsOf({...study, sample: "all"}, layouts)];
    expect(verdictOf(checked).best).toMatchObject({
      label: "trap-table 256×256",
      maxError: verdictOf(whole).best.maxError,
    });
    expect(wordsOf(checked)).toMatch(/^The cheapest configuration that meets the budget is trap-table 256×256\./);
    expect(wordsOf(checked)).toMatch(/overturned the sample: rect cannot draw the sloped edges of a/);
  });

  it("says so when the check is off, or cancelled", async () => {
    const off = await resultsOf({...study, verify: false}, layouts);
    const cancelled = await resultsOf(study, layouts, {onCheck: () => AbortSignal.abort()});
    for (const results of [off, cancelled])
      expect(answerSection(results).lead).toBe("The cheapest configuration that meets the budget on a sample is rect.");
  });

  it("is imaged whole under a budget in nm", async () => {
    const inNm = {sources: [{file: "a"}], methods: ["trap-table"], budget: {maxEpe: 50}};
    const optics = {spot: "200nm", field: 10};
    const [part, checked, whole] = await Promise.all(
      [{optics, verify: false}, {optics}, {optics: {...optics, field: "all"}}].map((more) =>
        resultsOf({...inNm, ...more}, {a: wedges(2)}),
      ),
    );
    expect(answerSection(part).lead).toContain("on a sample");
    expect(answerSection(checked).lead).not.toContain("on a sample");
    expect(checked.rows[0]).toMatchObject({maxEpe: whole.rows[0].maxEpe, sites: whole.rows[0].sites});
    expect(part.rows[0].sites).toBeLessThan(whole.rows[0].sites);
  });
});

it("keeps the first page short, and explains only the methods that ran", async () => {
  const methods = [{method: "trap-table", table: [8, 16, 32, 64, 128]}];
  const sections = sectionsOf(
    await resultsOf({sources: [{file: "a"}], methods, budget: {maxError: 1}}, {a: wedges(2)}),
  );
  const first = sections.filter(({inAppendix}) => !inAppendix);
  expect(first.flatMap(({blocks}) => blocks.map(({id}) => id))).toEqual(["ranking", "data"]);
  expect(JSON.stringify(sections.flatMap(({terms = []}) => terms))).not.toMatch(/mask|micropixel|Edge error/i);
  expect(JSON.stringify(sections.flatMap(({blocks = []}) => blocks.map(({caption}) => caption)))).not.toMatch(
    /\bbars?\b.*interval/i,
  );
});
