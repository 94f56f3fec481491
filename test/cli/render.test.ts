import * as fs from "node:fs";
import {join} from "node:path";
import {describe, expect, test} from "vitest";
import {methods} from "../../src/lib/raster/methods/index.js";
import {boundary, cell, library, path, reference} from "../layout/gds-file.js";
import {digests, render, scratch, writeShapes} from "../output/helpers.js";
import {firstDifference, read} from "../output/readers.js";

const folder = scratch();
const box = {rect: [1.25, 1.5, 7.75, 6]};
const slope = {
  polygon: [
    [600, 1],
    [640.3, 2],
    [610, 7.7],
  ],
};
const input = writeShapes(folder(), [box, slope]);

describe("a refusal names its cause and leaves nothing", () => {
  test.each([
    ["a.jpg", "", /End it in \.npy/],
    ["a.png", "--float", /cannot hold floats/],
    ["a.bmp", "--bits 16", /more than 8 bits/],
    ["a.npy", "--float --levels 16", /cannot go with --levels/],
    ["a.png", "--bits 8 --levels 257", /256 levels/],
    ["a.png", "--levels 65 --top 63", /at least 64/],
    ["a.png", "--levels 1", /from 2 to/],
    ["a.png", "--bits 7", /1, 4, 8 or 16/],
    ["a.png", "--tiles png", /writes a folder/],
    ["a.png", "--bigtiff", /needs a \.tif/],
    ["a.zarr", "--margin 4", /needs --tiles/],
    ["a.tif", "--stamp 1080x1080", /multiples of 16/],
    ["a.tif", "--shard 1/2", /cannot share one file/],
    ["a.zarr", "--shard 0/3", /from 1 to N/],
    ["a.zarr", "--shard 4/3", /from 1 to N/],
    ["a.zarr", "--stamp 0x5", /width and height/],
    ["t", "--tiles png --margin 16000", /16384 pixels a side/],
    ["a.npy", "--window 0,0,300mm,300mm", /too large.*\.npy.*limit is 68,719,476,736/],
    ["a.bmp", "--window 0,0,70mm,70mm", /too large.*BMP/],
    ["a.png", "--window 0,0,1001mm,1", /too large.*side of a PNG/],
    ["a.png", "--window 0,0,300mm,300mm", /too large.*pixels of PNG/],
    ["a.tif", "--window 0,0,50mm,50mm --stamp 16", /too large.*TIFF tiles/],
    ["a.zarr", "--window 0,0,50mm,50mm --stamp 16", /too large.*chunks/],
    ["t", "--tiles png --window 0,0,50mm,50mm --stamp 16", /too large.*files/],
    ["a.zarr", "--window 0,0,9000mm,9000mm", /too large.*pixels/],
    ["none/a.npy", "", /folder does not exist/],
    ["none/a.zarr", "", /folder does not exist/],
    [`${"n".repeat(300)}.npy`, "", /name is too long/],
    ["a.npy", "--method rect", /sloped/],
    ["a.png", "--method rect", /sloped/],
    ["a.tif", "--method rect", /sloped/],
    ["a.zarr", "--method rect", /sloped/],
    ["t", "--tiles png --method rect", /sloped/],
    ["a.zarr", "--method recorded", /--recording/],
  ])("%s %s", async (name, flags, cause) => {
    const place = folder();
    await expect(render(input, join(place, name), `--pixel 1um ${flags}`)).rejects.toThrow(cause);
    expect(fs.readdirSync(place)).toEqual([]);
  });
});

describe("what is already there", () => {
  test("a file survives a failure, and keeps its permissions and links after a success", async () => {
    const place = folder();
    const [real, link] = [join(place, "real.npy"), join(place, "link.npy")];
    fs.writeFileSync(real, "precious", {mode: 0o600});
    fs.symlinkSync(real, link);
    await expect(render(input, link, "--pixel 1um --method rect")).rejects.toThrow(/sloped/);
    expect(fs.readFileSync(real, "utf8")).toBe("precious");
    await render(input, link, "--pixel 1um");
    expect((await read(real)).width).toBe(640);
    expect([fs.statSync(real).mode & 0o777, fs.lstatSync(link).isSymbolicLink()]).toEqual([0o600, true]);
    expect(fs.readdirSync(place)).toEqual(["link.npy", "real.npy"]);
  });

  test("an input is never the output, under any name", async () => {
    const place = folder();
    const [layout, link, recording] = ["layout.npy", "link.png", "r.npy"].map((name) => join(place, name));
    fs.copyFileSync(input, layout);
    fs.symlinkSync(layout, link);
    await render(input, recording, "--pixel 1um");
    const before = digests(place);
    for (const out of [layout, link]) await expect(render(layout, out, "--pixel 1um")).rejects.toThrow(/an input/);
    const replay = render(input, recording, `--pixel 1um --method recorded --recording ${recording}`);
    await expect(replay).rejects.toThrow(/an input/);
    expect(digests(place)).toEqual(before);
  });

  test("a folder of other files, or the wrong kind of thing, is refused", async () => {
    const place = folder();
    fs.mkdirSync(join(place, "a.npy"));
    fs.writeFileSync(join(place, "a.zarr"), "precious");
    const before = digests(place);
    await expect(render(input, place, "--pixel 1um --tiles png")).rejects.toThrow(/not from a Micropixel job/);
    await expect(render(input, join(place, "a.npy"), "--pixel 1um")).rejects.toThrow(/it is a folder/);
    await expect(render(input, join(place, "a.zarr"), "--pixel 1um")).rejects.toThrow(/it is a file/);
    await expect(render(input, join(place, "a.zarr/b.png"), "--pixel 1um")).rejects.toThrow(/not a folder|not exist/);
    expect(digests(place)).toEqual(before);
  });
});

describe("where the output is cut changes nothing", () => {
  // Wider than any method's largest stamp, with shapes across the standard stamps' borders.
  const WINDOW = "--pixel 1um --window 0,0,4200,12";
  const axisAligned = [box, {rect: [505.3, 2.2, 520.6, 9.9]}, {rect: [4090.1, 0.4, 4199.5, 7.3]}];
  const sloped = [
    ...axisAligned,
    {
      polygon: [
        [480.2, 0.3],
        [560.7, 4.1],
        [499, 11.6],
      ],
    },
  ];
  const drawn = methods;

  test.each(drawn)("$name", async ({name, accepts}) => {
    const place = folder();
    const shapes = writeShapes(place, accepts === "rectangles" ? axisAligned : sloped);
    const [exact, whole, cut] = ["exact.npy", "whole.npy", "cut.zarr"].map((file) => join(place, file));
    await render(shapes, exact, `${WINDOW} --float`);
    await render(shapes, whole, `${WINDOW} --float --method ${name}`);
    await render(shapes, cut, `${WINDOW} --float --method ${name} --stamp 101x5`);
    const {values} = await read(whole);
    expect(firstDifference(await read(cut), (x, y) => values[y * 4200 + x])).toBeUndefined();
    const area = (all) => all.reduce((sum, value) => sum + value, 0);
    expect(area(values) / area((await read(exact)).values)).toBeCloseTo(1, 1);
  });

  test("recorded", async () => {
    const place = folder();
    const shapes = writeShapes(place, [{rect: [3.3, 2.1, 515.5, 2050.5]}]);
    const [recording, replay] = [join(place, "r.npy"), join(place, "replay.zarr")];
    await render(shapes, recording, "--pixel 1um --window 0,0,520,2060");
    // The layout is empty in most of the window, and the recording is not.
    await render(input, replay, `--pixel 1um --window 0,0,520,2060 --method recorded --recording ${recording}`);
    const {values} = await read(recording);
    expect(firstDifference(await read(replay), (x, y) => values[y * 520 + x])).toBeUndefined();
  });
});

describe("resuming", () => {
  const FLAGS = "--pixel 1um --stamp 16x4";

  test("only what is missing is made, and defaults may be spelt out", async () => {
    const out = join(folder(), "tiles");
    await render(input, out, `${FLAGS} --tiles png`);
    const whole = digests(out);
    fs.rmSync(join(out, "r000_c000.png"));
    fs.rmSync(join(out, "index.json"));
    fs.truncateSync(join(out, "r001_c000.png"));
    fs.utimesSync(join(out, "r000_c001.png"), 1, 1);
    await render(input, out, "--pixel 1000nm --stamp 16x4 --tiles png --method exact --levels 256 --layer 1/0");
    expect(digests(out)).toEqual(whole);
    expect(fs.statSync(join(out, "r000_c001.png")).mtimeMs).toBe(1000);
  });

  test("other settings, another input or a later format are refused, and nothing changes", async () => {
    const out = join(folder(), "a.zarr");
    await render(input, out, FLAGS);
    const before = digests(out);
    const others = ["--pixel 2um", "--window 0,0,9,9", "--invert", "--mirror x", "--magnify 2", "--method clip"];
    for (const other of [...others, "--float", "--levels 16", "--stamp 8x4", "--layer 1/0+1/0"]) {
      await expect(render(input, out, `${FLAGS} ${other}`)).rejects.toThrow(`${other.split(" ")[0]} was`);
    }
    const edited = writeShapes(folder(), [{rect: [1.25, 1.5, 7.75, 5]}, slope]);
    await expect(render(edited, out, FLAGS)).rejects.toThrow(/input file has changed/);
    expect(digests(out)).toEqual(before);
    for (const [text, cause] of [
      ['{"version":2}', /later Micropixel/],
      ['{"vers', /damaged/],
    ]) {
      fs.writeFileSync(join(out, "micropixel-job.json"), text);
      await expect(render(input, out, FLAGS)).rejects.toThrow(cause);
    }
  });

  test("a job of format version 1 resumes", async () => {
    const out = join(folder(), "a.zarr");
    fs.mkdirSync(out);
    const layout = join(folder(), "in.json");
    fs.writeFileSync(layout, '[{"rect":[0,0,2,1]}]');
    fs.writeFileSync(
      join(out, "micropixel-job.json"),
      `{"version":1,"settings":{"input":"3b83c1b43d3d95e0cc433fa9d383ebc0d881470ae96838b66e647224c318d323",
      "cell":"TOP","layer":"1/0","pixel":1,"magnify":1,"mirror":null,"window":[0,0,2,1],"invert":false,"method":"exact",
      "merge":true,"tiles":null,"float":false,"levels":65,"top":64,"bits":8,"stamp":[2,1],"margin":0,"bigtiff":false}}`,
    );
    await render(layout, out, "--pixel 1um");
    expect([...(await read(out)).values]).toEqual([64, 64]);
  });

  test("a store cannot be opened until its last shard is done", async () => {
    const [whole, shared] = [join(folder(), "a.zarr"), join(folder(), "a.zarr")];
    await render(input, whole, FLAGS);
    for (const shard of [3, 1, 1]) await render(input, shared, `${FLAGS} --shard ${shard}/3`);
    await expect(read(shared)).rejects.toThrow();
    for (const shard of [2, 3]) {
      await render(input, shared, `${FLAGS} --shard ${shard}/3`);
      expect(digests(shared)).toEqual(digests(whole));
    }
  });
});

describe("a GDSII file's other layers are not kept", () => {
  const bar = (from, to, ...layer) => boundary([from, 0, to, 0, to, 1000, from, 1000], ...layer);
  const leaf = cell("LEAF", bar(0, 3000, 7, 2), bar(1000, 2000, 20, 0));
  const layout = join(folder(), "layers.gds");
  fs.writeFileSync(layout, library([leaf, cell("TOP", reference("LEAF"), path([2000, 500, 4000, 500], 1000, 0))]));

  test.each([
    ["7/2", [64, 64, 64, 0]],
    ["007", [64, 64, 64, 0]],
    ["(7/2-20)^1/0", [64, 0, 0, 64]],
  ])("but all that %s names are", async (layer, values) => {
    const out = join(folder(), "a.npy");
    await render(layout, out, `--layer ${layer} --pixel 1um --window 0,0,4,1`);
    expect([...(await read(out)).values]).toEqual(values);
  });

  test("but are listed when the chosen one is absent", async () => {
    await expect(render(layout, join(folder(), "a.npy"), "--layer 3/0 --pixel 1um")).rejects.toThrow("1/0, 7/2, 20/0");
  });
});
