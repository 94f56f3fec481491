import {readdirSync} from "node:fs";
import {describe, expect, it} from "vitest";
import {configurationOf, flagsOf, labelOf} from "../../src/lib/fidelity/configuration.js";
import {PUBLISHED} from "../../src/lib/fidelity/published.js";
import {casesOf} from "../../src/lib/fidelity/study/cases.js";
import {studyJsonSchema} from "../../src/lib/fidelity/study/schema.js";
import {readStudy} from "../../src/node/study/files.js";
import {parseStudy} from "./studies.js";

const valid = {version: 1, sources: [{pattern: "logic"}], methods: ["rect"]};
const read = (changes) => casesOf(parseStudy(JSON.stringify({...valid, ...changes}, null, 1), "s.json"));

describe("a mistake is reported with its place and what is allowed", () => {
  it.each([
    [
      {methods: ["rect", "trap"]},
      /^s\.json, line 10, methods\[1\]: must be one of "exact", .*"trap-table".*not "trap"/,
    ],
    [{methods: [{method: "trap"}]}, /line 10, methods\[0\]\.method: must be one of "exact", .*not "trap"/],
    [{methods: [{method: "trap-table", table: [64, 4]}]}, /line 13, methods\[0\]\.table\[1\]: .*8 to 1024, not 4\./],
    [{methods: [{method: "trap-table", table: {from: 64, to: 8}}]}, /methods\[0\]\.table: .*"from" at most "to"/],
    [{methods: [{method: "trap-table", lookup: "cubic"}]}, /methods\[0\]\.lookup: must be nearest or bilinear/],
    [{methods: [{method: "rect", table: 64}]}, /line 11, methods\[0\]\.table: is not a known key\. Use method, /],
    [{sources: [{pattern: "logik"}]}, /line 5, sources\[0\]\.pattern: must be one of "logic", "stress", "mixed"/],
    [{sources: [{layer: "1/0"}]}, /line 4, sources\[0\]: needs either "file" or "pattern"/],
    [{sources: [{file: "new\top.gds"}]}, /sources\[0\]\.file: .*control characters/],
    [{sources: [{pattern: "logic", window: [5, 0, 1, 1]}]}, /sources\[0\]\.window: .*x0 < x1/],
    [
      {sources: [{pattern: "logic", window: [0, 0, 1]}]},
      /^[^\n]*sources\[0\]\.window: must be \[x0, .*not \[0,0,1\]\.$/,
    ],
    [{sources: [{pattern: "logic", window: [[0, 0, 1]]}]}, /^[^\n]*window\[0\]: must be \[x0, .*not \[0,0,1\]\.$/],
    [{sources: [{pattern: "logic", window: [0, 0, "1", 1]}]}, /^[^\n]*window\[2\]: must be a number of µm, not "1"\.$/],
    [
      {sources: [{pattern: "logic", window: [0, 1].map((x) => [0, 0, x, 1])}]},
      /^[^\n]*window\[0\]: .*not \[0,0,0,1\]\.$/,
    ],
    [{sources: [{pattern: "logic"}, {pattern: "logic"}]}, /line 7, sources\[1\]: is called "logic"/],
    [{sources: undefined}, /line 1, sources: is missing, and must be a list/],
    [{methods: undefined}, /sources\[0\]: has no methods/],
    [{pixel: 100}, /line 11, pixel: must be a length with its unit .*not 100/],
    [{pixel: "100"}, /line 11, pixel: must be a length with its unit .*not "100"/],
    [{budget: {max: 1}}, /budget\.max: is not a known key\. Use maxError, meanError/],
    [{budget: {majorShare: 5}}, /budget\.majorShare: must be a fraction from 0 to 1/],
    [{writer: {levels: [16, 1]}}, /writer\.levels\[1\]: must be a whole number from 2 to 65536, not 1/],
    [{writer: {passes: 17}}, /writer\.passes: must be a whole number from 1 to 16/],
    [{writer: {passes: [1, 4]}}, /writer\.passes: show only in the print, so the study needs "optics"/],
    [{writer: {pixel: "50nm"}, pixel: "1um"}, /writer\.pixel: is also given outside "writer"/],
    [{writer: {period: "0.5"}}, /writer\.period: must be a time with its unit/],
    [{version: 2, later: true}, /^s\.json, line 2, version: must be 1, .*not 2\.$/],
  ])("%j", (changes, message) => expect(() => read(changes)).toThrow(message));

  it.each([
    ['{\n"version": 1,\n/* why }', /line 3: this comment never ends/],
    ['{\n"version": 1\n"seed": 2}', /line 3: a comma is missing/],
    ['{\n# why\n"version": 1}', /line 2: a comment starts with \/\//],
    ['{"seed": 1,\n"seed": 2}', /line 2: "seed" was already given on line 1/],
    ['{"notes": "C:\\work\\a.md"}', /line 1: .*bad backslash/],
    ["{“version”: 1}", /straight double quotes/],
    ['{"version": 1', /ends too early/],
    ["", /is empty/],
    ["[".repeat(100_000), /nested more than 32 deep/],
  ])("in the syntax of case %#", (text, message) => expect(() => parseStudy(text, "s.json")).toThrow(message));

  it("lists every mistake at once", () => {
    expect(() => read({seed: -1, cost: "money"})).toThrow(/seed: .*\n.*cost: must be one of "fragments", "tableBytes"/);
  });
});

it("reads comments and trailing commas as if they were not there", () => {
  const text = `// Why.\n{"version": 1, /* a */ "sources": [{"pattern": "logic",},], "methods": ["rect"], // "seed": 2\n}`;
  expect(parseStudy(text).study).toEqual(valid);
});

it("spells ranges out once each, under labels and flags that tell them apart", () => {
  const methods = [
    {method: "trap-table", table: {from: 16, to: 100}},
    {method: "trap-table", angles: [64, 8], distances: 64},
    {method: "trap-table", lookup: "nearest", merge: false, rounded: true},
  ];
  const [{configurations}] = read({methods});
  expect(configurations.map((one) => labelOf(one).replace("trap-table ", ""))).toEqual(
    "16×16|32×32|64×64|100×100|8×64|256×256, lookup nearest, unmerged, rounded".split("|"),
  );
  expect(configurations.slice(-3).map(flagsOf)).toEqual([
    "--method trap-table --table 100 --float",
    "--method trap-table --angles 8 --distances 64 --float",
    "--method trap-table --table 256 --lookup nearest --no-merge",
  ]);
});

it("makes a source of every layer, pixel and window, and samples only where there is no window", () => {
  const window = [0, 1].map((x) => [x, 0, x + 1, 1]);
  const cases = read({
    pixel: ["50nm", "0.05um", "1um"],
    sources: [
      {file: "a/b.gds", layer: ["1/0", "2/0"]},
      {pattern: "stress", pixel: "100nm", window},
    ],
  });
  expect(cases.map(({name, sample}) => `${name}: ${sample}`)).toEqual([
    ...["1/0 at 50 nm", "1/0 at 1 µm", "2/0 at 50 nm", "2/0 at 1 µm"].map((rest) => `b.gds ${rest}: 8`),
    "stress window 1: all",
    "stress window 2: all",
  ]);
});

it("is published as a JSON schema (after a change, refresh it with `npx vitest run study-file --update`)", async () => {
  await expect(`${JSON.stringify(studyJsonSchema(), null, 2)}\n`).toMatchFileSnapshot("../../study.schema.json");
});

it("has five valid examples, one with every row of the thesis's tables", async () => {
  const examples = readdirSync("examples").filter((file) => file.endsWith(".json"));
  const studies = await Promise.all(examples.map((file) => readStudy(`examples/${file}`)));
  expect(studies.map((study) => casesOf(study).length)).toEqual([3, 6, 4, 2, 3]);
  const ours = casesOf(await readStudy("examples/thesis.json")).flatMap(({name, configurations}) =>
    configurations.map((one) => `${name} ${labelOf(one)}`),
  );
  expect(ours).toEqual(PUBLISHED.map((row) => `${row.pattern} ${labelOf(configurationOf(row))}`));
});
