import {expect, test} from "vitest";
import {progress} from "../../src/node/render/progress.js";

function shown(total, terminal, times) {
  let time = 0;
  const lines = [];
  const bar = progress(total, {terminal, write: (text) => lines.push(text), now: () => time});
  for (const next of times) {
    time = next ?? time;
    bar.step(next === undefined);
  }
  bar.end();
  return lines;
}

test("the time left ignores start-up, and blocks from an earlier run", () => {
  const lines = shown(100, false, [...Array(50), 30, 32, 34, 36, 38]);
  expect(lines.at(-1)).toBe("Rendering: 54.0% done, about 1 min 32 s left\n");
});

test("a quick job says nothing, and an hour's log stays short", () => {
  expect(shown(3, false, [0.1, 0.2, 0.3])).toEqual([]);
  const lines = shown(
    36_000,
    false,
    Array.from({length: 36_000}, (_, i) => i / 10),
  );
  expect(lines.length).toBeGreaterThan(50);
  expect(lines.length).toBeLessThan(100);
});

test("a terminal's line is redrawn, then cleared", () => {
  expect(shown(7201, true, [1])).toEqual(["\rRendering: 0.0% done, about 2 h 0 min left\x1b[K", "\r\x1b[K"]);
});

test("a slow block shows the time so far, and how much of it is done", () => {
  const lines = [];
  let time = 0;
  const bar = progress(2, {terminal: false, write: (text) => lines.push(text), now: () => time});
  for (const [next, ahead] of [
    [0.6, 0],
    [1.2, 0],
    [1.4, 0.1],
    [3.1, 0.5],
  ]) {
    time = next;
    bar.tick(ahead);
  }
  expect(lines).toEqual(["Rendering: 0.0% done, 1 s so far\n", "Rendering: 25.0% done, 3 s so far\n"]);
});
