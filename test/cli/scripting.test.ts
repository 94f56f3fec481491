// What a script needs: pipes, facts, lists of windows, doses, and a print as GDSII.
import {spawnSync} from "node:child_process";
import {readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {inflateSync} from "node:zlib";
import Npy from "npyjs";
import {describe, expect, test, vi} from "vitest";
import {printCommand} from "../../src/cli/print.js";
import {render as renderShapes, shapesOf} from "../../src/lib/index.js";
import {keyholed} from "../../src/lib/layout/export/keyholes.js";
import {readLayout} from "../../src/lib/layout/read.js";
import {parseWindowList} from "../../src/lib/layout/window-list.js";
import {shapesIn} from "../layout/contents.js";
import {areaOf, coverageOf} from "../layout/drawn.js";
import {BUILT, render, scratch, writeShapes} from "../output/helpers.js";
import {openTiff, read} from "../output/readers.js";

const folder = scratch();
const SHAPES = [{rect: [0.25, 1, 2, 1.5]}, {circle: [3, 3], radius: 1.2}];
const input = writeShapes(folder(), SHAPES);

async function rendered(file, flags, name = "a.npy") {
  const out = join(folder(), name);
  await render(file, out, flags);
  return {out, ...(await read(out))};
}

test("a layout comes from standard input, and the picture goes to standard output with its facts on stderr", async () => {
  const words = [BUILT, ..."render - --pixel 100nm --out - --format png --json".split(" ")];
  const {stdout, stderr} = spawnSync(process.execPath, words, {input: JSON.stringify(SHAPES)});
  expect(stdout).toEqual(readFileSync((await rendered(input, "--pixel 100nm", "a.png")).out));
  expect(JSON.parse(`${stderr}`.trim().split("\n").at(-1))).toMatchObject({
    ...{shape: [32, 40], origin: [0.2, 1], window: [0.2, 1, 4.2, 4.2]},
    ...{pixel: 0.1, dtype: "|u1", top: 255, layer: "1/0"},
  });
});

describe("a list of windows", () => {
  const windowsIn = (text) => parseWindowList(Buffer.from(text), "list.csv").map(({window}) => window);

  test.each([
    "0,0.5,1.5,2\n-1,0,3,4",
    "\ufeffx0,y0,x1,y1\r\n0,0.5,1.5,2\r\n,,,\r\n-1,0,3,4\r\n\r\n",
    "sep=;\r0;0,5;1,5;2\r-1;0;3;4",
    'Clips of the chip\n\nName;X_min;X_max;Y_min;Y_max\n"a; b";0;1,5;0,5;2\n#2;-1;3;0;4',
    'x1,y1,x2,y2\n0,"0,5","1,5",2\n−1,0,3,4',
    "# x0 y0 x1 y1\n0.0e+00  5.0e-01 1.5 2\n -1 0 3 4 \n",
    "x0 (nm)\ty0 (nm)\tx1 [µm]\ty1_mm\n0\t500\t1.5\t0.002\n-1um\t0\t3\t0.004",
  ])("is read from %j", (text) => {
    expect(windowsIn(text)).toEqual([
      [0, 0.5, 1.5, 2],
      [-1, 0, 3, 4],
    ]);
  });

  test.each([
    ["x,y,width,height\n0,0,1,1", /row 1.*headings x0/],
    ["0,0,1,1\n0,0,1", /row 2/],
    ["x0,y0,x1,y1\n0,0,1,1\n0,,1,1", /row 3/],
    ["x0,y0,x1,y1\n0,0,1,5,2,5", /row 2.*more cells/],
    ['0,0,"1,500",2', /row 1.*thousands/],
    ["0;0;1.500;2,5", /row 1.*thousands/],
    ["x0,y0,x1,y1\n", /lists no windows/],
  ])("%j is refused", (text, cause) => expect(() => windowsIn(text)).toThrow(cause));

  test.each(["--float", "--method trap-mask --mirror x --invert", "--bias 20nm --bits 16"])(
    "gives the clips that single windows give, with %s",
    async (flags) => {
      const windows = ["0,0,3.2,1.6", "50,50,53.2,51.6", "2.013,2.5,5.213,4.1"];
      const [list, out] = [join(folder(), "list.csv"), join(folder(), "clips.npy")];
      writeFileSync(list, windows.join("\n"));
      await render(input, out, `--pixel 100nm --windows ${list} ${flags}`);
      const {shape, data} = await new Npy().load(new Uint8Array(readFileSync(out)).buffer);
      expect(shape).toEqual([3, 16, 32]);
      for (const [i, window] of windows.entries()) {
        const {values} = await rendered(input, `--pixel 100nm --window ${window} ${flags}`);
        expect(data.slice(512 * i, 512 * (i + 1))).toEqual(values);
      }
    },
  );

  test("of two sizes is refused", async () => {
    const list = join(folder(), "list.csv");
    writeFileSync(list, "0,0,1,1\n0,0,1.0001,1\n0,0,2,1");
    await expect(rendered(input, `--pixel 100nm --windows ${list}`)).rejects.toThrow(/row 3.*20 × 10/);
  });
});

describe("doses", () => {
  // In the first pixel the two overlap on a quarter of it. In the second they lie apart.
  const doses = writeShapes(folder(), [
    {rect: [0, 0, 0.5, 1], layer: "1/1500"},
    {rect: [0, 0, 1, 0.5], layer: "1/500"},
    {rect: [1, 0, 1.5, 1], layer: "1/1500"},
    {rect: [1.5, 0, 2, 1], layer: "1/500"},
    {rect: [2, 0, 3, 1], layer: "1/1500"},
    {rect: [2, 0, 3, 1], layer: "2/0"},
  ]);

  test.each([
    ["--dose raith --layer 1 --float", [1, 1, 1.5]],
    ["--dose raith --layer 1 --float --dose-overlap max", [0.875, 1, 1.5]],
    ["--dose raith --layer 1 --float --dose-overlap max --mirror x", [1.5, 1, 0.875]],
    ["--dose raith --layer 1 --levels 7", [4, 4, 6]],
    ["--dose 1=0.5 --dose 2/0=2 --float", [0.375, 0.5, 2.5]],
    ["--dose 1/1500-2/0=1,1/500=1,2=0.25 --dose-overlap max --full-dose 2", [24, 32, 8]],
  ])("%s", async (flags, expected) => {
    expect([...(await rendered(doses, `--pixel 1um ${flags}`)).values]).toEqual(expected);
  });

  test.each([
    ["--dose 1=1,2=1", /passes 1.*at 2.5,0.5 µm.*reaches 2.*--full-dose/],
    ["--dose 1=1,1/500=2", /two weights/],
    ["--dose 3/0=1", /no shapes on layer 3\/0/],
    ["--dose raith", /--layer its number/],
    ["--dose 1=1 --method clip", /method exact/],
    ["--dose 1=1 --invert", /--invert/],
  ])("%s is refused", (flags, cause) => expect(rendered(doses, `--pixel 1um ${flags}`)).rejects.toThrow(cause));

  test("a job does not resume with another rule", async () => {
    const {out} = await rendered(doses, "--pixel 1um --dose 1=1 --float", "a.zarr");
    await expect(render(doses, out, "--pixel 1um --dose 1=1 --float --dose-overlap max")).rejects.toThrow(
      /--dose-overlap was/,
    );
  });

  test("of two --layer flags the last counts, with a warning", async () => {
    const said = vi.spyOn(console, "error").mockImplementation(() => {});
    expect((await rendered(doses, "--pixel 1um --layer 1/500 --layer 2/0")).width).toBe(1);
    expect(said.mock.calls).toEqual([[expect.stringContaining('"1/500 + 2/0"')]]);
    said.mockRestore();
  });
});

test("a TIFF in strips has the pixels of a tiled one, and no byte past its last row", async () => {
  const flags = "--pixel 1nm --window 0,-1,2.1,1.3";
  const [tiled, stripped] = [
    await rendered(input, flags, "a.tif"),
    await rendered(input, `${flags} --strips`, "a.tif"),
  ];
  expect(Buffer.from(stripped.values).equals(Buffer.from(tiled.values))).toBe(true);
  const image = await (await openTiff(stripped.out)).getImage();
  expect([image.isTiled, image.getTileHeight()]).toEqual([false, 1024]);
  const [offsets, lengths] = await Promise.all(
    ["StripOffsets", "StripByteCounts"].map((tag) => image.getFileDirectory().loadValue(tag)),
  );
  const sizes = [...offsets].map(
    (at, i) => inflateSync(readFileSync(stripped.out).subarray(at, at + lengths[i])).length / 2100,
  );
  expect(sizes).toEqual([1024, 1024, 252]);
});

test("Zarr states its pixel size and place as OME does", async () => {
  const {out} = await rendered(input, "--pixel 100nm", "a.zarr");
  expect(
    JSON.parse(readFileSync(join(out, ".zattrs"), "utf8")).multiscales[0].datasets[0].coordinateTransformations,
  ).toEqual([
    {type: "scale", scale: [0.1, 0.1]},
    {type: "translation", translation: [-4.15, 0.25]},
  ]);
});

describe("print", () => {
  const box = (x0, y0, x1, y1) => [
    [x0, y0],
    [x1, y0],
    [x1, y1],
    [x0, y1],
  ];
  const frame = writeShapes(folder(), [
    {polygon: box(1, 1, 8, 6), holes: [box(2, 2, 3, 5), box(4, 2, 7, 5)]},
    {rect: [5, 3, 6, 4]},
  ]);
  async function printed(source, flags) {
    const out = join(folder(), "print.gds");
    vi.spyOn(console, "log").mockImplementationOnce(() => {});
    await printCommand().parseAsync([source, "--quiet", "--out", out, ...`--pixel 100nm ${flags}`.trim().split(" ")], {
      from: "user",
    });
    return readLayout(readFileSync(out));
  }

  test("writes its contours as GDSII, with their holes", async () => {
    const layout = await printed(frame, "");
    expect(shapesIn(layout)).toHaveLength(2);
    expect(areaOf(layout, "1/0")).toBeCloseTo(24, 0);
    expect([...coverageOf(layout, "1/0", 0.2, [1.4, 3.4, 7.6, 3.6])].filter((_, i) => i % 5 === 0)).toEqual([
      1, 0, 1, 0, 1, 0, 1,
    ]);
  });

  test.each(["a.npy", "a.png", "a.tif"])("takes %s as its mask, and prints it as it does the layout", async (name) => {
    const {out} = await rendered(frame, "--pixel 100nm --window 0,0,9,7", name);
    expect(areaOf(await printed(out, ""), "1/0")).toBeCloseTo(
      areaOf(await printed(frame, "--window 0,0,9,7"), "1/0"),
      4,
    );
  });

  test("keyholes fill what their contours do", () => {
    const hole = (...corners) =>
      box(...corners)
        .reverse()
        .flat();
    const contours = [
      hole(5, 1, 7, 7),
      box(0, 0, 8, 8).flat(),
      hole(1, 1, 2, 3),
      hole(3, 2, 4, 7),
      hole(1, 5, 2, 7),
      box(5.5, 2, 6.5, 3).flat(),
    ];
    const polygons = keyholed(contours);
    expect(polygons).toHaveLength(2);
    expect(renderShapes(shapesOf(8, 8, {polygons}))).toEqual(renderShapes(shapesOf(8, 8, {contours})));
  });
});
