import {describe, expect, test} from "vitest";
import {pixelIndex} from "../../src/lib/base/grey-map.js";
import {HOST} from "../../src/lib/chapters/fpga-shading/assembler/circuit.js";
import {parseFormat} from "../../src/lib/chapters/fpga-shading/assembler/format.js";
import {operatorsFor} from "../../src/lib/chapters/fpga-shading/assembler/operators.js";
import {resources} from "../../src/lib/chapters/fpga-shading/assembler/resources.js";
import {build} from "../../src/lib/chapters/fpga-shading/build.js";
import {imageError} from "../../src/lib/chapters/fpga-shading/measure.js";
import {PUBLISHED} from "../../src/lib/chapters/fpga-shading/published.js";
import {GRID, rectangleAt} from "../../src/lib/chapters/fpga-shading/scene/scene.js";
import {SHADER_NAMES, SHADERS} from "../../src/lib/chapters/fpga-shading/shaders.js";
import {simulate} from "../../src/lib/chapters/fpga-shading/simulator/simulate.js";
import {SERIES_SHADER} from "../../src/lib/chapters/fpga-shading/sweeps.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {errorBounds, shareOfBound} from "./error-bound.js";
import {edgeWords, largestDifference, randomShader, runBoth, surface} from "./helpers.js";

const FULL_RATE = 8_250_000;
const partsOf = (source, options) => resources(build(source, {grid: [8, 8], ...options}).circuit);

test.each(["6.26", "12.20", "16.16", "28.4", "6.4", "7.10"])(
  "products, quotients and roots in %s are the nearest word",
  (name) => {
    const format = parseFormat(name);
    const {mul, div, sqrt} = operatorsFor(format);
    const [one, most] = [1n << BigInt(format.fraction), (1n << BigInt(format.integer + format.fraction - 1)) - 1n];
    const saturate = (x) => Number(x > most ? most : x < -most ? -most - 1n : x);
    const words = edgeWords(format, 50);
    const wrong = [];
    for (const a of words) {
      const root = BigInt(sqrt(a));
      const square = 4n * BigInt(a) * one;
      if (a > 0 ? (2n * root - 1n) ** 2n > square || square >= (2n * root + 1n) ** 2n : root !== 0n)
        wrong.push(["sqrt", a]);
      for (const b of words) {
        if (mul(a, b) !== saturate((BigInt(a) * BigInt(b) + one / 2n) >> BigInt(format.fraction)))
          wrong.push(["mul", a, b]);
        if (b === 0) continue;
        const size = (2n * BigInt(Math.abs(a)) * one + BigInt(Math.abs(b))) / (2n * BigInt(Math.abs(b)));
        if (div(a, b) !== saturate(a < 0 !== b < 0 ? -size : size)) wrong.push(["div", a, b]);
      }
    }
    expect(wrong).toEqual([]);
  },
);

describe("the simulator agrees with the interpreter", () => {
  // Where a value is used many times, as in noise, the derived bound adds up errors that really cancel. So these
  // ceilings, in last places, keep the errors from growing unseen. They were set from observed errors, and prove nothing.
  const CEILINGS = {
    facing: 4,
    matte: 4,
    noisy: 144,
    metal: 33.2,
    plastic: 268,
    displaced: 480,
    marble: 1600,
    textured: 384,
    rectangle: 2,
  };

  test.each(SHADER_NAMES)("on %s over the whole scene, at each point to within what its format allows", (name) => {
    const both = runBoth(SHADERS[name], {grid: GRID});
    const {run, reference, scene} = both;
    const bounds = errorBounds(both);
    expect(scene.points).toHaveLength(11_040);
    expect(shareOfBound(run.outputs, reference, bounds)).toBeLessThanOrEqual(1);
    for (const output of Object.keys(run.outputs)) {
      expect(largestDifference(run.outputs[output], reference[output])).toBeLessThan(CEILINGS[name] * 2 ** -20);
    }
    if (name === "marble") return;
    expect([run.rate, run.latency]).toEqual([FULL_RATE, 4 * partsOf(SHADERS[name], {grid: GRID}).stages]);
    if (name !== "rectangle") return;
    const rects = new Map(scene.points.map(({P}) => rectangleAt(P[0], P[1])).map((rect) => [String(rect), rect]));
    const exact = render(shapesOf(...GRID, {rects: [...rects.values()]}), {float: true});
    const truth = scene.points.flatMap(({P}) =>
      Array(3).fill(exact.values[pixelIndex(exact, Math.floor(P[0]), Math.floor(P[1]))]),
    );
    expect(shareOfBound(run.outputs, {Ci: truth}, bounds)).toBeLessThanOrEqual(1);
  });

  test.each(SHADER_NAMES)("on %s about 256 times as closely with eight more bits", (name) => {
    const runs = ["8.14", "8.22"].map((format) =>
      runBoth(SHADERS[name], {grid: [28, 18], format: parseFormat(format)}),
    );
    const [coarse, fine] = runs.map(({run, reference}) => imageError(run.outputs, reference).rmsError);
    expect(Math.abs(Math.log2(coarse / fine) - 8)).toBeLessThan(2);
    // The bound is no blank cheque: it tells the two formats apart.
    expect(shareOfBound(runs[0].run.outputs, runs[0].reference, errorBounds(runs[1]))).toBeGreaterThan(1);
  });

  test("exactly, on random control flow assembled in random ways", () => {
    const stalls = {texture: 0, neighbours: 0};
    for (let seed = 0; seed < 150; seed++) {
      const {source, options} = randomShader(seed);
      const {run, reference} = runBoth(source, options);
      expect(largestDifference(run.outputs.Ci, reference.Ci), `${seed}: ${source}`).toBe(0);
      for (const kind in stalls) stalls[kind] += run.stalls[kind];
    }
    expect(Math.min(stalls.texture, stalls.neighbours)).toBeGreaterThan(100);
  });
});

describe("time", () => {
  test.each([1, 10, 100, 1000])("a straight line of %d steps shades 8.25 million points a second", (steps) => {
    const both = runBoth(surface(`float y = v; ${"y = 0.25 + y * u;".repeat(steps)} Ci = y;`));
    const {circuit, run, reference} = both;
    const {stages, cycles, accesses} = resources(circuit);
    expect(stages).toBeGreaterThan(2 * steps);
    expect([cycles, run.rate, run.latency, run.cycles]).toEqual([4, FULL_RATE, 4 * stages, 4 * (stages + 64)]);
    expect(accesses).toBeLessThanOrEqual(8);
    expect(shareOfBound(run.outputs, reference, errorBounds(both))).toBeLessThanOrEqual(1);
  });

  test("a region is no deeper than a block RAM", () => {
    const {circuit, run} = runBoth(surface(`float y = v; ${"y = 1 / (1 + y);".repeat(120)} Ci = y;`));
    expect(circuit.regions.length).toBeGreaterThan(2);
    expect(Math.max(...circuit.regions.map(({length}) => length))).toBeLessThanOrEqual(512);
    expect([run.rate, run.outputs.Ci[0]]).toEqual([FULL_RATE, expect.closeTo((Math.sqrt(5) - 1) / 2, 5)]);
  });

  test.each([1, 4, 110])("at %d cycles a word, it follows the words and not the stages", (bus) => {
    for (const {name} of PUBLISHED) {
      const {circuit, scene} = build(SHADERS[name], {grid: [8, 100]});
      const {writes, reads, stages} = resources(circuit);
      const transfers = 800 * (writes + reads) * bus;
      const {cycles} = simulate(circuit, scene, {...HOST, bus});
      // The bus is idle only while the pipeline fills and drains.
      expect(cycles).toBeGreaterThanOrEqual(transfers);
      expect(cycles - transfers).toBeLessThan(4 * 4 * stages);
    }
  });

  test("our shaders need the paper's words, but that its displacement also sends u and v", () => {
    for (const {name, writes, reads} of PUBLISHED) {
      expect(partsOf(SHADERS[name])).toMatchObject({writes: name === "displaced" ? writes - 2 : writes, reads});
    }
  });

  test("a conditional costs nothing, a turn costs a lap, and loops in their own regions do not add up", () => {
    const loop = (turns) => `for (i = 0; i < ${turns}; i += 1) x = x * v + u;`;
    const rate = (body, split) => runBoth(surface(`float i, x = u; ${body} Ci = x;`), {grid: [50, 50], split}).run.rate;
    expect(rate("if (u < v) x = u * v; else x = 1 / u;", true)).toBe(FULL_RATE);
    expect(FULL_RATE / rate(loop(3), true)).toBeCloseTo(4, 1);
    expect(FULL_RATE / rate(loop(3) + loop(2), true)).toBeCloseTo(4, 1);
    expect(FULL_RATE / rate(loop(3) + loop(2), false)).toBeCloseTo(6, 0);
  });

  test("a texture stalls no point until its latency passes the FIFO", () => {
    const [within, beyond] = [20, 21].map(
      (latency) => runBoth(SHADERS.textured, {grid: [30, 30], fifo: 20, latency}).run,
    );
    expect([within.stalls.texture, within.rate]).toEqual([0, FULL_RATE]);
    expect(beyond.stalls.texture).toBeGreaterThan(0);
    expect(beyond.rate).toBeLessThan(FULL_RATE);
    expect(beyond.outputs).toEqual(within.outputs);
  });

  test.each([true, false])("neighbours are right after a loop of uneven length, with split %s", (split) => {
    const body = "float n = 0, most = floor(30 * pow(cellnoise(8 * u, 64 * v), 8)); while (n < most) n += 1;";
    const {run, reference} = runBoth(surface(`${body} Ci = (Du(n), Dv(n) / 64, Du(Dv(n) / 64));`), {
      grid: [8, 64],
      split,
    });
    expect(largestDifference(run.outputs.Ci, reference.Ci)).toBe(0);
    expect(run.stalls.neighbours).toBeGreaterThan(0);
  });
});

describe("the assembler's trade-offs", () => {
  const PLAIN = {forwarding: "none", split: false, share: 1};
  const plain = partsOf(SERIES_SHADER, PLAIN);

  test("a busy RAM lengthens the beat, which FIFOs or regions cure at their own price", () => {
    const [fifos, regions] = [{forwarding: "all"}, {split: true}].map((cure) =>
      partsOf(SERIES_SHADER, {...PLAIN, ...cure}),
    );
    expect([plain.cycles, fifos.cycles, regions.cycles]).toEqual([Math.ceil(plain.accesses / 2), 4, 4]);
    expect(plain.cycles).toBeGreaterThan(4);
    expect(fifos.fifoBits).toBeGreaterThan(plain.fifoBits);
    expect(regions.rams).toBeGreaterThan(plain.rams);
  });

  test.each([2, 4, 8, 16])("sharing by %d divides the multipliers, and does not add to the RAM's cycles", (share) => {
    const {cycles, multipliers} = partsOf(SERIES_SHADER, {...PLAIN, share});
    expect([cycles, multipliers]).toEqual([Math.max(share, plain.cycles), Math.ceil(plain.multipliers / share)]);
  });

  test("none of them changes a bit of the picture", () => {
    const {outputs} = runBoth(SHADERS.plastic).run;
    for (const options of [PLAIN, {forwarding: "all", share: 16}, {cycles: 2, share: 2}]) {
      expect(runBoth(SHADERS.plastic, options).run.outputs).toEqual(outputs);
    }
  });
});
