// Small files that describe far more than memory holds. Each must be answered or refused without that being built.
import {readFileSync} from "node:fs";
import {gzipSync} from "node:zlib";
import {describe, expect, test} from "vitest";
import {LayoutBuilder} from "../../src/lib/layout/builder.js";
import {writeGds} from "../../src/lib/layout/export/gds.js";
import {formatCount, LIMITS} from "../../src/lib/layout/limits.js";
import {readLayout} from "../../src/lib/layout/read.js";
import {shapeCount} from "../../src/lib/layout/shapes.js";
import {summarize} from "../../src/lib/layout/summary.js";
import {viewLayer} from "../../src/lib/layout/view.js";
import {gridOver} from "../../src/lib/layout/window.js";
import {sampleGds} from "./gds-file.js";
import {cblock, cell, g, oasis, polygon, rectangle, u} from "./oasis-file.js";

const viewOf = (layout) => viewLayer(layout, {layer: "1/0"});

/** Level 0 is a square of 10 nm, and `fill` places each level in the next. */
function tower(levels, fill) {
  const builder = new LayoutBuilder(0.001);
  builder.cell("0").rect("1/0", 0, 0, 10, 10);
  for (let level = 1; level <= levels; level++) fill(builder.cell(`${level}`), `${level - 1}`, level);
  return builder.finish();
}

describe("decompression", () => {
  const member = gzipSync(Buffer.alloc(1 << 24));
  const members = Array(1000).fill(member);

  test("16 GB of gzipped zeros is refused by its first bytes", () => {
    expect(() => readLayout(Buffer.concat(members))).toThrow(/not a GDSII/);
  });

  test("a gzip bomb behind a sound start is refused, however it is wrapped", () => {
    const bomb = Buffer.concat([gzipSync(sampleGds()), ...members]);
    expect(() => readLayout(bomb)).toThrow(/byte \d+.*200 times its size/);
    expect(() => readLayout(gzipSync(bomb))).toThrow(/200 times its size/);
  });

  test("gzip within gzip ends", () => {
    expect(() => readLayout([1, 2, 3, 4].reduce((bytes) => gzipSync(bytes), sampleGds()))).toThrow(/3 layers of gzip/);
  });

  test("a CBLOCK is judged by what it claims, and held to it", () => {
    expect(() => readLayout(oasis(cblock([0], 2 ** 40)))).toThrow(/once decompressed/);
    expect(() => readLayout(oasis(cblock([0], 2 ** 30)))).toThrow(/200 times its size/);
    expect(() => readLayout(oasis(cblock(Buffer.alloc(1 << 24), 100)))).toThrow(/the 100 bytes that it claims/);
  });
});

describe("OASIS", () => {
  test("a list that claims more than the file holds allocates nothing", () => {
    for (const record of [polygon([4, u(2 ** 50)]), rectangle(0, 0, 1, 1, [10, u(2 ** 31)]), [14, u(2 ** 50)]]) {
      expect(() => readLayout(oasis([cell("A"), record]))).toThrow(/truncated/);
    }
  });

  test("a large polygon that is reused without end is refused", () => {
    const large = polygon([4, u(50_000), Array(50_000).fill(g(1, 1))]);
    const again = Buffer.alloc(2_000_000, Buffer.from([21, 0]));
    expect(() => readLayout(oasis([cell("A"), cblock(large), cblock(again)]))).toThrow(/limit for its size/);
  });

  test("10¹⁸ repeated rectangles cost what a window touches", () => {
    const layout = readLayout(oasis([cell("A"), rectangle(0, 0, 10, 10, [1, u(1e9 - 2), u(1e9 - 2), 20, 20])]));
    expect(summarize(layout).cell.shapes).toBe(1e18);
    expect(shapeCount(viewOf(layout).query(gridOver([1e7, 1e7, 1e7 + 1, 1e7 + 1], 0.1)))).toBe(2500);
    expect(() => viewOf(layout).query(gridOver([0, 0, 1e4, 1e4], 100))).toThrow(/Too many.*smaller/);
    expect(() => [...writeGds(layout)]).toThrow(/references, and the limit/);
  });
});

describe("hierarchies", () => {
  const stamp = gridOver([0, 0, 1, 1], 0.1);

  test("a billion laughs in one place are counted, and refused when drawn", () => {
    const layout = tower(30, (parent, child) => {
      for (let i = 0; i < 10; i++) parent.place(child);
    });
    expect(summarize(layout).cell.shapes / 1e30).toBeCloseTo(1);
    expect(() => viewOf(layout).query(stamp)).toThrow(/Too many shapes/);
    expect(() => viewOf(layout).query(gridOver([0.004, 0.004, 0.006, 0.006], 0.001))).toThrow(/Too many/);
    expect(shapeCount(viewOf(layout).query({...stamp, x: 5}))).toBe(0);
  });

  test("2⁴⁰ squares in a row cost what a window touches", () => {
    const layout = tower(40, (parent, child, level) => parent.place(child).place(child, {x: 10 * 2 ** level}));
    expect(shapeCount(viewOf(layout).query({...stamp, x: 1e9}))).toBe(50);
  });

  test("50,000 levels are read, drawn and written", () => {
    const layout = tower(50_000, (parent, child) =>
      parent.place(child, {x: 1, repetition: {offsets: Float64Array.of(0, 0)}}),
    );
    expect([...viewOf(layout).query({...stamp, x: 50}).rects]).toEqual([0, 0, 0.1, 0.1].map((v) => expect.closeTo(v)));
    expect(viewOf(readLayout(Buffer.concat([...writeGds(layout)]))).bounds).toEqual([50, 0, 50.01, 0.01]);
  });

  test("magnifications that multiply past all reason are refused", () => {
    const layout = tower(50, (parent, child) => parent.place(child, {magnification: 1e9}));
    expect(() => viewOf(layout)).toThrow(/reaches further/);
  });
});

test("JSON that is too deep or too long is refused", () => {
  expect(() => readLayout(Buffer.alloc(1e6, "["))).toThrow(/byte 32.*nest more than/);
  expect(() => readLayout(Buffer.alloc(LIMITS.textBytes + 1, "["))).toThrow(/bytes of JSON text/);
});

test("the manual states every limit", () => {
  const manual = readFileSync(new URL("../../docs/layouts.md", import.meta.url), "utf8");
  const stated = manual.slice(manual.indexOf("## Limits")).match(/\d[\d,]*\d|\d/g);
  for (const limit of Object.values(LIMITS)) expect(stated).toContain(formatCount(limit));
});
