import {expect, test, vi} from "vitest";
import {UNROUNDED} from "../../src/lib/base/tone.js";
import {requery} from "../../src/lib/layout/requery.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {Engine} from "../../src/lib/raster/engine/engine.js";
import {Stamp} from "../../src/lib/raster/engine/stamp.js";

/** Covers 0.3 of its first pixel, and all of its second. */
const strip = (width = 3) => shapesOf(width, 1, {rects: [[0.7, 0, 2, 1]]});
const gridOf = (width) => ({x: 0, y: 0, pixel: 0.1, left: 0, bottom: 0, width, height: 1});
const SIXTEEN = {bits: 8, levels: 16, top: 255};

/** The CPU, a turn of the event loop late. */
const late = {
  async draw(source, stamp, target) {
    source.paint(stamp, target);
    await new Promise((resolve) => setTimeout(resolve));
  },
};

test("pixels come in the writer's levels", () => {
  const values = (levels) => [...new Engine({}, {levels}).render(new Stamp(strip())).values];
  expect(values(undefined)).toEqual([19, 64, 0]);
  expect(values({bits: 8, levels: 11, top: 200})).toEqual([60, 200, 0]);
  expect(values(UNROUNDED)).toEqual([expect.closeTo(0.3, 5), 1, 0]);
});

test("an asynchronous back end gives the same pixels, with several stamps under way", async () => {
  const stamps = [strip(), shapesOf(3, 1, {rects: [[2.2, 0, 3, 1]]})].map((shapes) => new Stamp(shapes));
  const [now, later] = [undefined, late].map((backend) => new Engine({method: "quad"}, {levels: SIXTEEN}, backend));
  expect(await Promise.all(stamps.map((stamp) => later.render(stamp)))).toEqual(
    stamps.map((stamp) => now.render(stamp)),
  );
  const block = [requery(strip(3000), gridOf(3000)), gridOf(3000), {stages: {bias: 0.25}}];
  expect(await later.renderBlock(...block)).toEqual(now.renderBlock(...block));
});

test("a stamp is fractured once for all who draw it, and not at all for exact", () => {
  const stamp = new Stamp(strip());
  new Engine().render(stamp);
  expect(stamp.isFractured(true)).toBe(false);
  new Engine({method: "quad"}).render(stamp);
  expect(stamp.isFractured(true)).toBe(true);
  expect(stamp.primitives(true)).toBe(stamp.primitives(true));
  expect(stamp.exact).toBe(stamp.exact);
});

test("a recording is played back with no query, and holds one pass", () => {
  const options = {
    method: "recorded",
    recording: {width: 3, height: 1, values: Uint8Array.of(1, 2, 4), full: 4, scale: 1},
  };
  const query = vi.fn();
  expect([...new Engine(options).renderBlock(query, {...gridOf(2), left: 1}).values]).toEqual([32, 64]);
  expect(query).not.toHaveBeenCalled();
  expect(() => new Engine(options, {passes: 2})).toThrow(/holds one pass/);
});
