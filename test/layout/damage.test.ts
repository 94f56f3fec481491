import {gzipSync} from "node:zlib";
import {describe, expect, test} from "vitest";
import {InputError} from "../../src/lib/base/errors.js";
import {seededRandom} from "../../src/lib/base/random.js";
import {readLayout} from "../../src/lib/layout/read.js";
import {summarize} from "../../src/lib/layout/summary.js";
import {viewLayer} from "../../src/lib/layout/view.js";
import {sampleGds} from "./gds-file.js";
import {cblock, oasis, sampleRecords} from "./oasis-file.js";
import {SAMPLE_GLP, SAMPLE_JSON} from "./text-files.js";

const MUTANTS = 1500;

function mutate(original, random) {
  const below = (count) => Math.floor(random() * count);
  const bytes = [...original];
  // OASIS ends in 250 bytes of padding, which would take most of the blows.
  const padding = Buffer.from(original).indexOf(Buffer.alloc(200));
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const at = below(padding < 0 ? bytes.length : padding);
    [
      () => bytes.splice(at, 1, bytes[at] ^ (1 << below(8))),
      () => bytes.splice(at, 1, below(256)),
      () => bytes.splice(at, 1, [0, 1, 0x7f, 0x80, 0xff][below(5)]),
      () => bytes.splice(at, 1 + below(8)),
      () => bytes.splice(at, 0, ...Array(1 + below(9)).fill(0xff)),
      () => bytes.splice(at, 0, ...bytes.slice(below(bytes.length)).slice(0, 1 + below(40))),
    ][below(6)]();
  }
  return Uint8Array.from(bytes);
}

/** What `action` returns, or its refusal. Any other error fails the test. */
function outcome(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function queryEverything(layout) {
  for (const cell of summarize(layout).topCells) {
    for (const {key, bounds} of summarize(layout, cell).cell.layers) {
      const grid = {x: bounds[0], y: bounds[1], pixel: 0.01, left: 0, bottom: 0, width: 32, height: 32};
      const {rects, points} = viewLayer(layout, {cell, layer: key}).query(grid);
      expect(bounds.every(Number.isFinite) && rects.every(Number.isFinite) && points.every(Number.isFinite)).toBe(true);
    }
  }
}

const unchanged = (bytes) => bytes;

describe.each([
  ["GDSII", sampleGds(), unchanged],
  ["gzip", gzipSync(sampleGds()), unchanged],
  ["OASIS", oasis(sampleRecords()), unchanged],
  ["a CBLOCK", oasis(cblock(sampleRecords())), unchanged],
  ["the content of a CBLOCK", sampleRecords().flat(Infinity), (bytes) => oasis(cblock([...bytes]))],
  [".glp", Buffer.from(SAMPLE_GLP), unchanged],
  ["JSON", Buffer.from(SAMPLE_JSON), unchanged],
])("%s", (_, original, wrap) => {
  test("each mutant gets a refusal with a byte offset, or gives a layout that can be queried", () => {
    queryEverything(readLayout(wrap(original)));
    const random = seededRandom(original.length);
    let refused = 0;
    for (let i = 0; i < MUTANTS; i++) {
      const result = outcome(() => readLayout(wrap(mutate(original, random))));
      if (result instanceof InputError) {
        refused++;
        expect(result.message, `mutant ${i}`).toMatch(/byte \d+/);
      } else outcome(() => queryEverything(result));
    }
    expect(refused).toBeGreaterThan(MUTANTS / 2);
    expect(refused).toBeLessThan(MUTANTS);
  });

  test("a file cut at any byte is refused", () => {
    const whole = wrap(original);
    for (let length = 1; length < whole.length - (whole.at(-1) === 10 ? 1 : 0); length++) {
      expect(outcome(() => readLayout(whole.subarray(0, length))).message, `${length} bytes`).toMatch(/byte \d+/);
    }
  });
});
