import type {Circuit} from "../assembler/circuit.js";
import {bitsOf} from "../assembler/format.js";
import type {Run} from "../simulator/simulate.js";
import {literal} from "./operators.js";
import {packed, texturePorts} from "./region.js";
import {portsOf, topName} from "./verilog.js";

/**
 * Plays the host's and the textures' side of a simulated run. It prints each result as its beat, number and words,
 * and then PASS if every word and request was the simulator's, and every result came in the same beat.
 */
export function toTestbench(circuit: Circuit, {log}: Run): string {
  const bits = bitsOf(circuit.format);
  const count = log.inputs.length;
  const words = (values: readonly number[]): string => packed(values.map((word) => literal(word, bits)));
  const table = (name: string, width: number, rows: readonly string[]): string =>
    `  reg [${Math.max(1, width) - 1}:0] ${name} [0:${rows.length}];\n  initial begin\n${rows.map((row, i) => `    ${name}[${i}] = ${row};\n`).join("")}  end`;
  const [ins, outs] = [circuit.inputs.map((name) => `in_${name}`), circuit.outputs.map((name) => `out_${name}`)];
  const ports = portsOf(circuit);
  const textures = texturePorts(circuit).map(({exchange, name}) => {
    const requests = log.requests.get(exchange) ?? [];
    return `${table(
      `${name}_places`,
      2 * bits,
      requests.map((request) => words(request.words)),
    )}
${table(
  `${name}_colors`,
  3 * bits,
  requests.map(({answer}) => words(answer)),
)}
${table(
  `${name}_due`,
  32,
  requests.map(({due}) => String(due)),
)}
  reg [15:0] ${name}_tags [0:${requests.length}];
  integer ${name}_asked = 0, ${name}_answered = 0;
  assign ${name}_answer = ${name}_answered < ${name}_asked && ${name}_due[${name}_answered] <= now;
  assign ${name}_answer_tag = ${name}_tags[${name}_answered], ${name}_color = ${name}_colors[${name}_answered];
  always @(posedge clk) if (!rst && beat) begin
    if (${name}_ask) begin
      if (${name}_place !== ${name}_places[${name}_asked]) faults = faults + 1;
      ${name}_tags[${name}_asked] <= ${name}_tag;
      ${name}_asked <= ${name}_asked + 1;
    end
    if (${name}_answer) ${name}_answered <= ${name}_answered + 1;
  end
`;
  });
  return `module testbench;
  reg clk = 0, rst = 1;
  integer now = 0, entered = 0, received = 0, faults = 0;
${ports.map(([, width, name]) => `  wire [${width - 1}:0] ${name};`).join("\n")}
  ${topName(circuit)} shader (clk, rst, ${ports.map((port) => port[2]).join(", ")});
${table("points", ins.length * bits, log.inputs.map(words))}
${table("offered", 32, log.offered.map(String))}
${table("room", 32, log.room.map(String))}
${table(
  "results",
  48 + outs.length * bits,
  log.results.map((r) => `{32'd${r.beat}, 16'd${r.point}, ${words(r.words)}}`),
)}
${textures.join("")}
  wire [31:0] sent = now - 1;
  assign in_valid = entered < ${count} && offered[entered] <= now, in_num = entered;
  assign out_ready = room[received + out_valid] <= now;
${ins.length > 0 ? `  assign ${packed(ins)} = points[entered];\n` : ""}  always #1 clk = !clk;
  always @(posedge clk) if (rst) rst <= 0; else if (beat) begin
    now <= now + 1;
    if (in_valid && in_ready) entered <= entered + 1;
    if (out_valid) begin
      $display("${["sent", "num", ...outs].map(() => "%0d").join(" ")}", sent, out_num, ${outs.map((name) => `$signed(${name})`).join(", ")});
      if ({sent, out_num, ${packed(outs)}} !== results[received]) faults = faults + 1;
      received <= received + 1;
    end
    if (received == ${count} || now > ${(log.results.at(-1)?.beat ?? 0) + 2}) begin
      if (received == ${count} && faults == 0) $display("PASS");
      else $display("FAIL: %0d of ${count} results came, with %0d differences", received, faults);
      $finish;
    end
  end
endmodule
`;
}
