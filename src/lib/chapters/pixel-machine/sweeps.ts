// The counterparts of the paper's Figures 6 to 13. Every time is simulated, in seconds.
import {rayTracer} from "./algorithms/rays.js";
import {NODE_COUNTS} from "./configurations.js";
import {CYCLES_PER_SECOND} from "./costs.js";
import {loadOverlay, send} from "./host.js";
import {
  createMachine,
  differingPixels,
  funnel,
  type Machine,
  type MachineOptions,
  oneProcessor,
  timing,
} from "./machine.js";
import type {Overlay} from "./memory.js";
import {ringOfBalls} from "./models.js";
import {renderPaged} from "./paging.js";
import {SCENE_NAMES, SCENES, type Scene} from "./scenes.js";
import type {Workload} from "./workloads.js";

export const VARIANTS = {
  "One pipeline": {},
  "Two pipelines": {pipelines: "parallel"},
  "No virtual nodes": {virtual: false},
} as const satisfies Record<string, Partial<MachineOptions>>;

export type Variant = keyof typeof VARIANTS;

export interface ScalingRow {
  readonly algorithm: string;
  /** Of a primitive in pixels, or of a scene in objects. */
  readonly size: number;
  /** The side of the frame. */
  readonly frame: number;
  /** How many primitives or pictures were drawn. */
  readonly sample: number;
  readonly variant: Variant;
  readonly nodes: number;
  /** For one of them. */
  readonly seconds: number;
  /** Over the smallest machine. */
  readonly speedUp: number;
  /** The work that one processor would need, as a share of all the nodes' time. */
  readonly efficiency: number;
  /** The share of the turns of the pixel loops that found a pixel: the paper's figure of merit. */
  readonly merit?: number;
  readonly limit: string;
}

type ScaledScene = Pick<ScalingRow, "algorithm" | "size" | "frame" | "sample"> & {readonly draw: Scene};

function scaling({draw, ...subject}: ScaledScene, variants: readonly Variant[]): ScalingRow[] {
  const {frame} = subject;
  const run = (machine: Machine) => {
    draw(machine);
    const played = machine.nodes.flatMap(({virtual}) => virtual);
    const [hits, tries] = (["hits", "tries"] as const).map((key) => played.reduce((sum, node) => sum + node[key], 0));
    return {...timing(machine), merit: tries > 0 ? hits / tries : undefined};
  };
  const [alone] = run(oneProcessor(frame, frame)).nodes;
  return variants.flatMap((variant) => {
    const runs = NODE_COUNTS.map((nodes) =>
      run(createMachine({nodes, width: frame, height: frame, ...VARIANTS[variant]})),
    );
    return runs.map(({seconds, nodes, merit, limit}) => ({
      ...subject,
      variant,
      nodes: nodes.length,
      seconds: seconds / subject.sample,
      speedUp: runs[0].seconds / seconds,
      efficiency: alone / (nodes.length * seconds),
      merit,
      limit,
    }));
  });
}

/** Figures 6 to 11. The program is in the nodes already. */
export function primitiveScaling({program, size, frame, messages}: Workload): ScalingRow[] {
  function draw(machine: Machine): void {
    machine.overlay = program.name;
    for (const message of messages) send(machine, program, message);
  }
  return scaling(
    {algorithm: program.name, size, sample: messages.length, frame, draw},
    Object.keys(VARIANTS) as Variant[],
  );
}

/** Figure 12: a scene that fits the nodes' memory. The time includes loading it. */
export function rayScaling(objects: number, frame: number): ScalingRow[] {
  const program = rayTracer({balls: ringOfBalls(objects)}, frame, frame);
  const draw = (machine: Machine): void => void renderPaged(machine, program);
  return scaling({algorithm: program.name, size: objects, sample: 1, frame, draw}, ["One pipeline"]);
}

export interface PagingRow {
  readonly objects: number;
  readonly bounded: boolean;
  readonly nodes: number;
  readonly frame: number;
  readonly seconds: number;
  /** If every page had been at hand. */
  readonly unpaged: number;
  readonly requested: number;
  readonly serviced: number;
}

/** Figure 13, for one size of scene. */
export function paging(objects: number, frame: number, bounded: boolean): PagingRow {
  const nodes = Math.max(...NODE_COUNTS);
  const machine = createMachine({nodes, width: frame, height: frame});
  const cycles = renderPaged(machine, rayTracer({balls: ringOfBalls(objects), bounded}, frame, frame));
  const {requested, serviced} = machine.counts;
  const {seconds} = timing(machine);
  return {objects, bounded, nodes, frame, seconds, unpaged: cycles / CYCLES_PER_SECOND, requested, serviced};
}

/** From the host's first word until every node holds the program. */
export function overlayTime(overlay: Overlay): {bytes: number; seconds: number} {
  const machine = createMachine({nodes: NODE_COUNTS[0], width: 1, height: 1});
  loadOverlay(machine, overlay);
  return {bytes: overlay.bytes, seconds: timing(machine).seconds};
}

/** Draws every scene on every size of machine, and counts the pixels that differ from one processor's. */
export function agreement(width: number, height: number): {pictures: number; differing: number} {
  const counts = SCENE_NAMES.flatMap((name) => {
    const machines = [
      oneProcessor(width, height),
      ...NODE_COUNTS.map((nodes) => createMachine({nodes, width, height})),
    ];
    for (const machine of machines) SCENES[name](machine);
    const [plain, ...others] = machines.map(funnel);
    return others.map((picture) => differingPixels(picture, plain));
  });
  return {pictures: counts.length, differing: counts.reduce((a, b) => a + b)};
}
