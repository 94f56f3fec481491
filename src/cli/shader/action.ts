import {mkdirSync} from "node:fs";
import {join} from "node:path";
import {encode} from "fast-png";
import {InputError} from "../../lib/base/errors.js";
import {CLOCK, type Host} from "../../lib/chapters/fpga-shading/assembler/circuit.js";
import {type BuildOptions, build} from "../../lib/chapters/fpga-shading/build.js";
import {listing} from "../../lib/chapters/fpga-shading/compiler/listing.js";
import {sourceText} from "../../lib/chapters/fpga-shading/language/tokens.js";
import {measure, type Report} from "../../lib/chapters/fpga-shading/measure.js";
import {picture} from "../../lib/chapters/fpga-shading/scene/picture.js";
import {SHADER_NAMES, SHADERS, type ShaderName} from "../../lib/chapters/fpga-shading/shaders.js";
import {toTestbench} from "../../lib/chapters/fpga-shading/verilog/testbench.js";
import {toVerilog} from "../../lib/chapters/fpga-shading/verilog/verilog.js";
import {formatCount} from "../../lib/layout/limits.js";
import {quote} from "../../lib/layout/names.js";
import {readBytes} from "../../node/read.js";
import {checkPlace, explained, writeAt} from "../../node/render/disk.js";
import {singleFile} from "../../node/render/single-file.js";
import {checkFolder} from "../../node/study/output.js";
import {columns} from "../columns.js";
import {warn} from "../input.js";

export interface ShaderFlags extends BuildOptions, Host {
  readonly out?: string;
  readonly print?: "source" | "assembly" | "verilog";
  readonly json?: boolean;
  readonly set?: BuildOptions["overrides"];
}

export function runShader(file: string, {out, print, json, set, bus, latency, ...options}: ShaderFlags): void {
  const source = readSource(file);
  if (out !== undefined) checkFolder(out);
  const built = build(source, {...options, overrides: set});
  const {assembly, circuit, scene} = built;
  if (print) {
    console.log({source, assembly: listing(assembly), verilog: toVerilog(circuit)}[print].trimEnd());
    return;
  }
  const {report, run, warning} = measure(built, {bus, latency});
  if (out !== undefined) {
    const files = {
      ".asm": Buffer.from(listing(assembly)),
      ".v": Buffer.from(toVerilog(circuit)),
      "_tb.v": Buffer.from(toTestbench(circuit, run)),
      ".png": encode(picture(scene, run.outputs)),
    };
    store(
      out,
      Object.entries(files).map(([ending, bytes]) => [join(out, circuit.name + ending), bytes]),
      file,
    );
  }
  console.log(json ? JSON.stringify(report, null, 2) : describe(report));
  if (warning) warn(warning);
}

function readSource(file: string): string {
  if (!file.startsWith("example:")) return sourceText(readBytes(file));
  const name = file.slice("example:".length) as ShaderName;
  if (SHADER_NAMES.includes(name)) return SHADERS[name];
  throw new InputError(`There is no example ${quote(name)}. Choose one of: ${SHADER_NAMES.join(", ")}.`);
}

/** Each file appears whole or not at all, and none if one of them cannot be written. */
function store(folder: string, files: readonly [path: string, bytes: Uint8Array][], input: string): void {
  const writers: ReturnType<typeof singleFile>[] = [];
  try {
    mkdirSync(folder, {recursive: true});
    for (const [path, bytes] of files) {
      checkPlace({path}, [input]);
      writers.push(singleFile(path, () => ({put() {}, end() {}})));
      writeAt(writers[writers.length - 1].fd as number, bytes, 0);
    }
    for (const writer of writers) writer.finish();
  } catch (error) {
    for (const writer of writers) writer.abandon(true);
    throw explained(error, folder);
  }
  console.error(`Wrote ${files.map(([path]) => path).join(", ")}.`);
}

function describe(report: Report): string {
  const {stages, regions, cycles, rams, fifoBits, multipliers, dividers, roots, writes, reads, bus} = report;
  const some = (count: number, thing: string): string => `${formatCount(count)} ${thing}${count === 1 ? "" : "s"}`;
  const round = (value: number): string => String(Number(value.toPrecision(3)));
  const units = [some(multipliers, "multiplier"), some(dividers, "divider"), some(roots, "root")];
  return columns([
    ["Shader", `${report.name}, in fixed point ${report.format}`],
    ["Scene", `${report.scene}, ${formatCount(report.points)} micropolygons`],
    ["Pipeline", `${some(stages, "stage")} of ${cycles} cycles, in ${some(regions, "region")}`],
    ["Parts", [some(rams, "block RAM"), `${formatCount(fifoBits)} bits of FIFO`, ...units].join(", ")],
    [
      "Bus",
      `${writes} words written and ${reads} read for each point, ${bus ? `at ${some(bus, "cycle")} a word` : "not timed"}`,
    ],
    ["Latency", some(report.latency, "cycle")],
    ["Rate", `${round(report.rate / 1e6)} million points a second, simulated at ${CLOCK / 1e6} MHz`],
    ["Time", `${round(report.seconds * 1000)} ms, with ${some(report.stalls, "stall")}`],
    [
      "Error",
      `at most ${round(report.maxError)} of 64 grey levels from the interpreter, ${round(report.rmsError)} RMS`,
    ],
  ]);
}
