import {expect, test} from "vitest";
import {switchResults} from "../src/lib/fidelity/timing/rows.js";
import {sample} from "../src/lib/fidelity/timing/sample.js";

test("batches grow until they outlast a coarse clock, and give the time of one stamp", async () => {
  // Three stamps of 0.07 ms a round, on a clock that ticks in whole milliseconds.
  const {median} = await sample(async (rounds) => Math.floor(rounds * 0.21), {samples: 5, batch: 30, stamps: 3});
  expect(Math.abs(median / 0.07 - 1)).toBeLessThan(1 / 30);
});

test("the spread is that of the batches, scaled from a strip to a whole stamp", async () => {
  const times = [50, 90, 40, 60, 45];
  const spread = await sample(async () => times.shift(), {samples: 5, batch: 30, stamps: 1 / 8});
  expect(spread).toEqual({min: 320, median: 400, max: 720});
});

test("a hiccup in the first batch does not leave the others so short that they time only the wait for the device", async () => {
  const hiccups = [100];
  const batch = async (rounds) => (hiccups.pop() ?? 0) + 1 + rounds * 0.2;
  const {median, max} = await sample(batch, {samples: 3, batch: 30, stamps: 1});
  expect([median, max]).toEqual([expect.closeTo(0.2, 1), expect.closeTo(0.2, 1)]);
});

test("a switch is judged by the phases that it concerns, and is clear only when the spreads part", () => {
  const around = (median) => ({min: median - 1, median, max: median + 1});
  const pair = (name, ...times) => times.map((phases, on) => ({switch: name, on: on > 0, ...phases}));
  const rows = [
    ...pair("hierarchy", {prepare: around(20), stamp: around(10)}, {prepare: around(2), stamp: around(8)}),
    ...pair("rgba", {draw: around(5), stamp: around(90)}, {draw: around(4), stamp: around(9)}),
    ...pair("compact", {stamp: around(3)}),
  ];
  expect(switchResults(rows)).toMatchObject([
    {gain: 3, clear: true},
    {gain: 1.25, clear: false},
  ]);
});
