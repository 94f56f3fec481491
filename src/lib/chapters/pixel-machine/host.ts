// The passive server: the host streams commands, and sees to it that the code for each gets there first.
import {DISPATCH, PRICES} from "./costs.js";
import type {Machine} from "./machine.js";
import {checkProgramFits, FIFO_WORDS, type Overlay} from "./memory.js";
import type {PixelNode, VirtualNode} from "./node.js";
import type {Message, Stages} from "./pipeline.js";

/** An algorithm, split into its sequential part and its parallel part. */
export interface Program extends Overlay {
  readonly stages: Stages;
  /** Runs on every virtual node that gets the message, and adds what it did to the node's cycles. */
  draw(node: VirtualNode, message: Message): void;
}

export interface SendOptions {
  readonly matrix?: readonly number[];
  /** Default: all of them, by broadcast. */
  readonly to?: readonly PixelNode[];
}

export function send(machine: Machine, program: Program, input: Message, {matrix, to}: SendOptions = {}): void {
  loadOverlay(machine, program);
  deliver(machine, program, input, {matrix, to});
}

function deliver(
  {width, height, pipeline, nodes}: Machine,
  {stages, draw}: Pick<Program, "stages" | "draw">,
  input: Message,
  {matrix, to = nodes}: SendOptions = {},
): void {
  const carried = pipeline.carry(input, stages, {width, height, matrix}, to);
  if (!carried) return;
  const {message, arrival} = carried;
  const words = message.length + 1;
  // #region broadcast
  for (const node of to) {
    let cycles = DISPATCH + PRICES.words * words;
    for (const virtual of node.virtual) {
      virtual.cycles = 0;
      draw(virtual, message);
      cycles += virtual.cycles;
    }
    node.take(words, arrival, cycles);
  }
  // #endregion
}

const PACKET_WORDS = FIFO_WORDS / 4;
const STORE = {stages: {}, draw: (): void => {}};

/** Broadcasts a program unless the nodes have it, and then its tables. Refuses what does not fit their memory. */
export function loadOverlay(machine: Machine, overlay: Overlay, dataBytes = 0): void {
  const loaded = machine.overlay === overlay.name;
  if (loaded && dataBytes === 0) return;
  checkProgramFits(overlay, dataBytes);
  for (let words = Math.ceil(((loaded ? 0 : overlay.bytes) + dataBytes) / 4); words > 0; words -= PACKET_WORDS) {
    deliver(machine, STORE, new Array(Math.min(words, PACKET_WORDS)).fill(0));
  }
  if (!loaded) machine.counts.overlays++;
  machine.overlay = overlay.name;
}
