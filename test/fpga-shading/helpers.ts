import {seededRandom} from "../../src/lib/base/random.js";
import {HOST} from "../../src/lib/chapters/fpga-shading/assembler/circuit.js";
import {build} from "../../src/lib/chapters/fpga-shading/build.js";
import {interpret} from "../../src/lib/chapters/fpga-shading/language/interpret.js";
import {simulate} from "../../src/lib/chapters/fpga-shading/simulator/simulate.js";

export const surface = (body) => `surface test() { ${body} }`;

/** Builds a shader on a small grid, and runs it both ways. */
export function runBoth(source, {bus = 0, latency = HOST.latency, ...options} = {}) {
  const built = build(source, {grid: [8, 8], ...options});
  const reference = interpret(built.shader, built.scene).outputs;
  return {...built, reference, run: simulate(built.circuit, built.scene, {bus, latency})};
}

export const largestDifference = (a, b) => a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);

/**
 * A shader of conditionals, loops, textures and derivatives on small whole numbers. Fixed point is exact for these, so
 * any difference from the interpreter is a fault of control or routing. With it come options to assemble and run it by.
 */
export function randomShader(seed) {
  const random = seededRandom(seed);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const variable = () => pick("a", "b", "c", "d");
  const value = () => pick(variable(), variable(), variable(), pick(1, 2, 3));
  const test = () => `${variable()} ${pick("<", ">=", "==", "!=")} ${value()}`;
  let loops = 0;
  function statement(depth, inLoop) {
    const body = (loop) => Array.from({length: pick(1, 2, 3)}, () => statement(depth + 1, loop)).join(" ");
    const simple = [
      () => `${variable()} = mod(${value()} ${pick("+", "-", "*")} ${value()} + ${value()}, ${pick(4, 5, 7)});`,
      () => `${variable()} = ${test()} ? ${value()} : ${value()};`,
      () => `{ float old = a; a = b; b = ${pick("c; c = old", "old")}; }`,
      () => `${variable()} = round(2 * float texture("checker", (${value()} + 0.5) / 8, 1 / 16));`,
      () => (inLoop ? `if (${test()}) ${pick("break", "continue")};` : `${variable()} = ${value()};`),
      () => `${variable()} = ${depth === 0 ? `mod(${pick("Du", "Dv")}(${variable()}) / 4, 4)` : value()};`,
    ];
    const compound = [
      () => `if (${test()}) { ${body(inLoop)} }`,
      () => `if (${test()} ${pick("&&", "||")} ${test()}) { ${body(inLoop)} } else { ${body(inLoop)} }`,
      (i = `i${loops++}`) => `for (float ${i} = 0; ${i} < min(${value()}, 3); ${i} += 1) { ${body(true)} }`,
    ];
    return pick(...(depth < 2 ? pick(simple, compound) : simple))();
  }
  const statements = Array.from({length: pick(2, 4, 6)}, () => statement(0, false));
  const source = surface(`float a = floor(4 * u), b = floor(8 * v), c = 1, d = a + b;
    ${statements.join("\n")} Ci = (a, b, c + 16 * d);`);
  const options = {
    grid: [4, 8],
    forwarding: pick("none", "single", "all"),
    split: pick(true, true, false),
    share: pick(1, 3, 4, 7),
    cycles: pick(2, 3, 4),
    fifo: pick(0, 3, 16),
    latency: pick(1, 9, 40),
    bus: pick(0, 0, 1, 3),
  };
  return {source, options};
}

/** The ends of a format's range and the words round zero and one, then random words of every size. */
export function edgeWords({integer, fraction}, count) {
  const [one, most, random] = [2 ** fraction, 2 ** (integer + fraction - 1) - 1, seededRandom(fraction)];
  const edges = [0, 1, -1, 3, one, -one, one + 1, one / 2, most, -most - 1];
  return Array.from({length: count}, (_, i) => edges[i] ?? ((random() < 0.5 ? -1 : 1) * most ** random()) | 0);
}
