// The start of a run, kept beat by beat for a figure. Plain data, so that it can leave a worker.
import {group, sum} from "d3";
import {HOST, type Region} from "../assembler/circuit.js";
import type {Build} from "../build.js";
import {EMPTY} from "./ring.js";
import {simulate} from "./simulate.js";

export interface StageNote {
  /** The name of the block or the FIFO that starts here. */
  readonly starts?: string;
  readonly waits: boolean;
  /** What the stage does, in words. */
  readonly does: string;
}

export interface Trace {
  /** The stages of each region, as far as they are kept. */
  readonly regions: readonly StageNote[][];
  /** How many there are, kept or not. */
  readonly stages: number;
  /** For each beat: the label and the number of the point at each kept stage. The label of no point is −1. */
  readonly frames: readonly {labels: Int32Array; points: Int32Array}[];
}

const [MOST_STAGES, MOST_BEATS] = [400, 600];

function notes({length, nodes, blocks, controls, exchanges}: Region): StageNote[] {
  const byStage = group(nodes, ({stage}) => stage);
  return Array.from({length}, (_, stage) => {
    const here = byStage.get(stage) ?? [];
    const fifo = exchanges.find(({asks, awaits}) => asks < stage && stage < awaits);
    const control = controls.find((c) => c.stage === stage);
    const lines = [...new Set(here.flatMap(({at}) => (at ? [at.line] : [])))].sort((a, b) => a - b);
    const parts = [
      ...[...group(here, ({op}) => op)].map(([op, {length}]) => (length > 1 ? `${length} × ${op}` : op)),
      ...exchanges.flatMap(({kind, asks}) => (asks === stage ? [`ask for ${kind}`] : [])),
      ...(control ? [`set the label to ${control.targets.join(" or ")}`] : []),
      ...(stage === length - 1 ? ["leave"] : []),
    ];
    const does = `${parts.join(", ") || (fifo ? "wait in the FIFO" : "wait for a result")}${lines.length > 0 ? ` (line ${lines.join(", ")})` : ""}`;
    const starts =
      stage === length - 1
        ? "out"
        : fifo?.asks === stage - 1
          ? "FIFO"
          : blocks.find(({start}) => start === stage)?.name;
    return {starts, waits: fifo !== undefined, does};
  });
}

/** Behind a bus of one cycle a word, which leaves gaps between the points, so that they can be seen to move. */
export function trace({circuit, scene}: Build): Trace {
  let kept = 0;
  const regions = circuit.regions
    .map((region) => {
      const stages = notes(region).slice(0, MOST_STAGES - kept);
      kept += stages.length;
      return stages;
    })
    .filter(({length}) => length > 0);
  const frames: Trace["frames"][number][] = [];
  simulate(circuit, scene, {...HOST, bus: 1}, (beat, rings) => {
    const [labels, points] = [new Int32Array(kept).fill(EMPTY), new Int32Array(kept)];
    let i = 0;
    for (const [index, stages] of regions.entries()) {
      const ring = rings[index];
      for (let stage = 0; stage < stages.length; stage++, i++) {
        const slot = (beat + ring.labels.length - stage) % ring.labels.length;
        [labels[i], points[i]] = [ring.labels[slot], ring.points[slot]];
      }
    }
    return frames.push({labels, points}) < MOST_BEATS;
  });
  return {regions, stages: sum(circuit.regions, ({length}) => length), frames};
}
