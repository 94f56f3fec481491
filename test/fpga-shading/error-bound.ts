// How far a circuit may be from exact arithmetic, worked out from its number format alone: a running error analysis.
// Each word carries a bound on its error, and each operator passes on its operands' bounds and adds its own rounding.
// It never sees the interpreter's or the simulator's results, and takes it that no point lies on a jump.
import {expand} from "../../src/lib/chapters/fpga-shading/assembler/expand.js";
import {encoder} from "../../src/lib/chapters/fpga-shading/assembler/format.js";
import {operatorsFor} from "../../src/lib/chapters/fpga-shading/assembler/operators.js";
import {isRegister} from "../../src/lib/chapters/fpga-shading/compiler/program.js";
import {neighbourOf} from "../../src/lib/chapters/fpga-shading/scene/scene.js";
import {textureNamed} from "../../src/lib/chapters/fpga-shading/scene/textures.js";

/** All errors are in units of the last place. */
const ROUNDING = 1 / 2;
/** A constant is rounded, and may be part of a polynomial that is fitted to half the last place. */
const CONSTANT = ROUNDING + 1 / 2;
/** A texture's colours lie in 0 to 1, and it has 64 texels a side. */
const TEXTURE_SLOPE = 64;

const {abs, max, sqrt} = Math;

/** By operator: the bound of its result, from its operands as {word, error}. */
function rulesFor(one) {
  const sum = (a, b) => a.error + b.error;
  const either = (a, b) => max(a.error, b.error);
  const exact = () => 0;
  const root = (word) => sqrt(max(0, word) * one);
  return {
    ...{add: sum, sub: sum, min: either, max: either},
    ...{lt: exact, eq: exact, floor: exact, exponent: exact, hash: exact},
    mul: (a, b) => (abs(a.word) * b.error + abs(b.word) * a.error + a.error * b.error) / one + ROUNDING,
    // A quotient by zero has a value by definition.
    div: (a, b) =>
      b.word === 0 ? 0 : (one * (a.error + abs(a.word / b.word) * b.error)) / max(0, abs(b.word) - b.error) + ROUNDING,
    sqrt: ({word, error}) => max(root(word + error) - root(word), root(word) - root(word - error)) + ROUNDING,
    select: (test, yes, no) => (test.word === 0 ? no : yes).error,
    // These drop the bits that lie beyond the last place.
    power: ({word}) => (2 ** Math.floor(word / one) * one < 1 ? 1 : 0),
    uniform: () => (one < 512 ? 1 : 0),
    slope: (_, offset) => offset.error + 1 / 2,
  };
}

/** For a build: by the name of an output, a bound on each of its three numbers at each point. */
export function errorBounds({assembly, circuit: {format}, scene}) {
  const {inputs, outputs, blocks} = expand(assembly, format, scene);
  const [one, encode, operators] = [2 ** format.fraction, encoder(format), operatorsFor(format)];
  const rules = rulesFor(one);

  // Registers and constants are numbered, so that a point's state is one array.
  const slots = new Map();
  const start = [];
  function slotOf(value) {
    if (!slots.has(value))
      slots.set(value, start.push(isRegister(value) ? undefined : {word: value[0], error: CONSTANT}) - 1);
    return slots.get(value);
  }
  const code = blocks.map(({instructions, ending}) => ({
    ...ending,
    steps: instructions.map(({op, result, operands}) => ({
      ...{operate: operators[op], rule: rules[op]},
      ...{to: slotOf(result), from: operands.map(slotOf)},
    })),
    operands: ending.operands.map(slotOf),
    results: ending.results.map(slotOf),
  }));
  const places = inputs.map((input) => {
    const [name, part = "x"] = input.name.split("_");
    return {name, part: "xyz".indexOf(part), slot: slotOf(input)};
  });

  function lookUp({texture, at}, [s, t]) {
    const error = TEXTURE_SLOPE * (s.error + t.error) + ROUNDING;
    return textureNamed(texture, at)(s.word / one, t.word / one).map((part) => ({word: encode(part), error}));
  }

  /** Yields what the point shows its neighbours, and is resumed with their answer. Returns its outputs. */
  function* shade(point) {
    const state = start.slice();
    for (const {name, part, slot} of places) state[slot] = {word: encode(point[name][part]), error: ROUNDING};
    for (let block = code[0]; ; ) {
      for (const {operate, rule, to, from} of block.steps) {
        const a = state[from[0]];
        const b = state[from[1] ?? from[0]];
        const c = state[from[2] ?? from[0]];
        state[to] = {word: operate(a.word, b.word, c.word), error: rule(a, b, c)};
      }
      const {kind, operands, results, targets} = block;
      const given = operands.map((slot) => state[slot]);
      if (kind === "exit") return given;
      const answers = kind === "neighbours" ? yield given : kind === "texture" ? lookUp(block, given) : given;
      for (const [i, slot] of results.entries()) state[slot] = answers[i];
      block = code[targets[kind === "branch" && given[0].word === 0 ? 1 : 0]];
    }
  }

  const runs = scene.points.map(shade);
  let stops = runs.map((run) => run.next());
  while (!stops[0].done) {
    const shown = stops.map(({value}) => value);
    stops = runs.map((run, point) => {
      const others = [0, 1].map((axis) => neighbourOf(point, axis, scene.columns));
      const ahead = others.map((other) => ({word: other > point ? one : 0, error: 0}));
      return run.next([...ahead, ...others.flatMap((other) => shown[other])]);
    });
  }
  const boundsOf = (k) => stops.flatMap(({value}) => value.slice(3 * k, 3 * k + 3).map(({error}) => error / one));
  const names = outputs.filter((_, i) => i % 3 === 0).map((part) => part.split("_")[0]);
  return Object.fromEntries(names.map((name, k) => [name, boundsOf(k)]));
}

/** The largest error of any output as a share of its own bound. A bound that says nothing gives NaN, which fails any test. */
export function shareOfBound(outputs, truth, bounds) {
  let largest = 0;
  for (const [name, values] of Object.entries(outputs)) {
    for (const [i, value] of values.entries()) {
      const [error, bound] = [abs(value - truth[name][i]), bounds[name][i]];
      largest = max(largest, Number.isFinite(bound) ? error && error / bound : Number.NaN);
    }
  }
  return largest;
}
