import {gzipSync} from "node:zlib";
import {describe, expect, test} from "vitest";
import {readLayout} from "../../src/lib/layout/read.js";
import {summarize} from "../../src/lib/layout/summary.js";
import {viewLayer} from "../../src/lib/layout/view.js";
import {shapesIn} from "./contents.js";
import {
  boundary,
  cell,
  element,
  integers,
  library,
  onLayer,
  path,
  reference,
  sampleGds,
  square,
  text,
  words,
  xy,
} from "./gds-file.js";

const top = (...elements) => readLayout(library([cell("TOP", ...elements)]));

describe("elements", () => {
  test("boundaries, boxes and outlines over several XY records", () => {
    const box = element(0x2d, words(0x0d, 1), words(0x2e, 0), xy([5, 6, 5, 9, -7, 9, -7, 6, 5, 6]));
    const split = element(0x08, onLayer(1), xy([0, 0, 8, 1]), xy([3, 9, 0, 0]));
    expect(shapesIn(top(square(), box, split))).toEqual([
      ["rect", 0, 0, 10, 10],
      ["rect", -7, 6, 5, 9],
      ["polygon", 0, 0, 8, 1, 3, 9],
    ]);
  });

  test("an element that begins like an earlier one keeps what it says after its points", () => {
    const wire = (points, ...rest) => element(0x09, onLayer(1), integers(0x0f, [4]), xy(points), rest);
    const property = [words(0x2b, 1), text(0x2c, "net")];
    const layout = top(
      wire([0, 0, 1, 0], integers(0x0f, [6])),
      wire([0, 0, 2, 0]),
      wire([0, 0, 3, 0], ...property),
      wire([0, 0, 4, 0], ...property, integers(0x0f, [8])),
      wire([0, 0, 5, 0], xy([5, 5])),
      wire([0, 0, 6, 0]),
    );
    expect(shapesIn(layout).map(([, width, , , ...points]) => [width, ...points])).toEqual([
      [6, 0, 0, 1, 0],
      [4, 0, 0, 2, 0],
      [4, 0, 0, 3, 0],
      [8, 0, 0, 4, 0],
      [4, 0, 0, 5, 0, 5, 5],
      [4, 0, 0, 6, 0],
    ]);
  });

  test("thousands of different heads, each met twice, are all told apart", () => {
    const widths = Array.from({length: 20_000}, (_, i) => 1 + (i % 10_000));
    const wires = Buffer.concat(widths.map((width, i) => path([0, i, 9, i], width, 0)));
    expect(shapesIn(top(wires))).toEqual(widths.map((width, i) => ["path", width, 0, 0, 0, i, 9, i]));
  });

  test("like arrays each have their own steps, and like faults are each counted", () => {
    const arrays = [30, 60].map((end) => reference("LEAF", [0, 0, end, 0, 0, 10], {counts: [3, 1]}));
    const warnings = [];
    const wires = [1, 2, 3].map((length) => path([0, 0, length, 0], -4, 0));
    const file = library([cell("LEAF", square()), cell("TOP", ...arrays, ...wires)]);
    const {placements} = readLayout(file, {onWarning: (text) => warnings.push(text)}).cells.get("TOP");
    expect(placements.map(({repetition}) => repetition.columnStep[0])).toEqual([10, 20]);
    expect(warnings).toEqual([expect.stringMatching(/negative width.* The file has 3, the first/)]);
  });

  test("paths of all four end types", () => {
    const spine = [0, 0, 100, 0];
    expect(shapesIn(top(...[0, 1, 2].map((type) => path(spine, 10, type)), path(spine, 10, 4, [3, -2])))).toEqual([
      ["path", 10, 0, 0, ...spine],
      ["round", 10, 0, 0, ...spine],
      ["path", 10, 5, 5, ...spine],
      ["path", 10, 3, -2, ...spine],
    ]);
  });

  test("references and arrays", () => {
    expect(readLayout(sampleGds()).cells.get("TOP").placements).toMatchObject([
      {cell: "LEAF", x: 100, y: 0, mirror: true, magnification: 2, angle: 30, repetition: undefined},
      {mirror: false, repetition: {columns: 3, rows: 2, columnStep: [100, 10], rowStep: [10, 100]}},
    ]);
  });

  test("texts, nodes and properties draw nothing, and layers above 32767 stay positive", () => {
    const node = element(0x15, words(0x0d, 2), words(0x2a, 0), xy([0, 0, 5, 5, 0, 5]));
    const label = element(0x0c, words(0x0d, 3), words(0x16, 0), xy([1, 1]), text(0x19, "x"));
    const noted = element(0x08, onLayer(40000, 65535), xy([0, 0, 1, 0, 0, 1]), words(0x2b, 1), text(0x2c, "note"));
    expect([...top(node, label, noted).cells.get("TOP").layers.keys()]).toEqual(["40000/65535"]);
  });

  test.each([
    [1e-9, 0.001],
    [5e-9, 0.005],
    [2.5e-10, 0.00025],
  ])("a unit of %d m is %d µm", (metres, unit) => expect(readLayout(library([], metres)).unit).toBe(unit));
});

describe("wrappings", () => {
  const plain = sampleGds();
  const zeros = Buffer.alloc(512);

  test.each([
    ["tape padding", Buffer.concat([plain, zeros])],
    ["gzip", gzipSync(plain)],
    ["gzip twice", gzipSync(gzipSync(plain))],
    ["gzip in two members", Buffer.concat([gzipSync(plain.subarray(0, 99)), gzipSync(plain.subarray(99))])],
    ["padded gzip", Buffer.concat([gzipSync(plain), zeros])],
    ["a view into a larger buffer", Buffer.concat([zeros, plain, plain]).subarray(512, 512 + plain.length)],
  ])("%s changes nothing", (_, bytes) => expect(readLayout(bytes)).toEqual(readLayout(plain)));

  test("a wrong gzip checksum is refused", () => {
    const bytes = gzipSync(plain);
    bytes[bytes.length - 6] ^= 1;
    expect(() => readLayout(bytes)).toThrow(/gzip file is damaged at byte \d+.*data check/);
  });

  test("progress rises to 1", () => {
    const shares = [];
    const many = Array.from({length: 40_000}, (_, i) => square(i + 1));
    readLayout(gzipSync(library([cell("TOP", Buffer.concat(many))])), {onProgress: (share) => shares.push(share)});
    expect(shares.length).toBeGreaterThan(3);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });
});

describe("cells", () => {
  const gap = library([cell("TOP", square(), reference("GONE"))]);

  test("a missing cell is refused, or left out with a warning", () => {
    expect(() => readLayout(gap)).toThrow(/"GONE".*byte \d+.*option `allowMissingCells`/);
    const warnings = [];
    const layout = readLayout(gap, {allowMissingCells: true, onWarning: (warning) => warnings.push(warning)});
    expect(summarize(layout).cell.shapes).toBe(1);
    expect(warnings).toEqual([expect.stringContaining("GONE")]);
  });

  test("a cell may be defined twice only if the two agree", () => {
    expect(shapesIn(readLayout(library([cell("TOP"), cell("TOP", square()), cell("TOP", square())])))).toHaveLength(1);
    expect(() => readLayout(library([cell("A", square()), cell("A", square(5))]))).toThrow(/two different cells/);
  });

  test("names that are not UTF-8 stay distinct", () => {
    expect(readLayout(library([cell("\xe9", square()), cell("\xe8", square(5))])).cells.size).toBe(2);
  });

  test("of several top cells, the one that places the most is named first", () => {
    const layout = readLayout(library([cell("SPARE", square()), cell("A", square()), cell("CHIP", reference("A"))]));
    expect(() => viewLayer(layout, {layer: "1/0"})).toThrow(/2 top cells: "CHIP", "SPARE".*option `cell`/);
  });

  test("an absolute width is refused only where it makes a difference", () => {
    const view = (magnification) => {
      const cells = [cell("A", path([0, 0, 100, 0], -10, 0)), cell("TOP", reference("A", [0, 0], {magnification}))];
      return viewLayer(readLayout(library(cells)), {layer: "1/0"});
    };
    expect(view(1).bounds).toEqual([0, -0.005, 0.1, 0.005]);
    expect(() => view(2)).toThrow(/absolute/);
  });
});

test.each([
  [/cycle of "A", "B" that closes at byte \d+/, library([cell("A", reference("B")), cell("B", reference("A"))])],
  [/byte \d+.*2 points, not 3. Correct it/, library([cell("A", reference("A", [0, 0, 0, 0], {counts: [1, 2]}))])],
  [/byte \d+.*magnification 0/, library([cell("A", reference("A", [0, 0], {magnification: 0}))])],
  [/byte \d+.*part of a point/, library([cell("A", element(0x08, onLayer(1), integers(0x10, [1, 2, 3])))])],
  [/byte \d+.*outside a cell/, library([boundary([0, 0, 1, 0, 0, 1])])],
  [/second GDSII library/, Buffer.concat([sampleGds(), sampleGds()])],
  [/empty/, Buffer.alloc(0)],
  [/Git LFS pointer.*git lfs pull/, Buffer.from("version https://git-lfs.github.com/spec/v1\n")],
  [/HTML page/, Buffer.from("\n<!DOCTYPE html><html>")],
  [/zip archive/, Buffer.from("PK\x03\x04")],
  [/DXF/, Buffer.from("  0\r\nSECTION\r\n")],
])("refuses with %s", (message, bytes) => expect(() => readLayout(bytes)).toThrow(message));
