import {encode} from "fast-png";
import {describe, expect, test} from "vitest";
import {readDisparityFile, toPfm} from "../../src/lib/chapters/lenticular/input/disparity-file.js";
import {fitPair} from "../../src/lib/chapters/lenticular/input/fit.js";
import {assignRoles} from "../../src/lib/chapters/lenticular/input/roles.js";
import {applyUnits, doubtsAbout, guessUnits} from "../../src/lib/chapters/lenticular/input/units.js";
import {renderPair, SHOT} from "../../src/lib/chapters/lenticular/render/geometry.js";
import {renderOnCpu} from "../../src/lib/chapters/lenticular/render/render-cpu.js";
import {cardScene, pictureOf} from "./pairs.js";

function pfm(header, values, little = true) {
  const body = new DataView(new ArrayBuffer(4 * values.length));
  for (const [i, value] of values.entries()) body.setFloat32(4 * i, value, little);
  return Buffer.concat([Buffer.from(header), new Uint8Array(body.buffer)]);
}

const png = (channels, data, depth = 8) => encode({width: 2, height: 1, channels, depth, data});

describe("a disparity file", () => {
  test.each([
    ["Pf\n2 2\n-1.0\n", true],
    ["Pf\r\n2 2\r\n-0.003922\r\n", true],
    ["Pf\n2\n2\n1\n", false],
  ])("in PFM is read from the bottom, under the header %j", (header, little) => {
    const {values} = readDisparityFile(pfm(header, [3, Infinity, 1.5, -2], little));
    expect([...values]).toEqual([1.5, -2, 3, Infinity]);
  });

  test("in PNG keeps 16 bits, and may hold its grey as opaque colour", () => {
    expect([...readDisparityFile(png(1, Uint16Array.of(513, 40_000), 16)).values]).toEqual([513, 40_000]);
    expect([...readDisparityFile(png(4, Uint8Array.of(7, 7, 7, 255, 9, 9, 9, 255))).values]).toEqual([7, 9]);
  });

  test.each([
    [png(3, Uint8Array.of(0, 0, 255, 255, 0, 0)), /disparity map is in colour/],
    [png(2, Uint8Array.of(9, 255, 9, 0)), /disparity map has transparent pixels/],
    [png(1, Uint8Array.of(1, 2)).subarray(0, 40), /disparity map's PNG file is damaged/],
    [Uint8Array.of(255, 216, 255), /neither a PNG, a PFM nor a .npy/],
    [new Uint8Array(), /neither/],
    [pfm("Pf\n2 2\n-1\n", [1, 2, 3]), /has 22 bytes, and 2×2 values need 26/],
    [pfm("PF\n1 1\n-1\n", [1, 2, 3]), /in colour/],
    [pfm("Pf\ntwo\n", []), /damaged header/],
    [pfm("Pf\n0 4\n-1\n", []), /no pixels/],
    [pfm("Pf\n9000 9000\n-1\n", []), /9000×9000 pixels, and the limit/],
  ])("is refused in case %#", (bytes, cause) => expect(() => readDisparityFile(bytes)).toThrow(cause));
});

describe("names", () => {
  const roles = (names) => assignRoles(names.map((name) => ({name})));

  test.each([
    ["left.png", "right.png", "disparity.png"],
    ["Bright_L.JPG", "Bright_R.JPG", "left_disp.png"],
    ["sceneLeft01.webp", "sceneRight01.webp", "0001.npy"],
    ["im0.png", "im1.png", "disp0.pfm"],
    ["view1.png", "view5.png", "disp1.png"],
  ])("tell %s, %s and %s apart", (left, right, disparity) => {
    expect(roles([disparity, right, left])).toEqual({
      left: {name: left},
      right: {name: right},
      disparity: {name: disparity},
    });
  });

  test("that leave it open are refused", () => {
    expect(() => roles(["a.png"])).toThrow(/"a.png" does not say what it is/);
    expect(() => roles(["left-right.png"])).toThrow(/does not say/);
    expect(() => roles(["disp0.pfm", "disp1.pfm"])).toThrow(/both look like the disparity map/);
  });
});

describe("a reader's pair", () => {
  const {left, right, disparity} = cardScene(427, 40, {wall: 4, card: 12}).pair;
  const truth = Float32Array.from(disparity.codes, (code) => 4 + 8 * code);
  const fitMap = (values, views = [left, right]) => fitPair(...views, {width: 427, height: 40, values});
  /** The disparities of the rows that the pair takes up in the middle of a view. */
  const read = ({pair: {disparity: map}}) =>
    Float32Array.from(map.codes.subarray(427 * 151, 427 * 191), (code) => map.origin + map.step * code);
  const worst = (found) => found.reduce((most, value, i) => Math.max(most, Math.abs(value - truth[i])), 0);
  const plain = {perPixel: 1, zero: 0, zeroUnknown: false};

  test.each([
    ["in pixels, with gaps of infinity", (d, i) => (i % 427 < 9 ? Infinity : d), 1, false],
    ["in 256ths, with gaps of 0", (d, i) => (i % 427 > 400 ? 0 : 256 * d), 256, true],
    ["of the opposite sign", (d) => -d, -1, false],
  ])("has its units found for a map %s", (_, store, perPixel, zeroUnknown) => {
    const fitted = fitMap(truth.map(store));
    const units = guessUnits(fitted);
    expect(units).toEqual({perPixel, zero: 0, zeroUnknown});
    const reading = applyUnits(fitted, units);
    expect(worst(read(reading))).toBeLessThan(1e-5);
    expect(reading.unexplained).toBeLessThan(0.1);
  });

  test("has a map that was stretched to white read to half a pixel", () => {
    const fitted = fitMap(truth.map((d) => Math.round((255 * d) / 12)));
    expect(worst(read(applyUnits(fitted, guessUnits(fitted))))).toBeLessThan(0.5);
  });

  test("has a map of two values, 0 and 255, read exactly", () => {
    const fitted = fitMap(truth.map((d) => (d > 4 ? 255 : 0)));
    expect(guessUnits(fitted)).toEqual({perPixel: 255 / 8, zero: -255 / 2, zeroUnknown: false});
  });

  test("is warned of when only the offset of another pair's map fits", () => {
    const fitted = fitMap(truth.map((_, i) => (i % 427 < 9 ? 9 : 200)));
    const units = guessUnits(fitted);
    expect(doubtsAbout(applyUnits(fitted, units), units)[0]).toMatch(/hardly better than a flat one/);
  });

  test("shows that a map is not its own", () => {
    expect(applyUnits(fitMap(truth, [right, left]), plain).unexplained).toBeGreaterThan(0.9);
  });

  test("is scaled by area and centred, and its disparities with it", () => {
    const stripes = pictureOf(854, 8, (x) => (x % 2 ? [200, 100, 0] : [100, 100, 50]));
    const fitted = fitPair(stripes, stripes, {width: 854, height: 8, values: new Uint8Array(854 * 8).fill(30)});
    const pixel = (x, y) => [...fitted.left.data.subarray(3 * (427 * y + x), 3 * (427 * y + x + 1))].join();
    expect([pixel(0, 168), pixel(0, 169), pixel(426, 172), pixel(426, 173)]).toEqual([
      "0,0,0",
      "150,100,25",
      "150,100,25",
      "0,0,0",
    ]);
    expect(applyUnits(fitted, {...plain, zero: 10}).pair.disparity).toMatchObject({origin: 10, step: 0});
  });

  test("is refused for unequal sizes, and for units that make no sense", () => {
    expect(() => fitPair(left, right, {width: 40, height: 427, values: truth})).toThrow(
      /left view is 427×40, the right view 427×40 and the disparity map 40×427/,
    );
    expect(() => applyUnits(fitMap(truth), {...plain, perPixel: 0})).toThrow(/cannot be 0/);
    expect(() => applyUnits(fitMap(truth), {...plain, perPixel: 0.01})).toThrow(/by 1200, out of the picture/);
    expect(() => applyUnits(fitMap(truth.map(() => Number.NaN)), plain)).toThrow(/only NaN/);
  });
});

describe("the scene's own files", () => {
  const {left, right, disparity} = renderPair(renderOnCpu, {...SHOT, baseline: 0.4});
  const truth = Float32Array.from(disparity.codes, (code) => disparity.origin + disparity.step * code);
  const [least, most] = [Math.min, Math.max].map((pick) => truth.reduce((a, b) => pick(a, b)));
  const share = (d) => (d - least) / (most - least);

  test("come back from PFM in pixels", () => {
    const map = readDisparityFile(toPfm(disparity));
    expect(map.values.every((value, i) => value === truth[i])).toBe(true);
    expect(guessUnits(fitPair(left, right, map))).toEqual({perPixel: 1, zero: 0, zeroUnknown: false});
  });

  test.each([
    ["over 8 bits", (d) => Math.round(255 * share(d))],
    ["over 16 bits", (d) => Math.round(65_535 * share(d))],
    ["from 0 to 1", share],
    ["from 1 to 0", (d) => 1 - share(d)],
  ])("are read to half a pixel from a map that is stretched %s", (name, store) => {
    const fitted = fitPair(left, right, {...disparity, values: truth.map(store)});
    const units = guessUnits(fitted);
    for (const d of [least, most]) expect(Math.abs((store(d) - units.zero) / units.perPixel - d)).toBeLessThan(0.5);
    expect(doubtsAbout(applyUnits(fitted, units), units)).toHaveLength(name === "from 1 to 0" ? 1 : 0);
  });
});
