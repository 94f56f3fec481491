// One region as a module: the ring of labels, and the control round its datapath.
import {type Circuit, cacheBits, type Exchange, type Operand, type Region} from "../assembler/circuit.js";
import {bitsOf} from "../assembler/format.js";
import {addressBits, datapath, tap} from "./datapath.js";
import {operatorFunctions, wordParameters} from "./operators.js";

export type Port = readonly [direction: "input" | "output", bits: number, name: string];

export const declare = ([direction, bits, name]: Port): string =>
  `${direction}${bits > 1 ? ` [${bits - 1}:0]` : ""} ${name}`;

export const phaseBits = ({cycles}: Circuit): number => Math.ceil(Math.log2(cycles));

/** Words side by side, the first in the lowest bits. */
export const packed = (words: readonly string[]): string =>
  words.length ? `{${words.toReversed().join(", ")}}` : "1'b0";

/** Each texture lookup, with its name among the circuit's ports. */
export function texturePorts(circuit: Circuit): {region: Region; exchange: Exchange; name: string; ports: Port[]}[] {
  const bits = bitsOf(circuit.format);
  return circuit.regions
    .flatMap((region) =>
      region.exchanges.filter(({kind}) => kind === "texture").map((exchange) => ({region, exchange})),
    )
    .map(({region, exchange}, i) => {
      const name = `texture${i}`;
      const ports: Port[] = [
        ["output", 1, `${name}_ask`],
        ["output", addressBits(region), `${name}_tag`],
        ["output", 2 * bits, `${name}_place`],
        ["input", 1, `${name}_answer`],
        ["input", addressBits(region), `${name}_answer_tag`],
        ["input", 3 * bits, `${name}_color`],
      ];
      return {region, exchange, name, ports};
    });
}

export function regionModule(circuit: Circuit, index: number, top: string): string {
  const region = circuit.regions[index];
  const {length, inputs, outputs} = region;
  const bits = bitsOf(circuit.format);
  const {declarations, wires, eachCycle, eachBeat} = datapath(region, circuit, top);
  const textures = texturePorts(circuit).filter((texture) => texture.region === region);
  const words = (operands: readonly Operand[], stage: number): string =>
    packed(operands.map((o) => tap(o, stage, circuit)));
  const at = (stage: number): string => `label[${stage}] == ${stage}`;
  const num = (stage: number): string => `nums[${stage}*16 +: 16]`;
  const slot = (stage: number): string => `head - ${stage} + (head < ${stage} ? N : 0)`;

  const jumps = region.controls.map(({kind, stage, test = 0, targets}) => {
    const target = kind === "jump" ? targets[0] : `${tap(test, stage, circuit)} != 0 ? ${targets.join(" : ")}`;
    return `if (${at(stage)}) label[${stage + 1}] <= ${target};`;
  });
  for (const [i, exchange] of region.exchanges.entries()) {
    const {asks, awaits, operands, results} = exchange;
    const name = textures.find((texture) => texture.exchange === exchange)?.name;
    declarations.push(`wire ready${i};`, `wire [${results.length}*W-1:0] answer${i};`);
    wires.push(...results.map(({id}, part) => `assign v${id} = answer${i}[${part}*W +: W];`));
    jumps.push(`if (${at(awaits)} && !ready${i}) label[${awaits + 1}] <= ${awaits};`);
    if (name) {
      declarations.push(`wire [A-1:0] slot${i} = ${slot(awaits)};`);
      wires.push(
        `assign ${name}_ask = ${at(asks)}, ${name}_tag = ${slot(asks)}, ${name}_place = ${words(operands, asks)};`,
        `${top}_texture #(W, N, A) exchange${i} (clk, rst, beat, ${name}_ask, ${name}_tag,
    ${name}_answer, ${name}_answer_tag, ${name}_color, slot${i}, ready${i}, answer${i});`,
      );
    } else {
      wires.push(`${top}_neighbours #(W, F, ${operands.length}, ${cacheBits(region, circuit.columns)}, ${circuit.columns}) exchange${i} (clk, rst, beat,
    ${at(asks)}, ${num(asks)}, ${words(operands, asks)}, ${num(awaits)}, ready${i}, answer${i});`);
    }
  }
  const indented = (lines: readonly string[], depth: number): string =>
    lines.map((line) => `${"  ".repeat(depth)}${line}\n`).join("");

  return `// ${region.blocks.map(({name, start, end}) => `${name}: stages ${start} to ${end}`).join(". ")}.
module ${top}_region${index} (
  input clk, rst, beat, input [${phaseBits(circuit) - 1}:0] phase,
  output room, input enter, input [15:0] num_in, input [${Math.max(1, inputs.length * bits) - 1}:0] data_in,
  input next_room, output leave, output [15:0] num_out, output [${Math.max(1, outputs.length * bits) - 1}:0] data_out${textures.map(({ports}) => `,\n  ${ports.map(declare).join(", ")}`).join("")}
);
${wordParameters(circuit.format)}
  localparam N = ${length}, A = ${addressBits(region)}, EMPTY = N;
${operatorFunctions(new Set(region.nodes.map(({op}) => op))).join("\n")}

  // By stage: the label and the number of the point that is there. Stage s has slot head - s of every RAM.
  (* mem2reg *) reg [${Math.ceil(Math.log2(length + 1)) - 1}:0] label [0:N-1];
  reg [N*16-1:0] nums;
  reg [A-1:0] head;
  reg [15:0] gone;
${indented(declarations, 1)}
  assign num_out = nums[(N-1)*16 +: 16];
  assign leave = next_room && label[N-1] == N - 1${region.ordered ? " && num_out == gone" : ""};
  assign room = leave || label[N-1] == EMPTY;
  assign data_out = ${words(outputs, length)};
${indented(wires, 1)}
  integer s;
  always @(posedge clk) if (rst) begin
    for (s = 0; s < N; s = s + 1) label[s] <= EMPTY;
    head <= 0;
    gone <= 0;
  end else if (beat) begin
    head <= head == N - 1 ? 0 : head + 1;
    gone <= gone + leave;
    nums <= {nums, enter ? num_in : num_out};
    label[0] <= enter ? 0 : leave ? EMPTY : label[N-1];
    for (s = 1; s < N; s = s + 1) label[s] <= label[s-1] == s - 1 ? s : label[s-1];
${indented(jumps, 2)}  end

  // Operators work on whatever they are given. Only stores and labels heed whether the point is theirs.
  always @(posedge clk) begin
${indented(eachCycle, 2)}    if (beat) begin
${indented(eachBeat, 3)}    end
  end
endmodule`;
}
