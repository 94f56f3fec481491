// Runs a circuit over a scene, a beat at a time. What happens in which cycle of a beat is fixed by the assembler.
import {sum} from "d3";
import {type Circuit, CLOCK, type Exchange, HOST, type Host, type Region} from "../assembler/circuit.js";
import {encoder} from "../assembler/format.js";
import {operatorsFor} from "../assembler/operators.js";
import {resources} from "../assembler/resources.js";
import type {Shaded} from "../language/interpret.js";
import {LIMITS, tooMuchWork} from "../limits.js";
import type {Scene} from "../scene/scene.js";
import {Bus} from "./bus.js";
import {neighbourCache, type Request, textureProvider} from "./exchanges.js";
import {EMPTY, Ring} from "./ring.js";

export interface Run {
  readonly outputs: Shaded;
  /** From the first word written to the last word read. */
  readonly cycles: number;
  /** Cycles that the quickest point spent in the pipeline. */
  readonly latency: number;
  /** Points a second, between the first result and the last. */
  readonly rate: number;
  readonly stalls: {readonly texture: number; readonly neighbours: number};
  /** All that crossed the circuit's ports, for a test bench to play back. */
  readonly log: {
    readonly inputs: readonly number[][];
    readonly offered: readonly number[];
    readonly room: readonly number[];
    readonly results: readonly {beat: number; point: number; words: number[]}[];
    readonly requests: ReadonlyMap<Exchange, readonly Request[]>;
  };
}

/** `watch` sees the rings as each beat starts, and ends the run early by returning false. */
export function simulate(
  circuit: Circuit,
  scene: Scene,
  host: Host = HOST,
  watch?: (beat: number, rings: readonly Ring[]) => boolean,
): Run {
  const {cycles, format} = circuit;
  const count = scene.points.length;
  const inputs = inputWords(circuit, scene);
  const requests = new Map<Exchange, Request[]>();
  const providerIn = (region: Region) => (exchange: Exchange) => {
    if (exchange.kind === "neighbours") return neighbourCache(region, circuit);
    requests.set(exchange, []);
    return textureProvider(exchange, circuit, host.latency, requests.get(exchange) as Request[]);
  };
  const [operators, turns] = [operatorsFor(format), new Int32Array(count)];
  const rings = circuit.regions.map((region) => new Ring(region, operators, providerIn(region), turns));
  const {writes, reads} = resources(circuit);
  const bus = new Bus(count, writes * host.bus, reads * host.bus);
  const entries: number[] = [];
  const results: {beat: number; point: number; words: number[]}[] = [];

  let beats = 0;
  for (let beat = 0; bus.read < count && watch?.(beat, rings) !== false; beat++) {
    const now = (beat + 1) * cycles;
    bus.advance(beat, now, entries.length, results.length);
    // From the last region to the first, as a point that leaves makes room for the one behind it in the same beat.
    let room = results.length < bus.room.length;
    for (let i = rings.length - 1; i >= 0; i--) {
      const ring = rings[i];
      ring.run(beat);
      const point = room ? ring.leaving() : EMPTY;
      if (point !== EMPTY && i + 1 < rings.length) rings[i + 1].enter(point, ring.leave());
      else if (point !== EMPTY) results.push({beat, point, words: ring.leave()});
      room = ring.hasRoom();
    }
    if (room && entries.length < bus.offered.length) {
      rings[0].enter(entries.length, inputs[entries.length]);
      entries.push(beat);
    }
    bus.advance(beat, now, entries.length, results.length);
    if (++beats % 256 === 0 && beats * rings.length + sum(rings, ({work}) => work) > LIMITS.simulatorWork) {
      throw tooMuchWork(LIMITS.simulatorWork, "simulator");
    }
    // An empty pipeline has nothing to do until the bus has finished.
    if (!watch && results.length === bus.offered.length) beat = Math.max(beat, Math.ceil(bus.freeAt / cycles) - 2);
  }

  const span = (results.at(-1)?.beat ?? 0) - (results[0]?.beat ?? 0);
  return {
    outputs: outputValues(circuit, results, count),
    cycles: bus.freeAt,
    latency: cycles * results.reduce((least, {beat, point}) => Math.min(least, beat - entries[point]), Infinity),
    rate: (CLOCK * (count - 1)) / (span * cycles),
    stalls: {
      texture: sum(rings, ({stalls}) => stalls.texture),
      neighbours: sum(rings, ({stalls}) => stalls.neighbours),
    },
    log: {inputs, offered: bus.offered, room: bus.room, results, requests},
  };
}

function inputWords({inputs, format}: Circuit, {points}: Scene): number[][] {
  const encode = encoder(format);
  const places = inputs.map((input) => input.split("_")).map(([name, part = "x"]) => ({name, i: "xyz".indexOf(part)}));
  return points.map((point) => places.map(({name, i}) => encode(point[name][i])));
}

function outputValues({outputs, format}: Circuit, results: Run["log"]["results"], count: number): Shaded {
  const values: Shaded = {};
  for (const [i, output] of outputs.entries()) {
    const name = output.split("_")[0];
    values[name] ??= new Float64Array(3 * count);
    for (const {point, words} of results) values[name][3 * point + (i % 3)] = words[i] / 2 ** format.fraction;
  }
  return values;
}
