// Lays out one stretch of the schedule as the stages of a region.
import {isRegister, type Register, type Value} from "../compiler/program.js";
import type {Control, Exchange, Node, Operand, Options, Region} from "./circuit.js";
import {type Access, Router} from "./router.js";
import type {Schedule} from "./schedule.js";

/** A region whose RAMs and shared operators are yet to be handed out. */
export interface Draft extends Omit<Region, "rams" | "units" | "ordered"> {
  /** For each register that needs a RAM, its accesses in the order of their stages. */
  readonly buffers: Access[][];
}

export function draft(plan: Schedule, from: number, to: number, options: Options): Draft {
  const router = new Router(options.forwarding);
  const controls: Control[] = [];
  const exchanges: Exchange[] = [];
  const blocks = new Map<number, Region["blocks"][number]>();
  let atHand: readonly Register[] = plan.liveAt(from);
  const inputs = atHand.map((register) => router.make(register, "input", -1, 0));
  let start = 0;
  for (const [index, {name, timed: all, ending, end, wait, ...block}] of plan.blocks.entries()) {
    if (block.start > to || end < from) continue;
    const timed = all.filter(({position}) => position >= from && position < to).sort((a, b) => a.position - b.position);
    const closes = end < to && ending.kind !== "exit";
    const given = closes ? ending.operands : [];
    // A block's first stage loads its first operands, or awaits an answer. A region's inputs need neither.
    const idle = timed.length + atHand.length === 0 && !given.some(isRegister);
    const first = start === 0 || idle ? start : start + 1;
    const staged = timed.map((step) => ({...step, stage: first + step.position - timed[0].position}));
    const last = staged.reduce((most, {stage, latency}) => Math.max(most, stage + latency), first);

    router.begin(atHand, [...staged, {operands: given, stage: last}]);
    for (const {op, result, operands, stage, latency, position, at} of staged) {
      const sources = operands.map((value) => router.fetch(value, stage, position));
      router.make(result, op, stage, stage + latency, sources, at);
    }
    const operands = given.map((value) => router.fetch(value, last, end));
    blocks.set(index, {name, start, end: last});
    start = last + 1;
    atHand = [];
    if (!closes) break;

    const {kind, results, targets, texture, at} = ending;
    if (kind === "texture" || kind === "neighbours") {
      start += wait;
      atHand = results;
      const answers = results.map((result) => router.make(result, "receive", start, start + 1));
      exchanges.push({kind, texture, asks: last, operands, awaits: start, results: answers, at});
    } else {
      for (const [i, result] of results.entries()) router.store(result, operands[i], last, end);
      controls.push({
        kind: kind as Control["kind"],
        stage: last,
        test: kind === "branch" ? operands[0] : undefined,
        targets,
        at,
      });
    }
  }

  const leaving: Value[] = to === plan.end ? plan.blocks[plan.blocks.length - 1].ending.operands : plan.liveAt(to);
  const loads = new Map<Value, Node>();
  for (const value of new Set(leaving.filter(isRegister))) loads.set(value, router.load(value, start, to));
  const labelOf = (block: number): number => blocks.get(block)?.start as number;
  return {
    length: start + 1,
    nodes: router.nodes,
    inputs,
    outputs: leaving.map((value): Operand => (isRegister(value) ? (loads.get(value) as Node) : value[0])),
    controls: controls.map((control) => ({...control, targets: control.targets.map(labelOf)})),
    exchanges,
    blocks: [...blocks.values()],
    buffers: [...router.buffers.values()].map((accesses) => accesses.sort((a, b) => a.stage - b.stage)),
  };
}
