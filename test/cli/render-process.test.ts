// What takes a real process: threads, signals and limits. These run the built command line.
import * as fs from "node:fs";
import {join} from "node:path";
import {expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {digests, render, scratch, start, withoutProgress, writeShapes} from "../output/helpers.js";

const folder = scratch();
const lines = Array.from({length: 60}, (_, i) => ({
  path: [
    [0, 70 * i],
    [4000, 4200 - 61.7 * i],
  ],
  width: 2.3,
}));
const input = writeShapes(folder(), lines);
const SHORT = "--pixel 1um --window 0,0,1100,4200";
/** Takes far longer than a test waits. */
const ENDLESS = "--pixel 20nm --window 0,0,4000,4000";

const until = (condition) => expect.poll(condition, {interval: 2, timeout: 100_000}).toBeTruthy();

test.each(["a.npy", "a.png", "a.tif"])("threads write the same %s as one does", async (name) => {
  const [alone, pooled] = [join(folder(), name), join(folder(), name)];
  await render(input, alone, SHORT);
  const {code, stdout} = await start(input, pooled, `${SHORT} --jobs 2`).ended;
  expect([code, stdout]).toEqual([0, expect.stringContaining("1100 × 4200 pixels of 1 µm")]);
  expect(digests(pooled)).toBe(digests(alone));
});

test("threads start only for a job that needs them", async () => {
  const node = ["--import", 'data:text/javascript,process.on("worker",()=>console.error("thread"))'];
  const threads = async (flags) => {
    const {stderr} = await start(input, join(folder(), "a.zarr"), flags, {node}).ended;
    return stderr.match(/thread/g)?.length ?? 0;
  };
  expect(await threads(`${SHORT} --jobs 1`)).toBe(0);
  expect(await threads("--pixel 1um --window 0,0,1024,2048 --jobs 2")).toBe(0);
  expect(await threads(`${SHORT} --jobs 3`)).toBe(2);
});

test("a refusal in a thread is a plain message, and leaves nothing", async () => {
  const place = folder();
  // The third stamp is the first that goes to a worker.
  const shapes = writeShapes(folder(), [
    {rect: [0, 100, 2500, 2053]},
    {
      polygon: [
        [1100, 5],
        [1200, 5],
        [1100, 50],
      ],
    },
  ]);
  const {code, stderr} = await start(shapes, join(place, "a.zarr"), "--pixel 1um --jobs 2 --method rect").ended;
  expect(code).toBe(1);
  expect(withoutProgress(stderr)).toMatch(/^error: rect draws only[^\n]*\n$/);
  expect(fs.readdirSync(place)).toEqual([]);
});

test.each([
  ["SIGINT", 1],
  ["SIGTERM", 2],
])("%s keeps the old file and leaves no other (--jobs %i)", async (signal, jobs) => {
  const place = folder();
  fs.writeFileSync(join(place, "a.tif"), "precious");
  const {child, ended} = start(input, join(place, "a.tif"), `${ENDLESS} --jobs ${jobs}`);
  let progress = "";
  child.stderr.on("data", (text) => (progress += text));
  await until(() => /% done, about .* left/.test(progress));
  child.kill(signal);
  expect((await ended).signal).toBe(signal);
  expect(fs.readdirSync(place)).toEqual(["a.tif"]);
  expect(fs.readFileSync(join(place, "a.tif"), "utf8")).toBe("precious");
});

test.each([
  ["SIGINT", 1],
  ["SIGTERM", 2],
])("one slow stamp shows progress, and obeys %s (--jobs %i)", async (signal, jobs) => {
  // Hairlines that cross one another about a billion times.
  const random = seededRandom(1);
  const hairlines = Array.from({length: 60_000}, () => {
    const [from, to] = [100 * random(), 100 * random()];
    return {
      polygon: [
        [from, 0],
        [from + 0.0002, 0],
        [to, 100],
      ],
    };
  });
  const place = folder();
  const {child, ended} = start(writeShapes(folder(), hairlines), join(place, "a.npy"), `--pixel 1um --jobs ${jobs}`);
  let progress = "";
  child.stderr.on("data", (text) => (progress += text));
  await until(() => /% done, \d+ s so far/.test(progress));
  child.kill(signal);
  expect((await ended).signal).toBe(signal);
  expect(fs.readdirSync(place)).toEqual([]);
});

test("a block that is broken off as too slow is finished by a thread, with the same bytes", async () => {
  const [alone, handedOver] = [join(folder(), "a.npy"), join(folder(), "a.npy")];
  await render(input, alone, SHORT);
  const racingClock = 'let time=0;performance.now=()=>time+=5000;process.on("worker",()=>console.error("thread"))';
  const node = ["--import", `data:text/javascript,${racingClock}`];
  const {code, stderr} = await start(input, handedOver, `${SHORT} --jobs 1`, {node}).ended;
  expect([code, stderr.match(/thread/g)]).toEqual([0, ["thread"]]);
  expect(digests(handedOver)).toBe(digests(alone));
});

test("SIGKILL leaves no file of that name, and the next run clears up", async () => {
  const place = folder();
  const {child, ended} = start(input, join(place, "a.tif"), `${ENDLESS} --jobs 1`);
  await until(() => fs.readdirSync(place).length > 0);
  child.kill("SIGKILL");
  await ended;
  expect(fs.readdirSync(place)).toEqual([expect.stringMatching(/^\..*partial$/)]);
  await render(input, join(place, "a.tif"), "--pixel 100um");
  expect(fs.readdirSync(place)).toEqual(["a.tif"]);
});

test.each([
  ["a.zarr", "", ".zarray"],
  ["tiles", "--tiles png --margin 2", "index.json"],
])("%s is the same when killed and resumed, and in three shards at once", async (name, more, last) => {
  const flags = `--pixel 1um --window 0,0,3000,3000 --stamp 160 ${more}`;
  const [whole, resumed, shared] = [0, 1, 2].map(() => join(folder(), name));
  await render(input, whole, flags);

  const {child, ended} = start(input, resumed, `${flags} --jobs 1`);
  await until(() => fs.existsSync(resumed) && fs.readdirSync(resumed).length > 3);
  child.kill("SIGKILL");
  await ended;
  expect(fs.existsSync(join(resumed, last))).toBe(false);
  expect((await start(input, resumed, `${flags} --jobs 2`).ended).stdout).toMatch(/stamps were already there/);
  expect(digests(resumed)).toEqual(digests(whole));

  const shards = await Promise.all(
    [1, 2, 3].map((i) => start(input, shared, `${flags} --jobs 1 --shard ${i}/3`).ended),
  );
  expect(shards.map(({code}) => code)).toEqual([0, 0, 0]);
  expect(digests(shared)).toEqual(digests(whole));
});

// A limit on the size of a file fails a write part of the way through, as a full disk does.
test.each(["a.npy", "a.png", "a.zarr"])("a write of %s that fails is explained, and loses nothing", async (name) => {
  const [place, whole] = [folder(), join(folder(), name)];
  const {code, stderr} = await start(input, join(place, name), `${SHORT} --jobs 1`, {before: "ulimit -f 8"}).ended;
  expect(code).toBe(1);
  expect(stderr).toMatch(/error: Cannot write .*: the file is larger than[^\n]*\n$/);
  expect(fs.readdirSync(place)).toEqual(name === "a.zarr" ? [name] : []);
  await Promise.all([render(input, whole, SHORT), render(input, join(place, name), SHORT)]);
  expect(digests(join(place, name))).toEqual(digests(whole));
});
