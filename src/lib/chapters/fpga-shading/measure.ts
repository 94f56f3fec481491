// Runs a circuit beside the reference, and says what it costs and how far apart they are.

import {LEVELS} from "../../base/grey-map.js";
import {MAJOR_ERROR} from "../../fidelity/compare.js";
import {CLOCK, HOST, type Host} from "./assembler/circuit.js";
import {canBeFiner, cureForRange, type Format, formatName} from "./assembler/format.js";
import {resources} from "./assembler/resources.js";
import type {Build} from "./build.js";
import {type Interpreted, interpret, type Shaded} from "./language/interpret.js";
import {type Run, simulate} from "./simulator/simulate.js";

/** In grey levels, over the three parts of every point's colour as it is shown: cut off at black and white. */
export function imageError({Ci}: Shaded, reference: Shaded): {maxError: number; rmsError: number} {
  const shown = (value: number): number => LEVELS * Math.min(1, Math.max(0, value));
  let [maxError, squares] = [0, 0];
  for (let i = 0; i < Ci.length; i++) {
    const error = Math.abs(shown(Ci[i]) - shown(reference.Ci[i]));
    maxError = Math.max(maxError, error);
    squares += error * error;
  }
  return {maxError, rmsError: Math.sqrt(squares / Ci.length)};
}

export function timing({latency, rate, cycles, stalls}: Run) {
  return {latency, rate, seconds: cycles / CLOCK, stalls: stalls.texture + stalls.neighbours};
}

export function measure({shader, scene, circuit}: Build, host: Host = HOST) {
  const reference = interpret(shader, scene);
  const run = simulate(circuit, scene, host);
  const report = {
    name: circuit.name,
    format: formatName(circuit.format),
    scene: scene.name,
    points: scene.points.length,
    ...resources(circuit),
    bus: host.bus,
    ...timing(run),
    ...imageError(run.outputs, reference.outputs),
  };
  return {report, run, warning: report.maxError > MAJOR_ERROR ? explain(reference, circuit.format) : undefined};
}

export type Report = ReturnType<typeof measure>["report"];

function explain({largest}: Interpreted, format: Format): string {
  return `The circuit's colours are more than a grey level from the interpreter's. ${causeOfError(largest, format)}`;
}

function causeOfError(largest: number, format: Format): string {
  const range = 2 ** (format.integer - 1);
  if (largest >= range) {
    return `The shader's values reach ${Number(largest.toPrecision(3))}, and the format ends at ±${range}. ${cureForRange(largest)}.`;
  }
  const jump = "a point lies right on a jump of floor, step, cellnoise or a comparison";
  return canBeFiner(format, largest)
    ? `More fraction bits help, unless ${jump}.`
    : `No finer format holds its values. Either the shader magnifies a very small one, or ${jump}.`;
}
