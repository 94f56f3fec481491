import {cross, range} from "d3";
import {describe, expect, test} from "vitest";
import {seenFrom, viewShares} from "../../src/lib/chapters/lenticular/eye.js";
import {differingBytes, VIEW} from "../../src/lib/chapters/lenticular/picture.js";
import {buffers, savings, timing, traffic} from "../../src/lib/chapters/lenticular/synthesis/accounting.js";
import {ARCHITECTURES, synthesize} from "../../src/lib/chapters/lenticular/synthesis/architectures.js";
import {shiftTable, synthesizeView} from "../../src/lib/chapters/lenticular/synthesis/interpolate.js";
import {LENS, mapRow, viewAt} from "../../src/lib/chapters/lenticular/synthesis/lens.js";
import {cardScene, pictureOf, randomCase} from "./pairs.js";

const row = (lens, bits, l, length = 3840) => mapRow(lens, bits, l, new Uint8Array(length));
const places = range(9).map((i) => i / 8);

describe("the mapping", () => {
  test.each(["float", 0, 20])("with the defaults is (2k - l) mod 9, at %s bits", (bits) => {
    expect([...row(LENS, bits, 0, 9)]).toEqual([0, 2, 4, 6, 8, 1, 3, 5, 7]);
    for (const l of [1, 2, 3, 511, 1023]) {
      expect(row(LENS, bits, l).every((view, k) => view === (2 * k - l + 9000) % 9)).toBe(true);
    }
  });

  test("puts each view once in each colour of a box", () => {
    const found = cross(range(90, 99), range(30, 33), (k, l) => `${viewAt(LENS, k, l)} ${k % 3}`);
    expect(new Set(found).size).toBe(27);
  });

  // In hundredths, and the slant in 120ths, so that integers give the truth, ties included.
  test.each([
    [20, 450, 8, 0],
    [-40, 700, 7, 130],
    [23, 463, 28, -275],
    [0, 300, 3, 0],
  ])(
    "agrees with whole numbers for slant %i/120, pitch %i/100, %i views, offset %i/100",
    (slant, pitch, views, offset) => {
      const lens = {slant: slant / 120, pitch: pitch / 100, views, offset: offset / 100};
      for (const l of [0, 1, 77, 1023]) {
        const phase = (k) => (200 * k + 2 * offset - 5 * l * slant + 2000 * pitch) % (2 * pitch);
        const truth = new Uint8Array(3840).map((_, k) => Math.floor((phase(k) * views) / (2 * pitch)));
        expect(differingBytes(row(lens, "float", l), truth)).toBe(0);
        // Fixed point is too high by less than one part in 2^20 for each column and row.
        const near = (k) => 1 - (((phase(k) * views) / (2 * pitch)) % 1) < (k + l + 1) / 2 ** 20;
        expect(row(lens, 20, l).every((view, k) => view === truth[k] || near(k))).toBe(true);
      }
    },
  );
});

describe("in-between views", () => {
  test("are all equal at zero disparity, and so is the panel in any arithmetic", () => {
    const {pair} = cardScene(20, 6, {wall: 0, card: 0});
    for (const place of places) expect(synthesizeView(pair, place).data).toEqual(pair.left.data);
    const at = (x, y) => 3 * (20 * Math.floor(y / 3) + Math.floor(x / 3));
    const enlarged = pictureOf(60, 18, (x, y) => pair.left.data.subarray(at(x, y), at(x, y) + 3));
    for (const bits of ["float", 0, 7]) expect(synthesize(pair, {bits}).panel).toEqual(enlarged);
  });

  test.each([
    {wall: 0, card: 8},
    {wall: -8, card: 8},
    {wall: 8, card: 24},
  ])("of a card before a wall are the true ones, holes and borders included: %o", (depths) => {
    const {pair, seenFrom: truth} = cardScene(120, 8, depths);
    for (const place of places) expect(differingBytes(synthesizeView(pair, place).data, truth(place).data)).toBe(0);
    // The card's four rows open a hole, and the wall leaves one at a border.
    const holes = synthesizeView(pair, 0.5).holes.filter(Boolean).length;
    expect(holes).toBe((4 * (depths.card - depths.wall) + 8 * Math.abs(depths.wall)) / 2);
  });

  test("keep the nearest pixel that lands on each place", () => {
    for (const seed of range(40)) {
      const {pair} = randomCase(seed, {width: 40, height: 1});
      const {codes, origin, step} = pair.disparity;
      const {data, holes} = synthesizeView(pair, 0.625);
      for (const to of range(40)) {
        const landing = range(40).filter((x) => x - Math.round(0.625 * (origin + step * codes[x])) === to);
        const [from] = landing.toSorted((a, b) => codes[b] - codes[a]);
        expect(holes[to]).toBe(Number(from === undefined));
        if (from !== undefined) expect(data[3 * to]).toBe(pair.left.data[3 * from]);
      }
    }
  });

  test("shift in fixed point to within the bound of its rounding", () => {
    for (const [seed, bits] of cross(range(5), [0, 4, 8, 12, 20])) {
      const {disparity: map} = randomCase(seed).pair;
      const errors = Array.from(shiftTable(map, 0.375, bits), (s, code) => s - 0.375 * (map.origin + map.step * code));
      expect(Math.min(...errors)).toBeGreaterThanOrEqual(bits === 0 ? -1 : -0.5);
      expect(Math.max(...errors)).toBeLessThanOrEqual(0.5 + 256 / 2 ** bits);
    }
  });
});

describe("the three architectures", () => {
  test("give identical bytes for any pair, lens and arithmetic", () => {
    for (const seed of range(60)) {
      const {pair, lens, bits} = randomCase(seed);
      const options = {lens, bits: seed % 3 === 0 ? "float" : bits};
      const [first, ...others] = ARCHITECTURES.map(
        (architecture) => synthesize(pair, {...options, architecture}).panel,
      );
      for (const {data} of others) expect(differingBytes(data, first.data), `seed ${seed}`).toBe(0);
    }
  });

  const {pair, seenFrom: truth} = cardScene(VIEW.width, VIEW.height, {wall: 8, card: 8});
  const runs = ARCHITECTURES.map((architecture) => synthesize(pair, {architecture}));

  test("fill 1280×1024 with the true views, view 0 being the right camera's", () => {
    // The wall only slides, so view v is the left one from 8 - v pixels farther on.
    const [left, right] = [truth(0).data, truth(1).data];
    const expected = new Uint8Array(3840 * 1024).map((_, i) => {
      const [k, l] = [i % 3840, Math.floor(i / 3840)];
      const x = Math.floor(k / 9) + 8 - ((2 * k - l + 9000) % 9);
      const at = 3 * (427 * Math.floor(l / 3) + x) + (k % 3);
      return x < 427 ? left[at] : right[at - 24];
    });
    for (const {panel} of runs) {
      expect([panel.width, panel.height, differingBytes(panel.data, expected)]).toEqual([1280, 1024, 0]);
    }
  });

  test("count the traffic, buffers and cycles that follow from the sizes", () => {
    const [pixels, panel] = [427 * 342, 1280 * 1024];
    const holes = 342 * (1 + 2 + 3 + 4 + 5 + 6 + 7);
    const [before, after] = [7 * (7 + 3) * pixels + 2 * 3 * panel, 7 * pixels + 3 * panel];
    expect(runs.map(traffic)).toEqual([before, after, after]);
    expect(runs.map(buffers)).toEqual([7 * 427, 28 * 427 + 3 * 3840, 7 * 427 + 3 * 3840]);
    expect(runs.map(({cycles}) => cycles)).toEqual([
      {move: 7 * pixels, fill: holes, gather: panel},
      {move: 7 * pixels, fill: holes, gather: panel},
      {move: 9 * pixels, fill: holes, gather: 0},
    ]);
    expect(savings(runs).map((saving) => [saving.before, saving.after])).toEqual([
      [before, after],
      [before + 14 * pixels, after + 2 * pixels],
      [before - 6 * 7 * pixels, after],
      [23_476, 14_509],
      [23_476 + 6 * 427, 14_509],
      [28 * 427, 7 * 427],
    ]);
    expect(timing(runs[0], 4, true).framesPerSecond).toBeCloseTo((4 * 50e6) / before);
    expect(timing(runs[2], 4, true).framesPerSecond).toBeCloseTo(50e6 / (9 * pixels + holes));
    expect(timing(runs[2], 4, false).framesPerSecond).toBeCloseTo(50e6 / (9 * pixels + holes + after / 4));
  });

  const small = randomCase(1, {width: 8, height: 4}).pair;
  const other = randomCase(1, {width: 8, height: 5}).pair;
  test.each([
    [{...small, right: other.right}, {}, /same size.*left view is 8×4, the right view 8×5 and the disparity map 8×4/],
    [{...small, disparity: other.disparity}, {}, /same size.*disparity map 8×5/],
    [randomCase(1, {width: 428, height: 1}).pair, {}, /428×1, and the panel holds 427×342/],
    [small, {lens: {...LENS, views: 4.5}}, /number of views must be a whole number from 2 to 32/],
    [small, {lens: {...LENS, pitch: Number.NaN}}, /pitch must be a number/],
    [small, {bits: 21}, /fraction bits from 0 to 20/],
  ])("refuse case %#", (given, options, cause) => expect(() => synthesize(given, options)).toThrow(cause));
});

test("an eye sees half of its own view and a quarter of each neighbour, and the fan repeats", () => {
  expect(viewShares(LENS, 4).map((share) => share.toFixed(6))).toEqual(
    [0, 0, 0, 0.25, 0.5, 0.25, 0, 0, 0].map((share) => share.toFixed(6)),
  );
  const lit = pictureOf(12, 9, (x, l) => range(3).map((i) => (viewAt(LENS, 3 * x + i, l) === 0 ? 200 : 0)));
  const levels = [0, 1, 2, 8, 9, -0.5].map((direction) => [...new Set(seenFrom(lit, LENS, direction).data)]);
  expect(levels).toEqual([[100], [50], [0], [50], [100], [100]]);
});
