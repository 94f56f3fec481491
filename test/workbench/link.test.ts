import {expect, test} from "vitest";
import {configurationOf} from "../../src/lib/fidelity/configuration.js";
import {readLink, writeLink} from "../../src/lib/workbench/link.js";

/** Links of version 1 must open for good: add to this one, and change nothing in it. */
const LINK =
  "#v=1&file=my+chip%231.gds&cell=%3Ca%3E%26b%3D%25&layer=68/20+%2B+68/44&pixel=0.0378&invert=1&mirror=y&magnify=4&stamp=3,12" +
  "&method=trap-table&method.angles=16&method.distances=100&method.lookup=nearest&method.corners=3&method.supersample=2" +
  "&method.merge=0&method.rounded=1&reference=rect-mask&reference.supersample=4&reference.equalize=nested" +
  "&reference.merge=1&reference.rounded=0&view=swipe&show=verify,outlines&swipe=0&range=0.5&at=1.5,2.25,48&pin=0,7" +
  "&select=0.125,7.5,2&hide=1&panel=primitive&survey=0";
const MEANING = {
  file: "my chip#1.gds",
  choice: {
    cell: "<a>&b=%",
    layer: "68/20 + 68/44",
    pixel: 0.0378,
    invert: true,
    mirror: "y",
    magnify: 4,
    column: 3,
    row: 12,
  },
  view: {
    method: {
      method: "trap-table",
      angles: 16,
      distances: 100,
      lookup: "nearest",
      corners: 3,
      supersample: 2,
      merge: false,
      rounded: true,
    },
    reference: {method: "rect-mask", supersample: 4, equalize: "nested", merge: true, rounded: false},
    mode: "swipe",
    overlays: ["verify", "outlines"],
    swipe: 0,
    range: 0.5,
    camera: {x: 1.5, y: 2.25, scale: 48},
    pin: {x: 0, y: 7},
    selection: {x: 0.125, y: 7.5, depth: 2},
    hide: true,
    panel: "primitive",
    survey: false,
  },
};

test("a link of version 1 reads and writes every key", () => {
  expect(readLink(LINK)).toStrictEqual({...MEANING, problems: []});
  expect(writeLink(MEANING)).toBe(LINK);
});

test("a short link takes the defaults, and tells the whole stamp from no camera", () => {
  const {pattern, view} = readLink("#v=1&pattern=logic&method=trap-mask&method.table=16");
  expect([pattern, view]).toStrictEqual(["logic", {method: configurationOf({method: "trap-mask", table: 16})}]);
  expect(readLink("#v=1&at=all").view).toStrictEqual({camera: undefined});
});

test.each([
  "stamp=-1,0",
  "stamp=1",
  "pixel=0",
  "pixel=",
  "at=1,2,0",
  "at=1,NaN,2",
  "pin=0.5,1",
  "swipe=2",
  "hide=yes",
  "view=cube",
  "pattern=x",
  "method=x",
])("%s is named and left out, and the rest is read", (field) => {
  const {problems, ...link} = readLink(`#v=1&${field}&layer=1/0`);
  expect(problems).toEqual([expect.stringContaining(`link's ${field.split("=")[0]}`)]);
  expect(link).toStrictEqual({choice: {layer: "1/0"}, view: {}});
});

test("another version, or none, is not guessed at", () => {
  expect(readLink("#v=2&layer=1/0")).toEqual({choice: {}, view: {}, problems: [expect.stringMatching("newer")]});
  expect(readLink("#layer=1/0").problems).toEqual([expect.stringMatching("no version")]);
  expect(readLink("").problems).toEqual([]);
});
