import {describe, expect, test} from "vitest";
import {writeGds} from "../../src/lib/layout/export/gds.js";
import {readLayout} from "../../src/lib/layout/read.js";
import {summarize} from "../../src/lib/layout/summary.js";
import {areaOf, boundsOf, coverageOf, opened, worstDifference} from "./drawn.js";
import {
  arc,
  block,
  box,
  circle,
  corners,
  drawing,
  edgeBoundary,
  entity,
  FLIPPED,
  hatch,
  insert,
  line,
  lines,
  polyline,
  polylineBoundary,
} from "./dxf-file.js";

const {PI, SQRT1_2} = Math;
const layoutOf = async (entities, more = {}) => (await opened(drawing(entities, more))).layout;

/** Curves are chords of up to 0.0007 pixel off, so a few µm of them at 50 nm lose under this many µm². */
const AREA_TOLERANCE = 0.002;

/** Each row is what is drawn, the entities, their area and, if given, their bounds. */
function areas(rows, more = {}) {
  test.each(rows)("%s", async (_, entities, area, bounds = undefined) => {
    const {layout, warnings} = await opened(drawing(entities, more), more);
    expect(Math.abs(areaOf(layout, "MASK") - area)).toBeLessThan(AREA_TOLERANCE);
    if (bounds) expect(boundsOf(layout, "MASK")).toEqual(bounds);
    expect(warnings).toEqual([]);
  });
}

const CIRCLE_POINTS = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
  [1, 0],
];
const spline = (degree, knots, points, weights = []) =>
  entity(
    "SPLINE",
    "MASK",
    70,
    8,
    71,
    degree,
    knots.map((k) => [40, k]),
    weights.map((w) => [41, w]),
    points.map(([x, y]) => [10, x, 20, y]),
  );
const NURBS_CIRCLE = spline(
  2,
  [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4],
  CIRCLE_POINTS,
  CIRCLE_POINTS.map((_, i) => (i % 2 ? SQRT1_2 : 1)),
);
const SQUARE = corners(-1, -1, 1, 1);
const vertex = (x, y, ...more) => entity("VERTEX", "MASK", 10, x, 20, y, more);

describe("entities", () => {
  // biome-ignore format: one case a line
  areas([
    ["a positive bulge runs anticlockwise", [polyline([[0, 0], [2, 0, 42, 1], [2, 2], [0, 2]])], 4 + PI / 2, [0, 0, 3, 2]],
    ["a negative bulge bites in", [polyline([[0, 0], [2, 0, 42, -1], [2, 2], [0, 2]])], 4 - PI / 2, [0, 0, 2, 2]],
    ["a bulge of three quarters, on the closing leg", [polyline([[0, -1], [0, 0], [1, 0, 42, Math.tan((3 * PI) / 8)]])], 0.75 * PI, [-1, -1, 1, 1]],
    ["the old POLYLINE", [entity("POLYLINE", "MASK", 66, 1, 10, 0, 20, 0, 70, 1), vertex(1, 0, 42, 1), vertex(9, 9, 70, 16), vertex(3, 0), 0, "SEQEND"], PI / 2, [1, -1, 3, 0]],
    ["a polyline that ends where it began", [polyline([...SQUARE, SQUARE[0]], {closed: false})], 4],
    ["a wide polyline is mitred", [polyline([[0, 0], [2, 0], [2, 2]], {closed: false, more: [43, 0.5]})], 2, [0, -0.25, 2.25, 2]],
    ["a closed wide polyline is a frame", [polyline(SQUARE, {more: [43, 0.5]})], 4],
    ["a donut", [polyline([[-1, 0, 42, 1], [1, 0, 42, 1]], {more: [43, 0.5]})], PI],
    ["a donut with no hole", [polyline([[-0.5, 0, 42, 1], [0.5, 0, 42, 1]], {more: [43, 1]})], PI],
    ["a taper", [polyline([[0, 0, 40, 1, 41, 0], [3, 0]], {closed: false})], 1.5],
    ["a tapered arc", [polyline([[-1, 0, 40, 0.2, 41, 0.6, 42, -1], [1, 0]], {closed: false})], 0.4 * PI],
    ["an ellipse", [entity("ELLIPSE", "MASK", 10, 0, 20, 0, 11, 0, 21, 2, 40, 0.5, 41, 0, 42, 6.2832)], 2 * PI, [-1, -2, 1, 2]],
    ["half an ellipse, seen from below", [entity("ELLIPSE", "MASK", 10, 1, 20, 0, 11, 2, 21, 0, FLIPPED, 40, 0.5, 41, 0, 42, PI), line([-1, 0], [3, 0])], PI, [-1, -1, 3, 0]],
    ["a rational spline", [NURBS_CIRCLE], PI, [-1, -1, 1, 1]],
    ["a spline whose knots are not clamped", [spline(2, [0, 1, 2, 3, 4, 5, 6, 7, 8], [...SQUARE, SQUARE[0], SQUARE[1]])], 10 / 3],
    ["a SOLID's corners come in the order of a Z", [entity("SOLID", "MASK", 10, 0, 20, 0, 11, 2, 21, 0, 12, 0, 22, 1, 13, 2, 23, 1)], 2],
    ["the extrusion (0, 0, −1) mirrors x", [[circle(3, 1, 1), FLIPPED]], PI, [-4, 0, -2, 2]],
    ["it mirrors an arc, but not a line", [[arc([1, 0], 1, 270, 90), FLIPPED], [line([-1, -1], [-1, 1]), FLIPPED]], PI / 2, [-2, -1, -1, 1]],
  ]);

  test("a spline of fit points passes through them, with a warning", async () => {
    const points = Array.from({length: 24}, (_, i) => [11, Math.cos((i * PI) / 12), 21, Math.sin((i * PI) / 12)]);
    const {layout, warnings} = await opened(drawing([entity("SPLINE", "MASK", 70, 1, 71, 3, points)]));
    expect(areaOf(layout, "MASK")).toBeCloseTo(PI, 3);
    expect(warnings).toEqual([expect.stringMatching(/only fit points/)]);
  });

  test.each([1, 0.05, 0.0001])("a curve is within 0.1 level of the true circle at pixels of %s µm", async (pixel) => {
    const [x, y] = [Math.cos(1), Math.sin(1)];
    const window = [x - 16 * pixel, y - 16 * pixel, x + 16 * pixel, y + 16 * pixel];
    // Three arcs, so that it is not taken for a circle.
    const layout = await layoutOf([arc([0, 0], 1, 0, 100), arc([0, 0], 1, 100, 200), arc([0, 0], 1, 200, 0)]);
    const strips = 4000;
    const truth = Array.from({length: 32 * 32}, (_, i) => {
      const [left, bottom] = [window[0] + (i % 32) * pixel, window[3] - (Math.floor(i / 32) + 1) * pixel];
      let covered = 0;
      for (let k = 0; k < strips; k++) {
        const half = Math.sqrt(Math.max(0, 1 - (left + ((k + 0.5) * pixel) / strips) ** 2));
        covered += Math.max(0, Math.min(half, bottom + pixel) - Math.max(-half, bottom));
      }
      return covered / pixel / strips;
    });
    expect(worstDifference(coverageOf(layout, "MASK", pixel, window), truth)).toBeLessThan(0.1);
  });
});

describe("holes", () => {
  const frame = box(0, 0, 6, 6);
  // biome-ignore format: one case a line
  areas([
    ["an outline inside another is a hole, in any order", [circle(3, 3, 1), frame], 36 - PI],
    ["one inside a hole is an island", [frame, circle(3, 3, 1), box(1, 1, 5, 5)], 20 + PI],
    ["outlines that overlap unite", [frame, box(5, 5, 7, 7)], 39],
    ["an outline drawn twice counts once", [frame, frame, circle(3, 3, 1), circle(3, 3, 1)], 36 - PI],
    ["a copy may start elsewhere and run backwards", [frame, polyline([[6, 6], [6, 0], [0, 0], [0, 6]])], 36],
    ["holes that overlap unite", [frame, box(1, 1, 3, 3), box(2, 1, 4, 3)], 30],
    ["round holes that overlap unite", [frame, circle(2, 3, 1), circle(3, 3, 1)], 36 - (4 * PI) / 3 - Math.sqrt(3) / 2],
    ["a hole may touch its outline", [frame, circle(3, 3, 3)], 36 - 9 * PI],
    ["a hole may share its outline's box", [polyline([[3, 0], [6, 3], [3, 6], [0, 3]]), frame], 18],
    ["an outline in the bay of another is no hole", [polyline([[0, 0], [6, 0], [6, 1], [1, 1], [1, 6], [0, 6]]), circle(3, 3, 1)], 11 + PI],
    ["an outline across a slot is no hole", [polyline([[0, 0], [6, 0], [6, 6], [4, 6], [4, 1], [2, 1], [2, 6], [0, 6]]), box(1, 3, 5, 4)], 28],
    ["a thin ring stays thin", [NURBS_CIRCLE, circle(0, 0, 0.999)], PI * (1 - 0.999 ** 2)],
    ["another layer makes no hole", [frame, circle(3, 3, 1, "OTHER")], 36],
    ["a hatch makes no hole", [frame, hatch([polylineBoundary(corners(1, 1, 2, 2))])], 36],
  ]);
  areas([["the option fills them all", [frame, circle(3, 3, 1)], 36]], {fillOutlines: true});

  test("each of many holes is found, whatever the window", async () => {
    const holes = Array.from({length: 900}, (_, i) =>
      circle(0.15 + 0.19 * (i % 30), 0.15 + 0.19 * Math.floor(i / 30), 0.07),
    );
    const [holed, apart] = [await layoutOf([frame, holes]), await layoutOf(holes)];
    const window = [2.01, 2.02, 3.01, 3.02];
    const inverse = coverageOf(apart, "MASK", 0.05, window).map((value) => 1 - value);
    expect(worstDifference(coverageOf(holed, "MASK", 0.05, window), inverse)).toBeLessThan(0.1);
  });
});

describe("hatches", () => {
  const nested = [corners(0, 0, 6, 6), corners(1, 1, 5, 5), corners(2, 2, 4, 4)].map(polylineBoundary);
  const edgeLine = ([x0, y0], [x1, y1]) => [72, 1, 10, x0, 20, y0, 11, x1, 21, y1];
  const reach = 2 / Math.sqrt(5);
  // biome-ignore format: one case a line
  areas([
    ["islands alternate", [hatch(nested)], 24],
    ["the outer style stops at the first", [hatch(nested, 1)], 20],
    ["the third style ignores them", [hatch(nested, 2)], 36],
    ["boundaries that cross leave out what they share", [hatch([corners(0, 0, 2, 2), corners(1, 1, 3, 3)].map(polylineBoundary))], 6],
    ["a clockwise arc measures its angles clockwise", [hatch([edgeBoundary([72, 2, 10, 0, 20, 0, 40, 1, 50, 0, 51, 90, 73, 0], edgeLine([0, -1], [0, 0]), edgeLine([0, 0], [1, 0]))])], PI / 4, [0, -1, 1, 0]],
    ["an elliptic edge states true angles", [hatch([edgeBoundary([72, 3, 10, 0, 20, 0, 11, 2, 21, 0, 40, 0.5, 50, 0, 51, 45, 73, 1], edgeLine([reach, reach], [0, 0]), edgeLine([0, 0], [2, 0]))])], Math.atan(2)],
    ["a spline edge", [hatch([edgeBoundary([72, 4, 94, 2, 73, 0, 74, 0, 95, 6, 96, 3, [0, 0, 0, 1, 1, 1].map((k) => [40, k]), 10, 0, 20, 0, 10, 1, 20, 3, 10, 2, 20, 0, 97, 0], edgeLine([2, 0], [0, 0]))])], 2, [0, 0, 2, 1.5]],
  ]);
});

describe("loose lines", () => {
  const [a, b, c, d] = corners(0, 0, 2, 2);
  // biome-ignore format: one case a line
  areas([
    ["join in any order and direction", [line(c, b), line(a, d), line(a, b), arc([1, 2], 1, 0, 180)], 4 + PI / 2],
    ["join across a gap of under 10 nm", [line(a, b), line(b, c), line(c, d), line(d, [0, 0.009])], 4],
    ["may be drawn twice", [lines([a, b, c, d]), lines([d, c, b, a])], 4],
    ["make holes", [lines([a, b, c, d]), lines(corners(0.5, 0.5, 1, 1))], 3.75],
    ["may be shorter than the gap that is bridged", lines(Array.from({length: 2000}, (_, i) => [Math.cos((i * PI) / 1000), Math.sin((i * PI) / 1000)])), PI],
  ]);

  test("shapes that share a corner or a side are each filled", async () => {
    const {layout, warnings} = await opened(
      drawing([lines([a, b, c, d]), lines(corners(2, 2, 3, 3)), lines(corners(-1, 0, 0, 2))]),
    );
    expect(areaOf(layout, "MASK")).toBeCloseTo(7, 6);
    expect(warnings).toEqual([expect.stringMatching(/fork.*has 3/)]);
  });

  test("what is left out is counted, with its first place", async () => {
    const gapped = [line([5, 5], [6, 5]), line([6, 5], [6, 6]), line([6, 6], [5, 5.02])];
    const others = [
      entity("TEXT", "NOTE", 10, 1, 20, 2, 1, "A"),
      entity("MTEXT", "NOTE", 10, 3, 20, 4),
      entity("REGION", "MASK"),
      [circle(0, 0, 9), 67, 1],
    ];
    const file = drawing([lines([a, b, c, d]), gapped, line(c, [3, 3]), others]);
    const {layout, warnings} = await opened(file);
    expect(areaOf(layout, "MASK")).toBeCloseTo(4, 6);
    expect(warnings).toEqual([
      expect.stringMatching(/^Text.* 2, the first at \(1, 2\) on layer "NOTE"/),
      expect.stringMatching(/"REGION" is not drawn/),
      expect.stringMatching(/paper space/),
      expect.stringMatching(/^An open outline.*10 nm.* 2, the first at \(5, 5\) on layer "MASK"/),
    ]);
    expect(areaOf((await opened(file, {joinWithin: 0.03})).layout, "MASK")).toBeCloseTo(4.51, 6);
  });
});

describe("blocks", () => {
  const blocks = [
    block("Pad", [1, 1], box(1, 1, 3, 2, "0")),
    block("DOT", [0, 0], circle(0, 0, 0.25, "0")),
    block("PAIR", [0, 0], insert("DOT", [0, 0], [], "0"), insert("DOT", [1, 0], [], "VIA")),
    block("SLANT", [0, 0], insert("PAD", [0, 0], [50, 45], "0")),
    block("FRAME", [0, 0], box(0, 0, 4, 4, "0")),
  ];
  const array = [70, 3, 71, 2, 44, 1, 45, 1];
  // biome-ignore format: one case a line
  areas(
    [
      ["the base point goes to the position, and names ignore case", [insert("PAD", [10, 20])], 2, [10, 20, 12, 21]],
      ["scaled, mirrored and turned", [insert("PAD", [0, 0], [41, -2, 42, 2, 50, 90])], 8, [-2, -4, 0, 0]],
      ["seen from below", [insert("PAD", [1, 0], FLIPPED)], 2, [-3, 0, -1, 1]],
      ["an array's steps turn, but do not scale", [insert("DOT", [0, 0], [41, 2, 42, 2, 50, 90, array])], 1.5 * PI, [-1.5, -0.5, 0.5, 2.5]],
      ["a stretched circle is an ellipse", [insert("DOT", [0, 0], [41, 8, 42, 4])], 2 * PI, [-2, -1, 2, 1]],
      ["a stretch shears what is turned inside", [insert("SLANT", [0, 0], [41, 3])], 6],
      ["layer 0 is inherited through blocks", [insert("PAIR", [0, 0]), insert("PAIR", [5, 5], [], "OTHER")], PI / 16, [-0.25, -0.25, 0.25, 0.25]],
      ["an array inside an outline is holes", [box(0, 0, 4, 4), insert("DOT", [1, 1], array)], 16 - (6 * PI) / 16],
      ["a block inside a block is a hole", [insert("FRAME", [0, 0]), insert("PAIR", [1, 1])], 16 - PI / 16],
      ["blocks that overlap unite", [insert("FRAME", [0, 0]), insert("FRAME", [2, 2]), insert("FRAME", [2, 2])], 28],
    ],
    {blocks},
  );

  test("keep their hierarchy and their arrays", async () => {
    const layout = await layoutOf([insert("PAIR", [0, 0], [70, 30000, 71, 30000, 44, 2, 45, 2])], {blocks});
    const {cell, cellNames} = summarize(layout);
    expect(cellNames).toEqual(["TOP", "PAIR", "DOT", "DOT$2"]);
    expect(cell.layers.map(({name, shapes}) => [name, shapes])).toEqual([
      ["MASK", 9e8],
      ["VIA", 9e8],
    ]);
  });

  test("curves keep their shape under an odd angle, and through GDSII", async () => {
    const bulged = block(
      "B",
      [0, 0],
      polyline([
        [0, 0],
        [2, 0, 42, 1],
        [2, 2],
        [0, 2],
      ]),
      circle(1, 1, 0.5),
    );
    const layout = await layoutOf([insert("B", [0, 0], [50, 33, 41, 0.5, 42, 0.5])], {blocks: [bulged]});
    const exported = readLayout(Buffer.concat([...writeGds(layout)]));
    for (const one of [layout, exported]) expect(areaOf(one, "1/0")).toBeCloseTo(1 + PI / 16, 3);
  });

  test("a missing block and a cycle are refused", async () => {
    await expect(layoutOf([insert("GONE", [0, 0])])).rejects.toThrow(/does not define: "GONE"/);
    const cycle = [block("A", [0, 0], insert("B", [0, 0])), block("B", [0, 0], insert("a", [0, 0]))];
    await expect(layoutOf([insert("A", [0, 0])], {blocks: cycle})).rejects.toThrow(/"A" contains itself/);
  });
});

describe("the file", () => {
  const file = drawing([box(0, 0, 1.5, 2)]);

  test("gives the unit, or else the user must", async () => {
    expect(boundsOf(await layoutOf([box(0, 0, 0.001, 0.002)], {unit: 4}), "MASK")).toEqual([0, 0, 1, 2]);
    const bare = drawing([box(0, 0, 1, 2)], {unit: 0});
    await expect(opened(bare)).rejects.toThrow(/states no unit.*`unit`/);
    expect(boundsOf((await opened(bare, {unit: "mil"})).layout, "MASK")).toEqual([0, 0, 25.4, 50.8]);
    expect((await opened(file, {unit: "mm"})).warnings).toEqual([expect.stringMatching(/states the unit um.*in mm/)]);
  });

  test.each([
    ["CR LF", file.replaceAll("\n", "\r\n")],
    ["CR", file.replaceAll("\n", "\r")],
    ["a byte order mark", `\ufeff${file}`],
    ["padding", `\n  ${file.replaceAll("\n", " \n  ")}`],
    ["comments", `999\nmade by hand\n${file.replace("\n70\n1\n", "\n999\n0\n70\n1\n")}`],
    ["no EOF line", file.replace("0\nEOF\n", "")],
  ])("may have %s", async (_, text) => expect(boundsOf((await opened(text)).layout, "MASK")).toEqual([0, 0, 1.5, 2]));

  test("names layers in its own code page, and never by our numbers", async () => {
    const header = [9, "$ACADVER", 1, "AC1015", 9, "$DWGCODEPAGE", 3, "ANSI_1252"];
    const entities = ["Ätz", "Ötz", "5\\U+00B5m", "7", "Ätz".toUpperCase()].map((layer, i) => circle(i, 0, 0.1, layer));
    const {layout} = await opened(Buffer.from(drawing(entities, {header}), "latin1"));
    expect([...layout.layerNames.keys()]).toEqual(["Ätz", "Ötz", "5µm", "7"]);
    expect(() => boundsOf(layout, "1")).toThrow(/no shapes on layer "1"/);
  });

  test("is refused by its line for a decimal comma, and wherever it is cut short", async () => {
    await expect(opened(file.replace("1.5", "1,5"))).rejects.toThrow(/line 34: "1,5" is not a number/);
    for (let length = file.indexOf("HEADER"); length < file.lastIndexOf("ENDSEC") + 5; length++) {
      await expect(opened(file.slice(0, length)), `${length} bytes`).rejects.toThrow(/truncated/);
    }
  });
});
