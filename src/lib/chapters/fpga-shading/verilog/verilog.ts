import type {Circuit} from "../assembler/circuit.js";
import {bitsOf, formatName} from "../assembler/format.js";
import {resources} from "../assembler/resources.js";
import {LIBRARY} from "./library.js";
import {declare, type Port, packed, phaseBits, regionModule, texturePorts} from "./region.js";

export const topName = ({name}: Circuit): string => `shader_${name}`;

/** The top module's ports, after clk and rst. */
export function portsOf(circuit: Circuit): Port[] {
  const bits = bitsOf(circuit.format);
  return [
    ["output", 1, "beat"],
    ["input", 1, "in_valid"],
    ["output", 1, "in_ready"],
    ["input", 16, "in_num"],
    ...circuit.inputs.map((name): Port => ["input", bits, `in_${name}`]),
    ["input", 1, "out_ready"],
    ["output", 1, "out_valid"],
    ["output", 16, "out_num"],
    ...circuit.outputs.map((name): Port => ["output", bits, `out_${name}`]),
    ...texturePorts(circuit).flatMap(({ports}) => ports),
  ];
}

/** The circuit as one file of Verilog-2005. */
export function toVerilog(circuit: Circuit): string {
  const {regions, cycles, format, inputs, outputs} = circuit;
  const [top, bits, last] = [topName(circuit), bitsOf(format), regions.length];
  const links = [inputs.length, ...regions.map((region) => region.outputs.length)].map(
    (words, i) => `  wire room${i}, move${i}; wire [15:0] num${i}; wire [${Math.max(1, words * bits) - 1}:0] data${i};`,
  );
  const instances = regions.map((region, i) => {
    const textures = texturePorts(circuit).flatMap((texture) => (texture.region === region ? texture.ports : []));
    const sides = [i, i + 1].map((side) => `room${side}, move${side}, num${side}, data${side}`);
    return `  ${top}_region${i} region${i} (${["clk, rst, beat, phase", ...sides, ...textures.map((port) => port[2])].join(", ")});`;
  });
  const used = new Set(
    regions.flatMap(({rams, units, exchanges}) => [
      ...rams.map(() => "ram"),
      ...units.map(([{op}]) => op),
      ...exchanges.map(({kind}) => kind),
    ]),
  );
  const main = `// The shader ${circuit.name}, written by Micropixel: ${resources(circuit).stages} stages of ${cycles} cycles, in signed fixed point ${formatName(format)}.
// Everything moves at the clock edge at which \`beat\` is high. There, a point enters if in_valid and in_ready are high,
// and a result may leave if out_ready is. It then stands at the outputs for one beat, with out_valid high.
// Number the points from 0 after each reset${used.has("neighbours") ? `, and send them in order, ${circuit.columns} to a row` : ""}.
module ${top} (
  input clk, rst,
${portsOf(circuit)
  .map((port) => `  ${declare(port)}`)
  .join(",\n")}
);
  reg [${phaseBits(circuit) - 1}:0] phase;
  reg [${Math.max(1, inputs.length * bits) - 1}:0] entering;
  reg [16:0] leaving;
${links.join("\n")}
  assign beat = phase == ${cycles - 1};
  assign in_ready = room0, move0 = in_valid && room0, num0 = in_num, data0 = entering;
  assign room${last} = out_ready, {out_valid, out_num} = leaving;
  assign ${packed(outputs.map((name) => `out_${name}`))} = data${last};
  always @(posedge clk) begin
    phase <= rst || beat ? 0 : phase + 1;
    if (beat) entering <= ${packed(inputs.map((name) => `in_${name}`))};
    if (rst) leaving <= 0; else if (beat) leaving <= {move${last}, num${last}};
  end
${instances.join("\n")}
endmodule`;
  const library = [...used].map((name) => LIBRARY[name].replaceAll("SHADER", top));
  return `${[main, ...regions.map((_, i) => regionModule(circuit, i, top)), ...library].join("\n\n")}\n`;
}
