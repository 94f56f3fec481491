import {readFileSync} from "node:fs";
import {describe, expect, test} from "vitest";
import {readLayout} from "../../src/lib/layout/read.js";
import {summarize} from "../../src/lib/layout/summary.js";
import {shapesIn} from "./contents.js";
import {SAMPLE_GLP, SAMPLE_JSON} from "./text-files.js";

const read = (text) => readLayout(Buffer.from(text));

test("a .glp clip has named layers and is in nanometres", () => {
  const layout = read(SAMPLE_GLP);
  expect([layout.unit, Object.fromEntries(layout.layerNames)]).toEqual([0.001, {M1: ["1/0"], V1: ["2/0"]}]);
  expect(shapesIn(layout, "Clip")).toEqual([["rect", 80, 492, 532, 580]]);
  expect(shapesIn(layout, "Clip", "2/0")).toEqual([["polygon", 0, 0, 30, 0, 30, 10, 10, 10, 10, -20, 0, -20]]);
});

test("JSON shapes become nanometres, unrounded", () => {
  expect(shapesIn(read(SAMPLE_JSON))).toEqual([
    ["rect", 0, 0, 1100, 0.5],
    ["polygon", 0, 0, 2000, 0, 0, -1000],
    ["path", 200, 0, 0, 0, 0, 1000, 0],
    ["round", 200, 0, 0, 0, 0, 1000, 0],
    ["path", 200, 300, -100, 0, 0, 1000, 0],
  ]);
  expect(shapesIn(read(SAMPLE_JSON), "TOP", "68/20")).toEqual([["circle", 1000, 2000, 500]]);
});

test("a bare list is in µm, and may have comments and trailing commas", () => {
  const layout = read('// a pad\n[{"rect": [0, 0, 1, 2], "layer": 7}, /* no more */]');
  expect(shapesIn(layout, "TOP", "7/0")).toEqual([["rect", 0, 0, 1000, 2000]]);
});

test("the manual's example opens", () => {
  const manual = readFileSync(new URL("../../docs/layouts.md", import.meta.url), "utf8");
  expect(summarize(read(/```json\n(.*?)```/s.exec(manual)[1])).cell.shapes).toBe(4);
});

describe.each([
  [".glp", SAMPLE_GLP],
  ["JSON", SAMPLE_JSON],
])("%s as people save it", (_, text) => {
  test.each([
    ["a byte order mark", `\ufeff${text}`],
    ["CR LF", text.replaceAll("\n", "\r\n")],
    ["CR", text.replaceAll("\n", "\r")],
    ["tabs", text.replaceAll(" ", "\t")],
    ["blank lines around it", `\n\n${text}\n \n`],
    ["no last line end", text.trimEnd()],
  ])("%s changes nothing", (_, variant) => expect(read(variant)).toEqual(read(text)));

  test("UTF-16 is refused by name", () => {
    const little = Buffer.from(`\ufeff${text}`, "utf16le");
    for (const bytes of [little, little.subarray(2), Buffer.from(little).swap16()]) {
      expect(() => readLayout(bytes)).toThrow(/UTF-16.*as UTF-8/);
    }
  });
});

test.each([
  ["452 88", "452,5 88", /line 9, at byte \d+: "452,5" is not a number/],
  ["452 88", "452", /line 9.*x y width height/],
  ["RECT N", "LINE N", /"LINE" is not a statement/],
  ["+X,+Y", "+X,-Y", /line 3.*units/],
  ["ENDMSG", "", /truncated.*ENDMSG/],
  ["ENDMSG", "ENDMSG\nBEGIN", /follows ENDMSG/],
])(".glp with %j as %j is refused", (from, to, message) => {
  expect(() => read(SAMPLE_GLP.replace(from, to))).toThrow(message);
});

test.each([
  ['"version": 1', '"version": 2', /line 2, at byte 15.*later release/],
  ['"version": 1', '"version": "1"', /line 2.*without quotes/],
  ['"um"', '"inch"', /line 3.*unit/],
  ['"unit"', '"units"', /"units" has no meaning/],
  ['"radius"', '"width"', /"width" has no meaning/],
  ['"width": 0.2}', '"width": 0.2, "width": 1}', /twice/],
  ['"width": 0.2}', '"width": 0}', /"width" above zero/],
  ["1.1,", '"1.1",', /line 5.*not a number/],
  ["1.1,", "1,1,", /line 5.*x0, y0, x1, y1/],
  ["[0, 0, 1.1", "[2, 0, 1.1", /lower-left/],
  ["1.1,", "1e999,", /too large/],
  ['"round"', '"butt"', /"ends" must be/],
  ['"68/20"', '"metal"', /layer must be/],
  ['"rect"', "“rect”", /line 5.*not JSON/],
  ["  ]\n}", "", /not JSON.*end of the file/],
])("JSON with %j as %j is refused", (from, to, message) => {
  expect(() => read(SAMPLE_JSON.replace(from, to))).toThrow(message);
});
