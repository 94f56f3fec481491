import {readdirSync, readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {decode} from "fast-png";
import {afterEach, expect, test, vi} from "vitest";
import {shaderCommand} from "../../src/cli/shader.js";
import {FUNCTIONS} from "../../src/lib/chapters/fpga-shading/language/calls.js";
import {scratch} from "../fidelity/studies.js";

afterEach(() => vi.restoreAllMocks());

async function run(...args) {
  const [log, error] = ["log", "error"].map((stream) =>
    vi
      .spyOn(console, stream)
      .mockImplementation(() => {})
      .mockClear(),
  );
  const command = shaderCommand()
    .exitOverride()
    .configureOutput({writeErr() {}});
  await command.parseAsync(["--grid", "16x16", ...args], {from: "user"});
  return {stdout: log.mock.calls.join("\n"), stderr: error.mock.calls.join("\n")};
}

function saved(source, name = "a shader é.sl") {
  const folder = scratch();
  writeFileSync(join(folder, name), source);
  return {folder, file: join(folder, name)};
}

test("writes the assembly, the Verilog, a test bench and the picture", async () => {
  const {folder, file} = saved("surface flat(color paint = 0) { Ci = paint; }");
  const out = join(folder, "new", "out");
  const {stdout} = await run(file, "--set", "paint=1,0.2,0", "--out", out);
  expect(stdout).toContain("8.25 million points a second");
  expect(readdirSync(out).sort()).toEqual(["flat.asm", "flat.png", "flat.v", "flat_tb.v"]);
  const printed = await run(file, "--set", "paint=1,0.2,0", "--print", "verilog");
  expect(readFileSync(join(out, "flat.v"), "utf8")).toBe(`${printed.stdout}\n`);
  // The middle row crosses the background, the tube, the hole, the tube and the background.
  const {width, height, data} = decode(readFileSync(join(out, "flat.png")));
  const row = Array.from({length: width}, (_, x) => String(data.slice(4 * (0.45 * height * width + x)).slice(0, 3)));
  expect(row.filter((color, x) => color !== row[x - 1])).toEqual(["0,0,0", "255,51,0", "0,0,0", "255,51,0", "0,0,0"]);
});

test("reports what its flags ask for, and warns of a poor format", async () => {
  const {stdout, stderr} = await run("example:plastic", "--json", "--share", "8", "--bus", "50", "--format", "8.4");
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({name: "plastic", format: "8.4", points: 256, cycles: 8, writes: 11, reads: 5});
  expect(report.seconds / ((256 * 16 * 50) / 33e6)).toBeCloseTo(1, 1);
  expect(stderr).toMatch(/More fraction bits/);
  const overflow = saved("surface big() { Ci = u * 100 * 100 / 100 / 100; }");
  expect((await run(overflow.file)).stderr).toMatch(/values reach 9690.*more integer bits/);
  expect(JSON.parse((await run("example:rectangle", "--json")).stdout).scene).toBe("stamp");
});

test.each([
  ["surface a() { Ci = ; }", [], /Line 1, column 20: expected a value/],
  ["surface a() { while (u > 0) Ci += 1; }", [], /stopped after 1,000 turns/],
  ["surface a(float k = 1) {}", ["--set", "K=2"], /no parameter "K". It has k/],
  ["surface a(float k = 1) {}", ["--set", "k=0,5"], /give it one number/],
  ["surface a() {}", ["--format", "20.20"], /not a number format/],
  ["surface a() {}", ["--grid", "1x9"], /from 2 to 256/],
])("%s %j is refused and leaves nothing", async (source, flags, message) => {
  const {folder, file} = saved(source);
  await expect(run(file, "--out", join(folder, "out"), ...flags)).rejects.toThrow(message);
  expect(readdirSync(folder)).toHaveLength(1);
});

test("does not write over its own source", async () => {
  const {folder, file} = saved("surface a() {}", "a.v");
  await expect(run(file, "--out", folder)).rejects.toThrow(/an input of this job/);
  expect([readdirSync(folder), readFileSync(file, "utf8")]).toEqual([["a.v"], "surface a() {}"]);
});

test("the manual names every function and flag", () => {
  const manual = readFileSync(new URL("../../docs/fpga-shading.md", import.meta.url), "utf8");
  const names = [...FUNCTIONS.keys(), ...shaderCommand().options.map(({long}) => long)];
  expect(names.filter((name) => !new RegExp(`\`${name}\\b`).test(manual))).toEqual([]);
});
