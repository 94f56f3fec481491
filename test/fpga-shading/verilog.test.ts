import {execFileSync} from "node:child_process";
import {readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {describe, expect, test} from "vitest";
import {hasIcarus, hasYosys} from "../../scripts/verilog-tools.js";
import {parseFormat} from "../../src/lib/chapters/fpga-shading/assembler/format.js";
import {resources} from "../../src/lib/chapters/fpga-shading/assembler/resources.js";
import {build} from "../../src/lib/chapters/fpga-shading/build.js";
import {SHADER_NAMES, SHADERS} from "../../src/lib/chapters/fpga-shading/shaders.js";
import {simulate} from "../../src/lib/chapters/fpga-shading/simulator/simulate.js";
import {SERIES_SHADER} from "../../src/lib/chapters/fpga-shading/sweeps.js";
import {toTestbench} from "../../src/lib/chapters/fpga-shading/verilog/testbench.js";
import {toVerilog} from "../../src/lib/chapters/fpga-shading/verilog/verilog.js";
import {scratch} from "../fidelity/studies.js";
import {edgeWords, randomShader, runBoth, surface} from "./helpers.js";

const tool = (cwd, program, ...args) =>
  execFileSync(program, args, {cwd, encoding: "utf8", stdio: "pipe", timeout: 600_000});

function icarus({circuit, run}, verilog = toVerilog(circuit)) {
  const cwd = scratch();
  writeFileSync(join(cwd, "all.v"), verilog + toTestbench(circuit, run));
  tool(cwd, "iverilog", "-g2005", "-o", "all.vvp", "all.v");
  return tool(cwd, "vvp", "-n", "all.vvp")
    .split("\n")
    .filter((line) => /^(\d|PASS|FAIL)/.test(line));
}

/** Every word of every result, in the same order and the same beat. */
function expectIdentical(simulated) {
  const lines = simulated.run.log.results.map(({beat, point, words}) => [beat, point, ...words].join(" "));
  expect(icarus(simulated)).toEqual([...lines, "PASS"]);
}

describe.skipIf(!hasIcarus)("in Icarus Verilog, the circuit is the simulator's to the bit and the beat", () => {
  // More points than the longest region has slots, so that every slot is used again.
  test.each(SHADER_NAMES)("for %s", (name) =>
    expectIdentical(runBoth(SHADERS[name], {grid: name === "marble" ? [8, 8] : [10, 13]})),
  );

  test.each([
    ["a slow bus and waiting neighbours", SHADERS.displaced, {bus: 2, grid: [6, 8]}],
    ["a late texture", SHADERS.textured, {fifo: 2, latency: 30}],
    ["short words and shared operators", SHADERS.metal, {format: parseFormat("7.10"), share: 9, grid: [4, 4]}],
    ["many regions", SERIES_SHADER, {cycles: 2, share: 1}],
    ["no inputs", surface("Ci = (1, 0.5, -2);"), {}],
    ["opacity", surface("Oi = u; Ci = v;"), {}],
  ])("with %s", (_, source, options) => expectIdentical(runBoth(source, options)));

  test.each(Array.from({length: 6}, (_, seed) => seed))("for random shader %d", (seed) => {
    const {source, options} = randomShader(seed);
    expectIdentical(runBoth(source, options));
  });

  test.each(["6.26", "12.20", "28.4", "6.4", "7.10"])("for every operator, at the ends of the range of %s", (name) => {
    const format = parseFormat(name);
    const {circuit, scene} = build(
      `displacement d() { P = (u * v, u / v, sqrt(u)); }
      surface s() { Ci = (u + v, min(u - v, max(u, v)), noise(u)); Oi = (exp(u), log(v), u == v ? u : cellnoise(u)); }`,
      {format},
    );
    const values = edgeWords(format, 14).map((word) => [word / 2 ** format.fraction]);
    const points = values.flatMap((u) => values.map((v) => ({u, v})));
    expectIdentical({circuit, run: simulate(circuit, {...scene, points})});
  });

  test("and the test bench notices when it is not", () => {
    const simulated = runBoth(SHADERS.facing, {grid: [4, 4]});
    expect(icarus(simulated, toVerilog(simulated.circuit).replace(" + HALF", "")).at(-1)).toMatch(/^FAIL: 16 of 16/);
  });
});

test.skipIf(!hasYosys)(
  "Yosys synthesizes matte for a Spartan-3, with the RAMs and multipliers that we count",
  {timeout: 600_000},
  () => {
    const {circuit} = build(SHADERS.matte, {format: parseFormat("8.8")});
    const cwd = scratch();
    writeFileSync(join(cwd, "matte.v"), toVerilog(circuit));
    // This is synth_xilinx without its repeated rounds of optimization, which take three quarters of its time.
    const part = (range) => `synth_xilinx -family xc3s -nowidelut -noiopad -top shader_matte -run ${range}`;
    const script = [
      ...["read_verilog matte.v", part(":prepare"), "proc; opt_clean; opt_reduce; opt_dff; wreduce; opt_clean"],
      ...[part("map_dsp:coarse"), "alumacc; memory -nomap", part("map_memory:map_ffram"), "memory_map"],
      ...["techmap -map +/techmap.v -D LUT_SIZE=4 -map +/xilinx/arith_map.v", part("map_cells:finalize")],
      ...["check -assert", "tee -o cells.txt stat"],
    ];
    tool(cwd, "yosys", "-q", "-p", script.join("; "));
    const totals = readFileSync(join(cwd, "cells.txt"), "utf8").split("Number of cells:").at(-1);
    const cells = [...totals.matchAll(/^ +(\S+) +(\d+)$/gm)].map(([, name, count]) => ({name, count: Number(count)}));
    const total = (kind) => cells.reduce((sum, {name, count}) => sum + (kind.test(name) ? count : 0), 0);
    const {rams, multipliers} = resources(circuit);
    expect([total(/^RAMB16/), total(/^MULT18X18/)]).toEqual([rams, multipliers]);
    expect(total(/^LUT/)).toBeGreaterThan(1000);
    // Nothing is left unmapped, and nothing has become a latch.
    expect(total(/^\$|^LD/)).toBe(0);
  },
);
