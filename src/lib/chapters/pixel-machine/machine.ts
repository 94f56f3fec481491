// Builds a machine, and reads its picture and its clocks.
import {InputError} from "../../base/errors.js";
import {configurationOf, PARTITIONS, type Partition, PIPELINES, type Pipelines} from "./configurations.js";
import {CYCLES_PER_SECOND} from "./costs.js";
import {BANK_PIXELS, PAGE_FRAMES} from "./memory.js";
import {blockAxis, interleavedAxis, PixelNode, VirtualNode} from "./node.js";
import {Pipeline} from "./pipeline.js";

export interface MachineOptions {
  readonly nodes: number;
  /** The frame, in pixels. */
  readonly width: number;
  readonly height: number;
  readonly pipelines?: Pipelines;
  readonly partition?: Partition;
  /** False writes the software for the physical array, which the paper did not do. */
  readonly virtual?: boolean;
}

export interface Machine {
  /** Node (p, q) is number q m + p. */
  readonly m: number;
  readonly n: number;
  readonly nodes: readonly PixelNode[];
  readonly width: number;
  readonly height: number;
  readonly partition: Partition;
  readonly pipeline: Pipeline;
  /** The pages that a node can hold. */
  readonly pageFrames: number;
  /** The name of the overlay that the nodes hold. */
  overlay?: string;
  /** Overlays sent, page faults raised and served, and lock steps on the torus with the words that they moved. */
  readonly counts: {overlays: number; requested: number; serviced: number; steps: number; linkWords: number};
}

export function createMachine(options: MachineOptions): Machine {
  const {nodes, width, height, pipelines = "single", partition = "interleaved"} = options;
  const {physical, virtual} = configurationOf(nodes);
  checkChoice("pipelines", pipelines, PIPELINES);
  checkChoice("partition", partition, PARTITIONS);
  checkFrame(width, height);
  const [across, up] = partition === "windows" ? [1, nodes] : physical;
  const share = Math.ceil(width / across) * Math.ceil(height / up);
  if (share > BANK_PIXELS) {
    throw new InputError(
      `A frame of ${width}×${height} gives one of ${nodes} nodes ${share} pixels, but its memory holds ${BANK_PIXELS}. Use more nodes or a smaller frame.`,
    );
  }
  const array = options.virtual === false ? physical : virtual;
  return assemble(physical, array, {width, height, partition, pipeline: new Pipeline(pipelines)}, PAGE_FRAMES);
}

/** The reference machine: one node that owns every pixel, and never runs out of room for pages. */
export function oneProcessor(width: number, height: number): Machine {
  checkFrame(width, height);
  const parts = {width, height, partition: "interleaved", pipeline: new Pipeline("single")} as const;
  return assemble([1, 1], [1, 1], parts, Infinity);
}

function checkChoice(name: string, value: string, known: readonly string[]): void {
  if (!known.includes(value)) throw new InputError(`The ${name} cannot be "${value}". Choose ${known.join(", ")}.`);
}

function checkFrame(width: number, height: number): void {
  if ([width, height].every((side) => Number.isInteger(side) && side > 0)) return;
  throw new InputError(`A frame is a whole number of pixels wide and high, not ${width}×${height}.`);
}

function assemble(
  [m, n]: readonly number[],
  [virtualM, virtualN]: readonly number[],
  parts: Pick<Machine, "width" | "height" | "partition" | "pipeline">,
  pageFrames: number,
): Machine {
  const {width, height, partition} = parts;
  const nodes = Array.from({length: m * n}, (_, k) => {
    const [p, q] = [k % m, Math.floor(k / m)];
    if (partition === "windows") {
      return new PixelNode(p, q, [new VirtualNode(blockAxis(1, 0, width), blockAxis(m * n, k, height))]);
    }
    // A node plays the virtual nodes whose pixels are among its own.
    const columns = interleavedAxis(m, p, virtualM).places.map((offset) => interleavedAxis(virtualM, offset, width));
    const rows = interleavedAxis(n, q, virtualN).places.map((offset) => interleavedAxis(virtualN, offset, height));
    const played = rows.flatMap((y) => columns.map((x) => new VirtualNode(x, y)));
    return new PixelNode(p, q, played);
  });
  return {m, n, nodes, ...parts, pageFrames, counts: {overlays: 0, requested: 0, serviced: 0, steps: 0, linkWords: 0}};
}

/** Row 0 is the top row. Red is a pixel's lowest byte, then green and blue. */
export interface TimedFrame {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint32Array;
}

// #region funnel
/** The pixel funnel. It is part of the video circuit, and takes none of the nodes' time. */
export function funnel({width, height, nodes}: Machine): TimedFrame {
  const pixels = new Uint32Array(width * height);
  for (const {x, y, frame} of nodes.flatMap((node) => node.virtual)) {
    for (let j = 0; j < y.count; j++) {
      const line = (height - 1 - y.at(j)) * width;
      for (let i = 0; i < x.count; i++) pixels[line + x.at(i)] = frame[j * x.count + i];
    }
  }
  return {width, height, pixels};
}
// #endregion

export function differingPixels(a: TimedFrame, b: TimedFrame): number {
  return a.pixels.reduce((count, pixel, k) => count + Number(pixel !== b.pixels[k]), 0);
}

/** Simulated, in seconds. */
export interface Timing {
  readonly seconds: number;
  /** How long each part was busy. */
  readonly host: number;
  readonly pipes: readonly (readonly {role: string; seconds: number}[])[];
  readonly nodes: readonly number[];
  /** The busiest part: "host", a pipe node's role, or "pixel nodes". */
  readonly limit: string;
}

export function timing({nodes, pipeline: {host, pipes}}: Machine): Timing {
  const parts = [...nodes, ...pipes.flat(), host];
  const busiest = parts.reduce((a, b) => (b.busy > a.busy ? b : a));
  return {
    seconds: Math.max(...parts.map(({clock}) => clock)) / CYCLES_PER_SECOND,
    host: host.busy / CYCLES_PER_SECOND,
    pipes: pipes.map((pipe) => pipe.map(({role, busy}) => ({role, seconds: busy / CYCLES_PER_SECOND}))),
    nodes: nodes.map(({busy}) => busy / CYCLES_PER_SECOND),
    limit: busiest === host ? "host" : (pipes.flat().find((node) => node === busiest)?.role ?? "pixel nodes"),
  };
}
