// `--backend gpu`, `bench --only backend` and micropixel/webgpu. Each opens a device, and compiles its kernels anew.
import {spawnSync} from "node:child_process";
import {cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync} from "node:fs";
import {join, resolve} from "node:path";
import {afterAll, describe, expect, test, vi} from "vitest";
import * as library from "../../src/lib/index.js";
import {createRenderer} from "../../src/lib/public/webgpu.js";
import {nodeGpu} from "../../src/node/gpu.js";
import {BUILT, digests, render, scratch, writeShapes} from "../output/helpers.js";
import {device} from "./device.js";

const newFolder = scratch();
const GPU = "--backend gpu --software";
const SHAPES = [{rect: [0.03, 0.02, 3.57, 0.91]}, {rect: [1.01, 0.5, 1.77, 2.33]}, {rect: [56.2, 0.3, 56.94, 0.77]}];
const input = writeShapes(newFolder(), SHAPES);
const WINDOW = "--pixel 100nm --window 0,0,60,2.5";

vi.spyOn(console, "error").mockImplementation(() => {});
afterAll(() => device?.destroy());

function micropixel(words, {main = BUILT, env = {}} = {}) {
  return spawnSync(process.execPath, [main, ...words.split(" ")], {encoding: "utf8", env: {...process.env, ...env}});
}

test("without the package, the message says what to install, and nothing is written", () => {
  const root = newFolder();
  cpSync("dist/cli", join(root, "dist/cli"), {recursive: true});
  cpSync("package.json", join(root, "package.json"));
  mkdirSync(join(root, "node_modules"));
  for (const name of readdirSync("node_modules").filter((name) => name !== "webgpu")) {
    symlinkSync(resolve("node_modules", name), join(root, "node_modules", name));
  }
  const main = join(root, "dist/cli/main.js");
  const {status, stderr} = micropixel(`render ${input} ${WINDOW} --backend gpu --out ${root}/out.npy`, {main});
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*npm install webgpu\n$/)]);
  expect(readdirSync(root)).not.toContain("out.npy");
});

test.each([
  ["--software", "--software needs --backend gpu"],
  [`${GPU} --method examples/points.mjs`, "only Micropixel's own methods"],
  [`${GPU} --correct`, "--correct works on the CPU"],
])("render refuses %s", async (flags, message) => {
  await expect(render(input, join(newFolder(), "out.npy"), `${WINDOW} ${flags}`)).rejects.toThrow(message);
});

test("the library says what to do where there is no adapter", async () => {
  for (const gpu of [undefined, {requestAdapter: async () => null}]) {
    await expect(createRenderer(gpu)).rejects.toThrow(/finds no GPU.*install the package webgpu/);
  }
});

describe.skipIf(!device)("with an adapter", () => {
  test.runIf(device?.adapterInfo.isFallbackAdapter)("software is refused, unless it is asked for", async () => {
    await expect(render(input, join(newFolder(), "out.npy"), `${WINDOW} --backend gpu`)).rejects.toThrow(
      /in software here, not on a GPU: .*SwiftShader.*give --software/,
    );
  });

  test.each([
    ["out.png", "--method rect-mask --levels 16 --bias 20nm --invert"],
    ["out.zarr", "--method rect-mask --stamp 100x16"],
  ])("render writes the CPU's very %s with %s", async (name, flags) => {
    const [cpu, gpu] = [join(newFolder(), name), join(newFolder(), name)];
    await render(input, cpu, `${WINDOW} ${flags}`);
    await render(input, gpu, `${WINDOW} ${flags} ${GPU}`);
    expect(digests(gpu)).toEqual(digests(cpu));
  });

  test("a job of areas records its back end, and goes on only with that", async () => {
    const [out, flags] = [join(newFolder(), "out.zarr"), `${WINDOW} --method rect --stamp 100x16`];
    await render(input, out, `${flags} ${GPU}`);
    const whole = digests(out);
    expect(JSON.parse(readFileSync(join(out, "micropixel-job.json"), "utf8")).settings.backend).toBe("gpu");
    await expect(render(input, out, flags)).rejects.toThrow('--backend was "gpu" and is now not given');
    expect(digests(out)).toEqual(whole);
  });

  test("a study names its back end, and keeps its measurements apart from the CPU's", () => {
    const folder = newFolder();
    const [file, out] = [join(folder, "study.json"), join(folder, "out")];
    const sources = [{file: input, layer: "1/0", pixel: "100nm", window: [0, 0, 4, 2.5]}];
    writeFileSync(file, JSON.stringify({version: 1, title: "Masks", sources, methods: [{method: "rect-mask"}]}));
    const resultsBy = (flags) => {
      rmSync(join(out, "results.json"), {force: true});
      const {status, stderr} = micropixel(`study ${file} --out ${out} --jobs 1 ${flags}`);
      expect(status, stderr).toBe(0);
      return {stderr, ...JSON.parse(readFileSync(join(out, "results.json"), "utf8"))};
    };
    const [cpu, gpu] = [resultsBy("--backend cpu"), resultsBy(GPU)];
    expect(gpu.rows).toEqual(cpu.rows);
    expect([cpu.backend, gpu.backend]).toEqual([undefined, expect.stringMatching(/^WebGPU /)]);
    expect(gpu.backend.includes("in software")).toBe(device.adapterInfo.isFallbackAdapter);
    expect(gpu.stderr).toMatch(/0 of [1-9]\d* tiles \(0%\) were handed to the CPU/);
    for (const name of ["report.html", "timings.csv"])
      expect(readFileSync(join(out, name), "utf8")).toContain(gpu.backend);
  });

  test("fidelity measures the same errors", () => {
    const rowsBy = (flags) => micropixel(`fidelity ${input} ${WINDOW} --method rect-mask --jobs 1 --json ${flags}`);
    const [cpu, gpu] = [rowsBy("--quiet"), rowsBy(GPU)];
    expect(JSON.parse(gpu.stdout)).toEqual(JSON.parse(cpu.stdout));
    expect(gpu.stderr).toMatch(/Drawn by WebGPU .* 0 of [1-9]/);
  });

  test("bench times it beside the CPU with no browser, verifies it and counts its work", () => {
    const words = `bench ${input} ${WINDOW} --method rect --only backend --quick --software --json --quiet`;
    const rows = JSON.parse(micropixel(words, {env: {CHROME_PATH: "no-such-browser"}}).stdout);
    expect(rows).toMatchObject(
      ["rect", "exact"].flatMap((method) => ["cpu", "webgpu"].map((backend) => ({method, backend, verified: true}))),
    );
    expect(rows[3]).toMatchObject({
      software: device.adapterInfo.isFallbackAdapter,
      work: {dispatches: 2, shareOnCpu: 0},
    });
  });

  test("the library renders as the CPU does", async () => {
    const renderer = await createRenderer(await nodeGpu(), {software: true});
    const [stamp, options] = [library.shapesOf(3, 2, {rects: [[0.3, 0.1, 2.6, 1.2]]}), {method: "rect", levels: 1000}];
    expect(await renderer.render(stamp, options)).toEqual(library.render(stamp, options));
    expect(renderer.work).toMatchObject({pixels: 6, tiles: 1, tilesOnCpu: 0});
    renderer.destroy();
  });
});
