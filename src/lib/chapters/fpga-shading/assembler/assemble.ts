// From the assembly to a circuit: cuts it into regions, and hands out RAMs and shared operators.
import {bisectRight, group, max, range, sum} from "d3";
import type {Program} from "../compiler/program.js";
import {LIMITS, tooLarge} from "../limits.js";
import type {Scene} from "../scene/scene.js";
import {type Circuit, type Node, type Options, RAM_DEPTH, RAM_PORTS, type Region} from "./circuit.js";
import {type Draft, draft} from "./draft.js";
import {expand} from "./expand.js";
import {cyclesOf} from "./operators.js";
import {latencyOf, type Schedule, schedule} from "./schedule.js";

export function assemble(assembly: Program, options: Options, grid: Pick<Scene, "columns" | "rows">): Circuit {
  const {format} = options;
  const program = expand(assembly, format, grid);
  // #region beat
  // A beat must give each user of an operator a cycle, and each access to a RAM a port. The two do not add up.
  let cycles = Math.max(options.cycles, options.share);
  let drafts: Draft[];
  for (;;) {
    drafts = cut(schedule(program, {...options, cycles}, grid.columns), {...options, cycles});
    const accesses = max(drafts, ({buffers}) => max(buffers, ({length}) => length)) ?? 0;
    if (accesses <= cycles * RAM_PORTS) break;
    cycles = Math.ceil(accesses / RAM_PORTS);
  }
  // #endregion
  // Points reach their neighbours in order. Otherwise those that wait could fill a region and lock out the awaited.
  const lastOrdered = drafts.findLastIndex(({exchanges}) => exchanges.some(({kind}) => kind === "neighbours"));
  const regions = drafts.map((region, i) => bind(region, {...options, cycles}, i <= lastOrdered));
  const inputs = program.inputs.map(({name}) => name as string);
  return {name: program.name, format, cycles, columns: grid.columns, inputs, outputs: program.outputs, regions};
}

/** The positions just before and after each outermost statement that holds a loop. */
function loopBorders({blocks}: Schedule): number[] {
  const borders = blocks.flatMap(({ending}, i) => {
    if (!ending.targets.some((target) => target <= i)) return [];
    const before = blocks.findLastIndex(({trunk}, j) => trunk && j < i);
    const after = blocks.findIndex(({trunk}, j) => trunk && j > i);
    const [first, last] = [before === 0, after === blocks.length - 1];
    return [
      ...(first && blocks[before].timed.length === 0 ? [] : [blocks[before].end]),
      ...(last && blocks[after].timed.length === 0 ? [] : [blocks[after].start]),
    ];
  });
  return borders.sort((a, b) => a - b);
}

/** A region can end only where all points pass, so never within a conditional or a loop. */
function cut(plan: Schedule, options: Options): Draft[] {
  const places = [...plan.blocks.flatMap(({trunk, start, end}) => (trunk ? range(start, end + 1) : [])), plan.end];
  const borders = options.split ? loopBorders(plan) : [];
  const [depth, ports] = [RAM_DEPTH - latencyOf("div", options) - 2, options.cycles * RAM_PORTS];
  const drafts: Draft[] = [];
  for (let from = 0; from < plan.end; ) {
    const nextPlace = places[bisectRight(places, from)];
    const upTo = (limit: number): number => Math.max(nextPlace, places[bisectRight(places, limit) - 1]);
    let to = options.split
      ? upTo(Math.min(from + depth, borders.find((border) => border > from) ?? plan.end))
      : plan.end;
    let region = draft(plan, from, to, options);
    while (options.split && to > nextPlace) {
      // The last port is kept for the load that passes the value on.
      const busy = region.buffers.filter(({length}) => length > ports).map((accesses) => accesses[ports - 1].position);
      if (busy.length === 0) break;
      to = upTo(Math.min(to - 1, ...busy));
      region = draft(plan, from, to, options);
    }
    drafts.push(region);
    if (sum(drafts, ({length}) => length) > LIMITS.stages) throw tooLarge(LIMITS.stages, "stages");
    if (sum(drafts, ({nodes}) => nodes.length) > LIMITS.nodes)
      throw tooLarge(LIMITS.nodes, "operators, loads and stores");
    from = to;
  }
  return drafts;
}

function bind({buffers, ...region}: Draft, {format, cycles, share}: Options, ordered: boolean): Region {
  // Values that are never alive together share a RAM, as far as its ports go. One that a loop keeps is always alive.
  const looped = region.controls.some(({stage, targets}) => targets[0] <= stage);
  const blockOf = ({stage}: Node): number => region.blocks.findLastIndex(({start}) => start <= stage);
  const kept = (accesses: Node[]): boolean => looped && accesses.some((node) => blockOf(node) !== blockOf(accesses[0]));
  const [rams, shared]: Node[][][] = [buffers.filter(kept), []];
  for (const accesses of buffers.filter((b) => !kept(b)).sort((a, b) => a[0].stage - b[0].stage)) {
    const fits = (ram: Node[]) =>
      ram[ram.length - 1].stage < accesses[0].stage && ram.length + accesses.length <= cycles * RAM_PORTS;
    if (!shared.find(fits)?.push(...accesses)) shared.push([...accesses]);
  }
  rams.push(...shared);

  const large = group(
    region.nodes.filter(({op}) => cyclesOf(op, format) !== undefined),
    ({op}) => op,
  );
  const units = [...large.values()].flatMap((users) =>
    range(0, users.length, share).map((i) => users.slice(i, i + share)),
  );
  for (const places of [rams, units]) {
    for (const [place, users] of places.entries())
      for (const [turn, node] of users.entries()) Object.assign(node, {place, turn});
  }
  for (const node of units.flat()) {
    node.ready = node.stage + Math.ceil(((node.turn as number) + (cyclesOf(node.op, format) as number)) / cycles);
  }
  const readers = [
    ...region.nodes,
    ...region.controls.map(({stage, test = 0}) => ({stage, operands: [test]})),
    ...region.exchanges.map(({asks, operands}) => ({stage: asks, operands})),
  ];
  for (const {stage, operands} of readers) {
    for (const operand of operands) if (typeof operand !== "number") operand.lastUse = Math.max(operand.lastUse, stage);
  }
  return {...region, rams, units, ordered};
}
