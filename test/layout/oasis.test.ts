import {describe, expect, test} from "vitest";
import {readLayout} from "../../src/lib/layout/read.js";
import {summarize} from "../../src/lib/layout/summary.js";
import {viewLayer} from "../../src/lib/layout/view.js";
import {offsetsOf, pairs, shapesIn} from "./contents.js";
import {cblock, cell, float64, g, oasis, polygon, rectangle, s, sampleRecords, string, u} from "./oasis-file.js";

const shapes = (...records) => shapesIn(readLayout(oasis([cell("TOP"), records])));
const numbers = (text) => text.split(/[ ,]/).map(Number);

/** The distinct corners of a shape, in no order. */
function corners([kind, ...v]) {
  const points = kind === "rect" ? [v[0], v[1], v[2], v[1], v[2], v[3], v[0], v[3]] : v;
  return new Set(pairs(points).map(String));
}

describe("repetitions", () => {
  test.each([
    [1, [0, 1, 7, 9], "0,0 7,0 0,9 7,9 0,18 7,18"],
    [2, [1, 7], "0,0 7,0 14,0"],
    [3, [1, 7], "0,0 0,7 0,14"],
    [4, [1, 7, 9], "0,0 7,0 16,0"],
    [5, [1, 10, 7, 9], "0,0 70,0 160,0"],
    [6, [1, 7, 9], "0,0 0,7 0,16"],
    [7, [1, 10, 7, 9], "0,0 0,70 0,160"],
    [8, [0, 0, g(7, -1), u((9 << 4) | (5 << 1))], "0,0 7,-1 -9,9 -2,8"],
    [9, [1, g(-7, 2)], "0,0 -7,2 -14,4"],
    [10, [1, g(1, 2), g(-5, -6)], "0,0 1,2 -4,-4"],
    [11, [1, 10, g(1, 2), g(-5, -6)], "0,0 10,20 -40,-40"],
  ])("type %d is kept as one shape, and type 0 reuses it", (type, fields, expected) => {
    const found = shapes(rectangle(0, 0, 1, 1, [type, fields]), rectangle(0, 0, 2, 2, [0]));
    expect(found.map((shape) => offsetsOf(shape.at(-1)).join(" "))).toEqual([expected, expected]);
  });

  test("a shape may reuse the repetition of a text or an XGEOMETRY, and the position of the latter", () => {
    const label = [19, 0x5f, string("a"), 9, 9, s(500), s(500), [2, 0, 7]];
    const extension = [33, 0x1f, 1, 1, 0, string("data"), s(3), s(4), [3, 0, 8]];
    const found = shapes(label, [20, 0x67, 1, 0, 1, 1, 0], extension, [20, 0x04, 0]);
    expect(found.map((shape) => `${shape.slice(1, 3)}: ${offsetsOf(shape.at(-1))[1]}`)).toEqual([
      "0,0: 7,0",
      "3,4: 0,8",
    ]);
  });
});

test.each([
  [0, [4, s(6), s(2), s(-4), s(3)], "0,0 6,0 6,2 2,2 2,5 0,5"],
  [1, [4, s(6), s(2), s(-4), s(3)], "0,0 0,6 2,6 2,2 5,2 5,0"],
  [2, [5, 6 << 2, (2 << 2) | 1, (4 << 2) | 2, (5 << 2) | 3, (2 << 2) | 2], "0,0 6,0 6,2 2,2 2,-3 0,-3"],
  [3, [4, (3 << 3) | 4, (2 << 3) | 5, (4 << 3) | 6, (1 << 3) | 7], "0,0 3,3 1,5 -3,1 -2,0"],
  [4, [2, g(7, -1), (5 << 4) | (1 << 1)], "0,0 7,-1 7,4"],
  [5, [3, g(4, 0), g(-1, 2), g(-5, 0)], "0,0 4,0 7,2 5,4"],
])("point list type %d", (type, fields, expected) => {
  expect(shapes(polygon([type, fields]))).toEqual([["polygon", ...numbers(expected)]]);
});

test.each([
  [23, 0x00, [s(2), s(-3)], "0,0 2,10 17,10 20,0"],
  [23, 0x00, [s(-2), s(3)], "2,0 0,10 20,10 17,0"],
  [23, 0x80, [s(2), s(-3)], "0,2 0,7 20,10 20,0"],
  [24, 0x80, [s(-2)], "0,0 0,10 20,10 20,2"],
  [25, 0x80, [s(3)], "0,0 0,10 20,7 20,0"],
])("TRAPEZOID record %d with flag %d", (type, vertical, deltas, expected) => {
  expect(corners(shapes([type, vertical | 0x63, 1, 0, 20, 10, deltas])[0])).toEqual(new Set(expected.split(" ")));
});

test.each(
  `w9 h2 0,0 0,2 7,2 9,0; w9 h2 0,0 0,2 9,2 7,0; w9 h2 0,0 2,2 9,2 9,0; w9 h2 2,0 0,2 9,2 9,0; w9 h2 0,0 2,2 7,2 9,0;
  w9 h2 2,0 0,2 9,2 7,0; w9 h2 0,0 2,2 9,2 7,0; w9 h2 2,0 0,2 7,2 9,0; w2 h9 0,0 0,9 2,7 2,0; w2 h9 0,0 0,7 2,9 2,0;
  w2 h9 0,0 0,9 2,9 2,2; w2 h9 0,2 0,9 2,9 2,0; w2 h9 0,0 0,9 2,7 2,2; w2 h9 0,2 0,7 2,9 2,0; w2 h9 0,0 0,7 2,9 2,2;
  w2 h9 0,2 0,9 2,7 2,0; w3 0,0 0,3 3,0; w3 0,0 0,3 3,3; w3 0,0 3,3 3,0; w3 0,3 3,3 3,0; h3 0,0 3,3 6,0;
  h3 0,3 6,3 3,0; w3 0,0 0,6 3,3; w3 3,0 0,3 3,6; w9 h2 0,0 0,2 9,2 9,0; w3 0,0 0,3 3,3 3,0`
    .split(/;\s+/)
    .map((form, type) => [type, form]),
)("CTRAPEZOID type %d is %s", (type, form) => {
  const flags = 0x83 | (form.includes("w") ? 0x40 : 0) | (form.includes("h") ? 0x20 : 0);
  const sizes = form.match(/(?<=[wh])\d/g).map(Number);
  expect(corners(shapes([26, flags, 1, 0, type, sizes])[0])).toEqual(new Set(form.match(/\d,\d/g)));
});

test("paths, squares and circles take what they leave out from the record before", () => {
  const wire = [22, 0xfb, 1, 0, 5, 0x0b, s(-2), [0, 2, s(50), s(40)], s(100), s(0)];
  expect(shapes(wire, 16, [22, 0x90, 0x04, s(1)], [20, 0xc8, 4, s(-1)], [20, 0], 15, [27, 0x30, 9, s(7)])).toEqual([
    ["path", 10, 5, -2, 100, 0, 150, 0, 150, 40],
    ["path", 10, 0, -2, 101, 0, 151, 0, 151, 40],
    ["rect", 101, -1, 105, 3],
    ["rect", 101, -1, 105, 3],
    ["circle", 7, -1, 9],
  ]);
});

test("placements", () => {
  const placed = [[17, 0xb7, string("A"), s(5), s(-6)], 16, [18, 0x26, [2, 4], [5, 45, 2], s(1)]];
  expect(readLayout(oasis([cell("TOP"), placed, cell("A")])).cells.get("TOP").placements).toMatchObject([
    {cell: "A", x: 5, y: -6, angle: 270, mirror: true, magnification: 1},
    {cell: "A", x: 6, y: -6, angle: -22.5, mirror: false, magnification: 0.25},
  ]);
});

test.each([
  [[0, u(2000)], 0.0005],
  [[2, 4], 4],
  [[4, u(1000), 4], 0.004],
  [[6, 0, 0, 0x7a, 0x44], 0.001],
  [float64(999.9999999999999), 0.001],
])("the unit %j is %d µm", (unit, expected) => expect(readLayout(oasis([], {unit})).unit).toBe(expected));

describe("names", () => {
  const body = [[13, 1], [17, 0xc0, 0], [13, 0], rectangle(0, 0, 5, 5)];
  const inOrder = ["A", "TOP"].map((name) => [3, string(name)]);
  const numbered = [4, string("TOP"), 1, 4, string("A"), 0];

  test.each([
    ["before", [inOrder, body]],
    ["after", [body, inOrder]],
    ["numbered and compressed", [body, cblock(numbered)]],
  ])("a table of cell names %s", (_, records) => {
    const {cellNames, cell} = summarize(readLayout(oasis(records, {offsetsAtEnd: true})));
    expect([cellNames, cell.name, cell.shapes]).toEqual([["TOP", "A"], "TOP", 1]);
  });

  test("layer names cover intervals, and can be chosen", () => {
    const drawn = [1, 5, 9].map((layer) => [20, 0x73, layer, 0, 1, 1, s(layer)]);
    const intervals = {all: [0], low: [1, 5], high: [2, 5], one: [3, 5], some: [4, 2, 9]};
    const table = Object.entries(intervals).map(([name, interval]) => [11, string(name), interval, 0]);
    const layout = readLayout(oasis([cell("TOP"), drawn, table, [12, string("labels"), 0, 0]]));
    expect([...layout.layerNames].map(([name, layers]) => `${name} ${layers}`)).toEqual([
      "all 1/0,5/0,9/0",
      "low 1/0,5/0",
      "high 5/0,9/0",
      "one 5/0",
      "some 5/0,9/0",
    ]);
    expect(viewLayer(layout, {layer: "low"}).bounds).toEqual([0.001, 0, 0.006, 0.001]);
  });
});

test("properties, other names and extensions are skipped", () => {
  const values = [[0, 1], [5, 1, 2], float64(1), [8, u(2n ** 64n - 1n)], [9, 3], [11, string("b")], [14, 0]];
  const names = [5, 6, 7, 8, 9, 10].map((type) => [type, string("name"), type % 2 ? [] : 3]);
  const extensions = [30, 1, string("x"), 31, 1, string("x"), 2];
  const within = [[28, 0xf6, 0, values.length, values], 29, [28, 0x08], 0, [32, 1, string("x")], rectangle(0, 0, 5, 5)];
  expect(shapesIn(readLayout(oasis([names, extensions, cell("TOP"), within])))).toEqual([["rect", 0, 0, 5, 5]]);
});

test("CBLOCKs change nothing, wherever they cut", () => {
  const whole = summarize(readLayout(oasis(sampleRecords())));
  expect(summarize(readLayout(oasis([cblock([]), sampleRecords().map((record) => cblock(record))])))).toEqual(whole);
  expect(summarize(readLayout(oasis(cblock(sampleRecords()))))).toEqual(whole);
});

test.each([
  [1, 0],
  [1, 13],
  [2, 0],
  [2, 13],
])("validation scheme %d from byte %d catches a changed width", (scheme, signFrom) => {
  const bytes = oasis([cell("TOP"), rectangle(0, 0, 77, 5)], {scheme, signFrom});
  expect(shapesIn(readLayout(bytes))).toEqual([["rect", 0, 0, 77, 5]]);
  bytes[bytes.indexOf(77, 13)]++;
  expect(() => readLayout(bytes)).toThrow(/byte \d+.*does not match/);
});

test.each([
  [/leaves out its layer/, [cell("A"), rectangle(0, 0, 1, 1), cell("B"), [20, 0]]],
  [/leaves out its repetition/, [cell("A"), rectangle(0, 0, 1, 1, [0])]],
  [/outside any cell/, [rectangle(0, 0, 1, 1)]],
  [/no CELLNAME/, [13, 4]],
  [/second time/, [cell("A"), cell("A")]],
  [/"A" is defined a second time/, [cell("A"), [13, 0], [3, string("A")]]],
  [/53 bits/, [cell("A"), rectangle(0, 0, 2n ** 60n, 1)]],
  [/unknown type 26/, [cell("A"), [26, 0xe3, 1, 0, 26, 1, 1]]],
  [/type 35/, [35]],
  [/CBLOCK holds another/, cblock(cblock([0]))],
  [/does not decompress to the 9 bytes/, cblock([0, 0], 9)],
  [/past the end of the CBLOCK/, cblock([14, 5, 65])],
])("refuses with %s and a byte offset", (message, records) => {
  expect(() => readLayout(oasis(records))).toThrow(message);
  expect(() => readLayout(oasis(records))).toThrow(/byte \d+/);
});
