// A region's nodes in Verilog. Node 7's result is v7, which stays the same throughout the beat of the stage that sees it.
import {type Circuit, type Node, type Operand, RAM_PORTS, type Region} from "../assembler/circuit.js";
import {bitsOf} from "../assembler/format.js";
import {cyclesOf} from "../assembler/operators.js";
import {fifoDepth} from "../assembler/resources.js";
import {literal} from "./operators.js";

/** The lines of a module, by where they go. */
export interface Lines {
  readonly declarations: string[];
  readonly wires: string[];
  readonly eachCycle: string[];
  readonly eachBeat: string[];
}

/** An operand as a stage sees it: from the node itself, or from a place along its FIFO. */
export function tap(operand: Operand, stage: number, {format}: Circuit): string {
  if (typeof operand === "number") return literal(operand, bitsOf(format));
  const {id, ready} = operand;
  return stage === ready ? `v${id}` : `fifo${id}[${stage - ready - 1}*W +: W]`;
}

export function datapath(region: Region, circuit: Circuit, top: string): Lines {
  const {cycles, format} = circuit;
  const lines: Lines = {declarations: [], wires: [], eachCycle: [], eachBeat: []};
  const {declarations, wires, eachCycle, eachBeat} = lines;
  const operand = (node: Node, i: number): string => tap(node.operands[i] ?? 0, node.stage, circuit);

  /** Keeps a result that a shared port shows for one cycle only, so many cycles after the start of the node's beat. */
  function capture({id}: Node, port: string, cycle: number): void {
    const phase = cycle % cycles;
    if (phase === cycles - 1) {
      eachBeat.push(`v${id} <= ${port};`);
      return;
    }
    declarations.push(`reg [W-1:0] held${id};`);
    eachCycle.push(`if (phase == ${phase}) held${id} <= ${port};`);
    if (phase === 0) wires.push(`assign v${id} = phase == 0 ? ${port} : held${id};`);
    else eachBeat.push(`v${id} <= held${id};`);
  }
  /** Chooses by the cycle of the beat. */
  const byPhase = (choices: string[]): string =>
    choices.map((choice, i) => (i < choices.length - 1 ? `phase == ${i} ? ${choice} : ` : choice)).join("");

  for (const [index, accesses] of region.rams.entries()) {
    const ports = Array.from({length: RAM_PORTS}, (_, port) => {
      const users = accesses.filter((_, turn) => turn % RAM_PORTS === port);
      const stores = users.flatMap((node, phase) => (node.op === "store" ? [{node, phase}] : []));
      const write = stores.map(({node: {stage}, phase}) => `phase == ${phase} && label[${stage}] == ${stage}`);
      const data = stores.map(
        ({node, phase}, i) => `${i < stores.length - 1 ? `phase == ${phase} ? ` : ""}${operand(node, 0)}`,
      );
      declarations.push(`wire [W-1:0] ram${index}_q${port};`);
      for (const [phase, node] of users.entries())
        if (node.op === "load") capture(node, `ram${index}_q${port}`, phase + 1);
      const stages = byPhase(users.map(({stage}) => `${addressBits(region)}'d${stage}`));
      return `\n    ${stages}, ${write.join(" || ") || "1'b0"}, ${data.join(" : ") || literal(0, bitsOf(format))}, ram${index}_q${port}`;
    });
    wires.push(`${top}_ram #(W, N, A) ram${index} (clk, head,${ports.join(",")});`);
  }
  for (const [index, users] of region.units.entries()) {
    const [{op}] = users;
    const delay = cyclesOf(op, format) as number;
    const operands = [0, 1].map((i) => `\n    ${byPhase(users.map((node) => operand(node, i)))}`);
    declarations.push(`wire [W-1:0] unit${index}_q;`);
    wires.push(`${top}_${op} #(W, F, ${delay}) unit${index} (clk,${operands.join(",")}, unit${index}_q);`);
    for (const [turn, node] of users.entries()) capture(node, `unit${index}_q`, turn + delay);
  }
  for (const [i, {id}] of region.inputs.entries()) wires.push(`assign v${id} = data_in[${i}*W +: W];`);

  for (const node of region.nodes) {
    const {id, op, stage, at, turn} = node;
    if (op === "store") continue;
    const cycle =
      op === "load" ? Math.floor((turn as number) / RAM_PORTS) + 1 : (turn ?? 0) + (cyclesOf(op, format) ?? 1);
    const isWire = op === "input" || op === "receive" || (turn !== undefined && cycle % cycles === 0);
    const note = op === "input" ? op : `${op}, stage ${stage}${at ? `, line ${at.line}` : ""}`;
    declarations.push(`${isWire ? "wire" : "reg "} [W-1:0] v${id}; // ${note}`);
    if (!isWire && turn === undefined) {
      eachBeat.push(`v${id} <= op_${op}(${node.operands.map((_, i) => operand(node, i)).join(", ")});`);
    }
    if (fifoDepth(node) === 0) continue;
    declarations.push(`reg  [${fifoDepth(node)}*W-1:0] fifo${id};`);
    eachBeat.push(`fifo${id} <= {fifo${id}, v${id}};`);
  }
  return lines;
}

export function addressBits({length}: Region): number {
  return Math.ceil(Math.log2(length));
}
