// The host's end of the machine: one or two pipelines of nine nodes, and the bus that broadcasts what leaves them.
import type {Pipelines} from "./configurations.js";
import {DISPATCH, HOST_WORD, PRICES} from "./costs.js";
import {Processor} from "./processor.js";

/** What the nine nodes are for. One that has no work for a message hands it on. */
export const ROLES = ["convert", "shade", "transform", "clip", "set up", "pass", "pass", "pass", "send"] as const;
export type Role = (typeof ROLES)[number];

/** A command's 32-bit words, without the one that names it. */
export type Message = readonly number[];

/** What the pipe nodes know. */
export interface View {
  readonly width: number;
  readonly height: number;
  /** Three rows of four, from a model to pixels. It turns and moves, but does not scale. Default: none. */
  readonly matrix?: readonly number[];
}

export interface Stage {
  /** For each message, besides reading and writing it. */
  readonly cycles: number;
  /** Gives nothing if the message is to be dropped. */
  run(message: Message, view: View): Message | undefined;
}

export type Stages = Partial<Record<Role, Stage>>;

export class PipeNode extends Processor {
  constructor(readonly role: Role) {
    super();
  }
}

export class Pipeline {
  readonly host = new Processor();
  readonly pipes: readonly (readonly PipeNode[])[];
  private sent = 0;
  private busFreeAt = 0;

  constructor(readonly kind: Pipelines) {
    // In one long pipe, each program is in two nodes in a row, which work on alternate messages.
    const roles = kind === "serial" ? ROLES.flatMap((role) => [role, role]) : ROLES;
    this.pipes = Array.from({length: kind === "parallel" ? 2 : 1}, () => roles.map((role) => new PipeNode(role)));
  }

  /** Takes a message from the host to the FIFOs of `receivers`. Gives what arrives there, and when. */
  carry(
    input: Message,
    stages: Stages,
    view: View,
    receivers: readonly Processor[],
  ): {message: Message; arrival: number} | undefined {
    const turn = this.sent++;
    const pipe = this.pipes[turn % this.pipes.length];
    let message: Message | undefined = input;
    let sender = this.host;
    sender.work(HOST_WORD * (input.length + 1));
    for (let k = 0; k < pipe.length; k++) {
      const node = pipe[k];
      const stage = this.kind !== "serial" || k % 2 === turn % 2 ? stages[node.role] : undefined;
      const words = message.length + 1;
      if (stage) message = stage.run(message, view);
      const moved = words + (message ? message.length + 1 : 0);
      sender.waitUntil(node.roomFor(words));
      node.take(words, sender.clock, DISPATCH + PRICES.words * moved + (stage?.cycles ?? 0));
      if (!message) return undefined;
      sender = node;
    }
    // Two pipes take turns on the bus, which keeps the messages in order. One full FIFO holds up every node.
    const words = message.length + 1;
    sender.waitUntil(this.busFreeAt);
    for (const receiver of receivers) sender.waitUntil(receiver.roomFor(words));
    this.busFreeAt = sender.clock + PRICES.words * words;
    return {message, arrival: sender.clock};
  }
}
