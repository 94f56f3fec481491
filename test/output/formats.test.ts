import {closeSync, openSync, readdirSync, readFileSync, statSync, writeFileSync, writeSync} from "node:fs";
import {join} from "node:path";
import {deflateSync} from "node:zlib";
import {decode} from "fast-png";
import {fromFile} from "geotiff";
import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {encodeNpy} from "../../src/lib/output/npy.js";
import {tiffEnds} from "../../src/lib/output/tiff.js";
import {render, scratch, writeShapes} from "./helpers.js";
import {firstDifference, openTiff, openZarr, read} from "./readers.js";

const folder = scratch();

/** Disjoint rectangles on sixteenths of a 1 µm pixel, and their coverage in closed form. The top right stays empty. */
function scene(width, height, isDrawnAt = (_left) => true) {
  const random = seededRandom(6);
  const within = (size) => Math.floor(random() * 16 * size) / 16;
  const coverage = new Float32Array(width * height);
  const shapes = [];
  for (let bottom = 0; bottom < height; bottom += 23) {
    for (let left = 0; left < (bottom < 40 ? width : 300); left += 19) {
      if (!isDrawnAt(left)) continue;
      const rect = [left + within(9), bottom + within(9), left + 10 + within(9), bottom + 12 + within(11)];
      const [x0, y0, x1, y1] = rect;
      shapes.push({rect});
      for (let y = Math.floor(y0); y < Math.min(y1, height); y++) {
        for (let x = Math.floor(x0); x < Math.min(x1, width); x++) {
          const area = (Math.min(x1, x + 1) - Math.max(x0, x)) * (Math.min(y1, y + 1) - Math.max(y0, y));
          coverage[(height - 1 - y) * width + x] += area;
        }
      }
    }
  }
  const input = writeShapes(folder(), shapes);
  const at = (x, y) => (x >= 0 && x < width && y >= 0 && y < height ? coverage[y * width + x] : 0);
  async function write(name, flags = "") {
    const out = join(folder(), name);
    await render(input, out, `--pixel 1um --window 0,0,${width},${height} ${flags}`);
    return out;
  }
  return {width, height, at, write};
}

const level =
  (steps, each = 1) =>
  (coverage) =>
    each * Math.floor(coverage * steps + 0.5);
const same = (coverage) => coverage;
const [tall, wide, small] = [scene(523, 2101), scene(8299, 13), scene(101, 75)];

async function check({width, height, at, write}, name, flags, value) {
  const image = await read(await write(name, flags));
  expect([image.width, image.height]).toEqual([width, height]);
  expect(firstDifference(image, (x, y) => value(at(x, y)))).toBeUndefined();
}

describe.each([
  ["several stamps high", tall],
  ["wider than a block", wide],
])("a window %s", (_, window) => {
  test.each([
    ["a.npy", "", level(64)],
    ["a.npy", "--float", same],
    ["a.png", "", level(255)],
    ["a.png", "--bits 1", level(1, 255)],
    ["a.tif", "", level(255)],
    ["a.bmp", "", level(255)],
    ["a.bmp", "--bits 1", level(1, 255)],
    ["a.zarr", "", level(64)],
  ])("%s %s", (name, flags, value) => check(window, name, flags, value));
});

const farApart = scene(17_000, 260, (left) => left < 100 || left > 16_900);

test.each([
  ["a.npy", "", level(64)],
  ["a.npy", "--float", same],
  ["a.bmp", "--bits 1", level(1, 255)],
])("two groups of shapes far apart in one band: %s %s", (name, flags, value) => check(farApart, name, flags, value));

test.each([
  ["a.npy", "--levels 16", level(15)],
  ["a.npy", "--levels 256", level(255)],
  ["a.npy", "--levels 257", level(256)],
  ["a.npy", "--bits 1", level(1)],
  ["a.npy", "--levels 16 --top 255", level(15, 17)],
  ["a.png", "--bits 16", level(65535)],
  ["a.png", "--bits 4", level(15, 17)],
  ["a.png", "--levels 16", level(15, 17)],
  ["a.png", "--levels 3", (coverage) => [0, 128, 255][level(2)(coverage)]],
  ["a.png", "--top 64", level(64)],
  ["a.tif", "--bits 1 --stamp 32x16", level(1)],
  ["a.tif", "--bits 4", level(15)],
  ["a.tif", "--bits 16 --bigtiff --stamp 48x32", level(65535)],
  ["a.tif", "--bits 1 --bigtiff", level(1)],
  ["a.tif", "--float", same],
  ["a.bmp", "--bits 4", level(15, 17)],
  ["a.zarr", "--float --stamp 37x11", same],
  ["a.zarr", "--levels 1000", level(999)],
])("values of %s %s", (name, flags, value) => check(small, name, flags, value));

test.each([
  ["png", "", level(255)],
  ["png", "--bits 16", level(65535)],
  ["tif", "--bits 1", level(1)],
  ["bmp", "--bits 1", level(1, 255)],
  ["npy", "--float", same],
])("each %s tile %s is the part of the window that the index says", async (format, flags, value) => {
  const out = await small.write("tiles", `--tiles ${format} --stamp 45x31 --margin 3 ${flags}`);
  const index = JSON.parse(readFileSync(join(out, "index.json"), "utf8"));
  expect(index).toMatchObject({version: 1, pixel: 1, window: [0, 0, 101, 75], rows: 3, columns: 3, margin: 3});
  expect(index.stamps).toHaveLength(9);
  expect(readdirSync(out)).toHaveLength(11);
  for (const {file, row, column, x, y, box} of index.stamps) {
    expect([x, y]).toEqual([45 * column - 3, 31 * row - 3]);
    expect(box).toEqual([x, 75 - y - 37, x + 51, 75 - y]);
    const image = await read(join(out, file));
    expect([image.width, image.height]).toEqual([51, 37]);
    expect(firstDifference(image, (i, j) => value(small.at(x + i, y + j)))).toBeUndefined();
  }
});

describe("a mask that is nearly all one tone", () => {
  const input = writeShapes(folder(), [{rect: [70, 3, 71, 4]}]);
  const write = async (name, flags) => {
    const out = join(folder(), name);
    await render(input, out, flags);
    return out;
  };

  test.each([
    ["a.npy", 64, 8200, 9],
    ["a.bmp", 255, 8200, 9],
    ["a.png", 255, 80, 6200],
    ["a.tif", 255, 100, 70],
    ["a.zarr", 64, 100, 70],
  ])("%s, in both tones", async (name, top, width, height) => {
    for (const invert of [false, true]) {
      const flags = `--pixel 1um --window 0,0,${width},${height}${width === 100 ? " --stamp 16" : ""}`;
      const image = await read(await write(name, invert ? `${flags} --invert` : flags));
      expect(firstDifference(image, (x, y) => ((x === 70 && y === height - 4) !== invert ? top : 0))).toBeUndefined();
    }
  });

  test("empty tile files are whole pictures", async () => {
    const out = await write("t", "--pixel 1um --window 0,0,80,8 --tiles bmp --stamp 40x8");
    expect(await read(join(out, "r000_c000.bmp"))).toEqual({width: 40, height: 8, values: new Uint8Array(320)});
  });

  test.each(["", "--invert"])("50 mm at 0.5 µm is a small 1-bit TIFF %s", async (flags) => {
    const out = await write("a.tif", `--pixel 0.5um --window 0,0,50mm,50mm --bits 1 ${flags}`);
    expect(statSync(out).size).toBeLessThan(200_000);
    const image = await (await openTiff(out)).getImage();
    expect([image.getWidth(), image.getHeight()]).toEqual([100_000, 100_000]);
    const [values] = await image.readRasters({window: [139, 99_993, 143, 99_994]});
    expect([...values]).toEqual(flags ? [1, 0, 0, 1] : [0, 1, 1, 0]);
  });

  test("Zarr has one chunk a stamp, and stores no empty one", async () => {
    const out = await write("a.zarr", "--pixel 1um --window 0,0,10240,20480");
    const {chunks, attrs} = await openZarr(out);
    expect(chunks).toEqual([2048, 512]);
    expect(attrs).toMatchObject({pixel: 1, window: [0, 0, 10240, 20480], levels: 65, top: 64});
    expect(readdirSync(out, {recursive: true}).filter((name) => name.includes("/"))).toEqual(["9/0"]);
  });

  test("the pixel size is recorded", async () => {
    const flags = "--pixel 0.378um --window 68,0,72,5";
    for (const big of [false, true]) {
      const tiff = await openTiff(await write("a.tif", big ? `${flags} --bigtiff` : flags));
      const image = await tiff.getImage();
      const tags = ["XResolution", "YResolution", "ResolutionUnit", "Compression"];
      const [x, y, unit, compression] = await Promise.all(tags.map((tag) => image.fileDirectory.loadValue(tag)));
      // 1 cm / 0.378 µm, in lowest terms.
      expect([...x, ...y, unit, compression]).toEqual([5_000_000, 189, 5_000_000, 189, 3, 8]);
      expect([tiff.bigTiff, image.isTiled]).toEqual([big, true]);
    }
    expect(decode(readFileSync(await write("a.png", flags))).resolution).toEqual({x: 2645503, y: 2645503, unit: 1});
    expect(readFileSync(await write("a.bmp", flags)).readInt32LE(38)).toBe(2645503);
  });
});

test("a TIFF that passes 4 GiB becomes a BigTIFF by itself", async () => {
  const values = Uint8Array.from({length: 256}, (_, i) => i);
  const tile = deflateSync(values);
  const offset = 2 ** 32 + 1;
  const image = {width: 16, height: 16, bits: 8, pixel: 1, description: "", tile: [16, 16]};
  const {header, directory} = tiffEnds({...image, offsets: [offset], lengths: [tile.length]}, offset + tile.length);
  const path = join(folder(), "sparse.tif");
  const fd = openSync(path, "w");
  writeSync(fd, header);
  writeSync(fd, Buffer.concat([tile, directory]), {position: offset});
  closeSync(fd);
  const tiff = await fromFile(path);
  const [back] = await (await tiff.getImage()).readRasters();
  await tiff.close();
  expect([tiff.bigTiff, back]).toEqual([true, values]);
});

test("encodeNpy writes a map that is a view of a larger array", async () => {
  const map = {width: 3, height: 2, values: Float32Array.of(9, 0, 0.25, 0.5, 1, 0.75, 0, 9).subarray(1, 7)};
  const path = join(folder(), "a.npy");
  writeFileSync(path, encodeNpy(map));
  expect(await read(path)).toEqual(map);
});
