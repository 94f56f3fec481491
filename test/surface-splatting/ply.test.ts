import {describe, expect, test} from "vitest";
import {InputError} from "../../src/lib/base/errors.js";
import {seededRandom} from "../../src/lib/base/random.js";
import {FLOAT64, normalized} from "../../src/lib/chapters/surface-splatting/arithmetic.js";
import {splatCount, splatOf} from "../../src/lib/chapters/surface-splatting/cloud.js";
import {toSplats} from "../../src/lib/chapters/surface-splatting/estimate.js";
import {neighbourFinder} from "../../src/lib/chapters/surface-splatting/neighbours.js";
import {readPly} from "../../src/lib/chapters/surface-splatting/ply.js";
import {checkSize} from "../../src/lib/chapters/surface-splatting/ply-header.js";
import {DEFAULTS} from "../../src/lib/chapters/surface-splatting/project.js";
import {renderSplats} from "../../src/lib/chapters/surface-splatting/render.js";
import {orbit, UP_AXES} from "../../src/lib/chapters/surface-splatting/view.js";
import {plyFile, spherePoints, XYZ} from "./scenes.js";

const FULL = [
  ...["int x", "double y", "float z", "float quality", "float nx", "float ny", "float nz"],
  ...["uchar red", "uchar green", "uchar blue", "float radius"],
];
const ROWS = [
  [10, 5_000_000.001, -0.5, 9, 0, 0, 1, 255, 51, 0, 0.25],
  [-4, 2, 1.5, 9, 0, -1, 0, 0, 102, 255, 2],
];
const POINTS = [
  {position: [10, 5_000_000.001, -0.5], normal: [0, 0, 1], colour: [1, 0.2, 0], radius: 0.25},
  {position: [-4, 2, 1.5], normal: [0, -1, 0], colour: [0, 0.4, 1], radius: 2},
];
const TEXT = plyFile(FULL, ROWS).toString();
const BINARY = plyFile(FULL, ROWS, {format: "binary_little_endian"});
const open = (file, most = undefined) => toSplats(readPly(Buffer.from(file), most));
const splatsOf = ({cloud}) => Array.from({length: splatCount(cloud)}, (_, i) => splatOf(cloud, i));

describe("reading", () => {
  test.each(["ascii", "binary_little_endian", "binary_big_endian"])("%s, with any line ending", (format) => {
    for (const newline of ["\n", "\r\n", "\r"]) {
      const file = plyFile(FULL, ROWS, {format, newline, comment: "by Zoë, up to end_header"});
      expect(readPly(file)).toEqual({points: POINTS, total: 2});
    }
  });

  test.each([
    ["a byte order mark", `\ufeff${TEXT}`],
    ["blank lines, tabs and trailing spaces", `\n${TEXT.replaceAll(" ", "\t").replaceAll("\n", " \n\n")}`],
    ["no last line break", TEXT.trim()],
    ["no-break spaces", TEXT.replaceAll(" ", "\u00a0")],
    ["capitals", TEXT.toUpperCase()],
    ["exponents", TEXT.replace("255 51", "2.55e2 +51.0")],
    ["other names", TEXT.replace(/ n([xyz])/g, " normal_$1").replace(/ (red|green|blue)/g, " diffuse_$1")],
    ["faces", `${TEXT.replace("end_h", "element face 1\nproperty list uchar int vertex_indices\nend_h")}3 0 1 1\n`],
    [
      "a camera first",
      TEXT.replace("element", "element camera 1\nproperty float x\nelement").replace("der\n", "der\n7\n"),
    ],
  ])("text with %s", (_, text) => expect(readPly(Buffer.from(text)).points).toEqual(POINTS));

  test.each(["ascii", "binary_big_endian"])("%s with a list in each point", (format) => {
    const file = plyFile(["ushort n", "int a", "int b", ...XYZ], [[2, 7, 8, 1, 2, 3]], {format}).toString("latin1");
    const listed = file.replace(/ushort n.*int b/s, "list ushort int views");
    expect(readPly(Buffer.from(listed, "latin1")).points[0].position).toEqual([1, 2, 3]);
  });

  test.each([
    ["float", 1],
    ["float", 255],
    ["ushort", 65_535],
  ])("%s colours up to %i", (type, white) => {
    const file = plyFile([...XYZ, `${type} r`, `${type} g`, `${type} b`], [[0, 0, 0, white, white / 5, 0]]);
    expect(readPly(file).points[0].colour).toEqual([1, 0.2, 0]);
  });
});

test.each([
  ["", /not a PLY file/],
  ["solid cube\n", /not a PLY file/],
  [Buffer.from(`\ufeff${TEXT}`, "utf16le"), /UTF-8/],
  [TEXT.slice(0, 80), /no line "end_header"/],
  [TEXT.replace("ascii", "binary"), /line 2: the format must be one of/],
  [TEXT.replace(/format.*\n/, ""), /names no format/],
  [TEXT.replace("vertex 2", "vertex -2"), /line 4: an element needs a name and a count/],
  [TEXT.replace("vertex 2", "point 2"), /has no points/],
  [TEXT.replace("double y", "real y"), /line 6: "real" is not a PLY type/],
  [TEXT.replace("double y", "double why"), /need the properties x, y and z, and have "x, why/],
  [TEXT.replace("quality", "z"), /two properties called "z"/],
  [TEXT.replace("comment", "#"), /line 3: "# a test" does not belong/],
  [TEXT.replace("vertex 2", "vertex 999999999999"), /ends after 2 of the 999999999999 "vertex" rows/],
  [TEXT.replace("vertex 2", "vertex 1"), /line 18: there are more rows/],
  [TEXT.replace("1.5", "1,5"), /line 18: "1,5" is not a number/],
  [TEXT.replace("1.5 ", ""), /line 18: it has 10 numbers.* has 11/],
  [TEXT.replace("255 51", "0.9 0.2"), /line 17: "red" is "0.9", but the header declares a whole number/],
  [BINARY.subarray(0, -1), /ends after 1 of the 2/],
  [Buffer.concat([BINARY, BINARY.subarray(-39)]), /39 bytes more than its header describes/],
  [plyFile(XYZ, [["nan", 0, 0]]), /None of the file's points has a finite/],
  [plyFile(XYZ, [[1, 2, 3]]), /takes three different points/],
])("bad file %# gets a clear error", (file, message) => {
  expect(() => open(file)).toThrow(InputError);
  expect(() => open(file)).toThrow(message);
});

test("a file past the limit is refused by its size", () => {
  expect(() => checkSize(2.5e9)).toThrow("The file has 2500 MB, and the limit is 2000 MB.");
});

test("a damaged file is refused or gives finite splats", () => {
  const random = seededRandom(4);
  for (let i = 0; i < 1000; i++) {
    const file = Buffer.from(i % 2 ? TEXT : BINARY);
    file[Math.floor(random() * file.length)] = Math.floor(random() * 256);
    let scan = {cloud: [0]};
    try {
      scan = open(file);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
    expect(scan.cloud.every(Number.isFinite)).toBe(true);
  }
});

describe("estimating", () => {
  test("the tree finds the same neighbours as a full search", () => {
    const random = seededRandom(5);
    const points = Array.from({length: 400}, (_, i) => [random(), random() ** 4, i % 2]);
    const find = neighbourFinder(points, 12);
    for (let i = 0; i < 400; i += 7) {
      const distances = points.map((point) => Math.hypot(...point.map((value, k) => value - points[i][k])));
      expect(find(i)).toEqual([...points.keys()].sort((a, b) => distances[a] - distances[b]).slice(1, 13));
    }
  });

  test("a bare sphere at survey coordinates gets radial normals, and no holes even when thinned", () => {
    const rows = spherePoints(3000).map((point) => point.map((value) => 5e6 + value));
    const file = plyFile(["double x", "double y", "double z"], rows);
    for (const most of [3000, 1500]) {
      const scan = open(file, most);
      expect(scan).toMatchObject({total: 3000, sampled: most, estimatedNormals: most, estimatedRadii: most});
      const cosines = splatsOf(scan).map(({centre, u, v}) =>
        FLOAT64.dot(normalized(FLOAT64.cross(u, v)), normalized(centre)),
      );
      expect(Math.min(...cosines.map(Math.abs))).toBeGreaterThan(0.98);
      // The far side is left out, so that it fills no hole.
      const near = scan.cloud.filter((_, i) => scan.cloud[i - (i % 12) + 2] > 0);
      const {values} = renderSplats(near, orbit({width: 64, height: 64, yaw: 0, pitch: 0, zoom: 1.6}), {
        ...DEFAULTS,
        cull: false,
      });
      expect(values.filter((value, i) => i % 4 === 3 && value === 0).length).toBe(0);
    }
  });

  test("given normals and radii are kept, and only the missing are estimated", () => {
    const rows = spherePoints(500).map((point, i) => [...point, ...(i ? point : [0, 0, 0]), i === 1 ? "nan" : 0.1]);
    const scan = open(
      plyFile([...XYZ, "float nx", "float ny", "float nz", "float radius"], [...rows, rows[5], rows[5].with(0, "inf")]),
    );
    expect(scan).toMatchObject({dropped: 2, estimatedNormals: 1, estimatedRadii: 1});
    const {u, v} = splatsOf(scan)[100];
    expect(FLOAT64.dot(normalized(FLOAT64.cross(u, v)), rows[100].slice(0, 3))).toBeCloseTo(1, 6);
    expect(2 * Math.hypot(...u)).toBeCloseTo(0.1, 2);
  });

  test("points on a line, and a stray far away, give finite splats of a sensible size", () => {
    const line = Array.from({length: 300}, (_, i) => [i, 2 * i, 0]);
    const splats = splatsOf(open(plyFile(XYZ, [...line, [1e6, 0, 0]])));
    expect(Math.max(...splats.map(({u}) => Math.hypot(...u)))).toBeLessThan(0.2);
    expect(Math.hypot(...splats[0].centre)).toBeCloseTo(1, 1);
  });
});

describe("the view of a scan", () => {
  const FRONT = {width: 8, height: 8, yaw: 0, pitch: 0};
  const near = (vector) => vector.map((value) => expect.closeTo(value, 6));
  const turned = (camera, vector) =>
    orbit({...FRONT, ...camera}).world.map((row) => FLOAT64.dot(row.slice(0, 3), vector));

  test.each(UP_AXES)("stands %s upright at any yaw, and is no mirror", (up) => {
    const axis = [..."xyz"].map((name) => (up === name ? 1 : up === `-${name}` ? -1 : 0));
    expect(turned({up, yaw: 40}, axis)).toEqual(near([0, 1, 0]));
    const [x, y, z] = orbit({...FRONT, up, yaw: 40, pitch: 25, roll: 70}).world.map((row) => row.slice(0, 3));
    expect(FLOAT64.cross(x, y)).toEqual(near(z));
  });

  test("rolls about the line of sight", () => {
    const [x, y, z] = turned({yaw: 40, pitch: 25}, [1, 2, 3]);
    expect(turned({yaw: 40, pitch: 25, roll: 90}, [1, 2, 3])).toEqual(near([-y, x, z]));
  });
});
