import * as fs from "node:fs";
import {dirname, join} from "node:path";
import {parseHTML} from "linkedom";
import {afterEach, describe, expect, test, vi} from "vitest";
import {toSvg} from "../../src/lib/report/svg.js";
import {toCsv, toHtml, toLatex, toMarkdown} from "../../src/lib/report/table.js";
import {checkOwnFiles, writeFolder} from "../../src/node/study/output.js";
import {digests, render, scratch, start, writeShapes} from "../output/helpers.js";
import {read} from "../output/readers.js";

vi.mock("node:fs", {spy: true});
vi.mock("../../src/node/sleep.js");
afterEach(() => vi.resetAllMocks());
const real = await vi.importActual<typeof fs>("node:fs");

/** Makes a call of the file system fail with a code, whenever `when` says so. */
function failing(call, code, when) {
  vi.mocked(Reflect.get(fs, call)).mockImplementation((...args) => {
    if (when(...args)) throw Object.assign(new Error(code), {code, syscall: call});
    return real[call](...args);
  });
}

const folder = scratch();
const square = writeShapes(folder(), [{rect: [0, 0, 1, 1]}]);
const areaIn = async (path) => (await read(path)).values.reduce((sum, value) => sum + value, 0) / 100;

describe("the default window", () => {
  test.each([
    ["--bias 50nm", 1.21, 12],
    ["--bias 250nm", 2.25, 16],
    ["--bias=-50nm", 0.81, 10],
    ["--bias=-50nm --invert", 1.44 - 1.21, 12],
    ["--distortion x=150nm", 1, 14],
  ])("holds all that %s writes", async (flags, area, side) => {
    const out = join(folder(), "a.npy");
    await render(square, out, `--pixel 100nm --float ${flags}`);
    expect(await areaIn(out)).toBeCloseTo(area, 4);
    expect((await read(out)).width).toBe(side);
  });

  test("stays the layer's bounds in a folder that was begun over them", async () => {
    const [out, flags] = [join(folder(), "a.zarr"), "--pixel 100nm --float --bias 50nm --stamp 4x4"];
    await render(square, out, `${flags} --window 0,0,1,1 --shard 1/2`);
    await render(square, out, `${flags} --shard 2/2`);
    expect(await areaIn(out)).toBe(1);
  });
});

test.each([
  ["a.zarr", "", "0/0", ".zarray"],
  ["tiles", "--tiles npy", "r000_c000.npy", "index.json"],
])("%s is not completed while a stamp is missing", async (name, tiles, stamp, last) => {
  const flags = `--pixel 100nm --window 0,0,2,1 --stamp 5x5 ${tiles}`;
  const [out, whole] = [join(folder(), name), join(folder(), name)];
  await render(square, whole, flags);
  await render(square, out, `${flags} --shard 1/2`);
  // The first time the folder is unfinished, and the second time it was whole.
  for (const _ of [1, 2]) {
    fs.rmSync(join(out, stamp));
    await expect(render(square, out, `${flags} --shard 2/2`)).rejects.toThrow(/1 of its stamps.*again: 1\/2\.$/);
    expect(fs.existsSync(join(out, last))).toBe(false);
    await render(square, out, `${flags} --shard 1/2`);
    expect(digests(out)).toEqual(digests(whole));
  }
});

describe("a name that another program holds", () => {
  test("is tried again", async () => {
    const out = join(folder(), "a.npy");
    let tries = 0;
    failing("renameSync", "EBUSY", () => ++tries < 4);
    await render(square, out, "--pixel 100nm --float");
    expect([await areaIn(out), fs.readdirSync(dirname(out))]).toEqual([1, ["a.npy"]]);
  });

  test.each([
    ["the old file", (_, to) => to.endsWith("a.npy")],
    ["the new file", () => true],
  ])("leaves the finished file under a name that is told, if it is %s", async (_, when) => {
    const out = join(folder(), "a.npy");
    failing("renameSync", "EPERM", when);
    await expect(render(square, out, "--pixel 100nm --float")).rejects.toThrow(/kept as .*a\.new1\.npy/);
    expect(await areaIn(join(dirname(out), "a.new1.npy"))).toBe(1);
  });

  test("leaves a folder's stamp", async () => {
    const out = join(folder(), "tiles");
    failing("renameSync", "EPERM", () => true);
    const {message} = await render(square, out, "--pixel 100nm --tiles npy --stamp 10").catch((error) => error);
    expect(fs.statSync(/kept as (.*)\. Close/.exec(message)[1]).size).toBe(228);
  });
});

describe("a study's folder", () => {
  const report = (text) =>
    new Map([
      ["report.md", text],
      ["tables/a.md", text],
    ]);

  test.each(["report.md", "tables/a.md"])("keeps the user's own %s", (name) => {
    const out = folder();
    fs.mkdirSync(join(out, "tables"));
    fs.writeFileSync(join(out, name), "mine");
    const before = digests(out);
    if (name === "report.md") expect(() => checkOwnFiles(out)).toThrow(/would replace report.md/);
    expect(() => writeFolder(out, report("ours"))).toThrow(`would replace ${name}`);
    expect(digests(out)).toEqual(before);
  });

  test("keeps the last report whole on a full disk, and is written again afterwards", () => {
    const out = folder();
    writeFolder(out, report("first"));
    const before = digests(out);
    failing("writeFileSync", "ENOSPC", (path) => path.includes("tables"));
    expect(() => writeFolder(out, report("second"))).toThrow(/the disk is full/);
    expect(digests(out)).toEqual(before);
    vi.resetAllMocks();
    writeFolder(out, report("third"));
    expect(fs.readFileSync(join(out, "report.md"), "utf8")).toBe("third");
  });
});

test.runIf(process.platform === "linux").each([8e6, 4e6])("two threads render under ulimit -v %i", async (limit) => {
  const out = join(folder(), "a.npy");
  const flags = "--pixel 0.5nm --float --method trap-mask --jobs 2";
  const {code, stderr} = await start(square, out, `${flags} --quiet`, {before: `ulimit -v ${limit}`}).ended;
  expect([code, stderr]).toEqual([0, ""]);
  expect(await areaIn(out)).toBe(40_000);
});

describe("control characters in a name", () => {
  const NAME = "a\x1b[2J\x9b\u202e\ufffeb";
  const RAW = /[^\n\x20-\x7eµ×−]/;

  test("are spelt out on the terminal", async () => {
    const out = join(folder(), `${NAME}.npy`);
    const [written, refused] = await Promise.all([square, NAME].map((file) => start(file, out, "--pixel 1um").ended));
    for (const text of [written.stdout, refused.stderr]) expect(text).toContain("a\\u001b[2J\\u009b\\u202e\\ufffeb");
  });

  test("reach no table or chart", () => {
    const table = {columns: [{key: "name", label: NAME}], rows: [{name: NAME}], caption: NAME};
    for (const write of [toCsv, toHtml, toMarkdown, toLatex]) expect(write(table)).not.toMatch(RAW);
    expect(toSvg({marks: []}, NAME, parseHTML("<html></html>").document)).not.toMatch(RAW);
  });
});
