import {writeFileSync} from "node:fs";
import {join} from "node:path";
import {createCanvas} from "@napi-rs/canvas";
import {encode} from "fast-png";
import {describe, expect, test, vi} from "vitest";
import {fidelityCommand} from "../../src/cli/fidelity.js";
import {readRecording, render, shapesOf} from "../../src/lib/index.js";
import {encodeNpy} from "../../src/lib/output/npy.js";
import {prepare} from "../../src/lib/raster/engine/render.js";
import {pixelSource} from "../../src/lib/raster/engine/sources.js";
import {render as renderFile, scratch, writeShapes} from "../output/helpers.js";

const WINDOW = {width: 3, height: 2};
/** Top row first, and alike under no mirror. */
const LEVELS = [64, 16, 0, 0, 48, 32];
const scaled = (full) => LEVELS.map((level) => (level * full) / 64);

function played(bytes, full, window = WINDOW) {
  const recording = readRecording(bytes, window, full);
  return [...render(shapesOf(window.width, window.height, {}), {method: "recorded", recording}).values];
}

/** A .npy file as the format's description has it, from the bytes of its values. */
function npy(descr, values, {shape = "2, 3", fortran = "False", version = 1} = {}) {
  const header = `{'descr': '${descr}', 'fortran_order': ${fortran}, 'shape': (${shape}), }   \n`;
  const length = [header.length, 0, ...(version > 1 ? [0, 0] : [])];
  const start = Buffer.from([0x93, ...Buffer.from("NUMPY"), version, 0, ...length]);
  return Buffer.concat([start, Buffer.from(header), new Uint8Array(values.buffer)]);
}

const png = (data, options) => encode({...WINDOW, channels: 1, data, ...options});
const bytes255 = Uint8Array.from(scaled(255), Math.round);

describe("the same picture gives the same levels", () => {
  test.each([
    [".npy bytes to 64", npy("|u1", Uint8Array.from(LEVELS))],
    [".npy bytes to 255", npy("|u1", bytes255)],
    [".npy float32", npy("<f4", Float32Array.from(scaled(1)))],
    [".npy float64 to 64, version 2", npy("<f8", Float64Array.from(LEVELS), {version: 2})],
    [".npy int64", npy("<i8", BigInt64Array.from(LEVELS, BigInt))],
    [".npy big-endian", npy(">u2", Uint16Array.from(scaled(64 * 256)))],
    [".npy in Fortran order", npy("|u1", Uint8Array.of(64, 0, 16, 48, 0, 32), {fortran: "True"})],
    [".npy with one channel", npy("|u1", Uint8Array.from(LEVELS), {shape: "2, 3, 1"})],
    ["PNG to 255", png(bytes255)],
    ["PNG to 64", png(Uint8Array.from(LEVELS))],
    ["PNG of 16 bits", png(Uint16Array.from(scaled(65535), Math.round), {depth: 16})],
    ["PNG in RGB", png(Uint8Array.from([...bytes255].flatMap((v) => [v, v, v])), {channels: 3})],
    ["PNG with a palette", png(Uint8Array.from(LEVELS.keys()), {palette: [...bytes255].map((v) => [v, v, v])})],
  ])("%s", (_, bytes) => expect(played(bytes)).toEqual(LEVELS));

  test.each([true, false])("Skia's PNG, with a background: %s", (background) => {
    const canvas = createCanvas(3, 2);
    const context = canvas.getContext("2d");
    if (background) context.fillRect(0, 0, 3, 2);
    context.fillStyle = background ? "white" : "navy";
    context.fillRect(0, 0, 1.25, 1);
    context.fillRect(1.25, 1, 1.25, 1);
    expect(played(canvas.toBuffer("image/png"))).toEqual(LEVELS);
  });

  test("a scale that the file leaves open is given", () => {
    expect(played(png(Uint8Array.from(scaled(100))), 100)).toEqual(LEVELS);
  });
});

describe("micropixels", () => {
  // Two pixels: the top row of the left one is lit, and the left three columns of the right one.
  const window = {width: 2, height: 1};
  const bits = Uint8Array.from({length: 128}, (_, i) => (i < 8 || [8, 9, 10].includes(i % 16) ? 1 : 0));
  const packed = Uint8Array.from({length: 16}, (_, i) => Number.parseInt(bits.slice(8 * i, 8 * i + 8).join(""), 2));

  test.each([
    ["booleans", npy("|b1", bits, {shape: "8, 16"})],
    ["a PNG of one bit", png(packed, {width: 16, height: 8, depth: 1})],
  ])("in %s are counted, and keep their places", (_, bytes) => {
    expect(played(bytes, undefined, window)).toEqual([8, 24]);
    const {micropixels} = pixelSource({method: "recorded", recording: readRecording(bytes, window)});
    const words = micropixels(prepare(shapesOf(2, 1, {})), [0, 0, 2, 1]);
    expect([...words]).toEqual([0, 0xff000000, 0x07070707, 0x07070707]);
  });
});

test.each([
  ["another size", npy("|u1", Uint8Array.from(LEVELS), {shape: "3, 2"}), /2 wide and 3 high.*3×2/],
  ["an open scale", png(Uint8Array.from(scaled(100))), /greatest value is 100.*the option `full`/],
  ["NaN", npy("<f4", new Float32Array(6).fill(Number.NaN)), /not numbers/],
  [
    "colour",
    png(
      Uint8Array.from({length: 18}, (_, i) => i),
      {channels: 3},
    ),
    /in colour/,
  ],
  ["three dimensions", npy("|u1", new Uint8Array(18), {shape: "2, 3, 3"}), /two-dimensional/],
  ["complex numbers", npy("<c8", new Float32Array(12)), /unknown type/],
  ["a short .npy", npy("|u1", new Uint8Array(5)), /cut short/],
  ["a short PNG", png(bytes255).subarray(0, 45), /damaged/],
  ["a huge header", npy("|u1", new Uint8Array(6), {shape: "99999, 99999"}), /limit/],
  ["a JPEG", Uint8Array.of(0xff, 0xd8, 0xff), /neither/],
])("a recording with %s is refused", (_, bytes, cause) => expect(() => played(bytes)).toThrow(cause));

describe("micropixel fidelity --method recorded", () => {
  const folder = scratch();
  // Four stamps, so that each must find its own part of the recording.
  const input = writeShapes(folder(), [{rect: [0.25, 0.5, 600, 2100]}, {rect: [610, 1, 620, 3]}]);
  async function judge(recording) {
    const log = vi.spyOn(console, "log").mockImplementation(() => {});
    const flags = "--pixel 1um --method recorded --json --quiet --jobs 1 --recording".split(" ");
    await fidelityCommand().parseAsync([input, ...flags, recording], {from: "user"});
    const [row] = JSON.parse(log.mock.lastCall[0]);
    log.mockRestore();
    return row;
  }

  test.each([
    ["a.npy", "--float", 1e-4],
    ["a.npy", "", 1e-4],
    ["a.png", "", 0.5],
  ])("finds no error in what render wrote to %s %s", async (name, flags, limit) => {
    const out = join(folder(), name);
    await renderFile(input, out, `--pixel 1um ${flags}`);
    const {maxError, stamps} = await judge(out);
    expect(stamps).toBe(4);
    expect(maxError).toBeLessThan(limit);
  });

  test("finds one wrong pixel where the layout is empty", async () => {
    const shapes = shapesOf(620, 2100, {
      rects: [
        [0.25, 0.5, 600, 2100],
        [610, 1, 620, 3],
      ],
    });
    const map = render(shapes);
    map.values[9 * 620 + 615] = 5;
    const file = join(folder(), "theirs.npy");
    writeFileSync(file, encodeNpy(map));
    expect(await judge(file)).toMatchObject({maxError: 5, worst: {x: 615.5, y: 2090.5, error: 5, kind: "outside"}});
  });
});
