// Says which Verilog checks cannot run. Their tests import this, and `npm test` runs it last, where it will be seen.
import {spawnSync} from "node:child_process";

const installed = (program) => !spawnSync(program, ["-V"]).error;

export const [hasIcarus, hasYosys] = ["iverilog", "yosys"].map(installed);

const missing = [
  ...(hasIcarus ? [] : ["  Icarus Verilog is missing, so the generated Verilog was not compared with the simulator."]),
  ...(hasYosys ? [] : ["  Yosys is missing, so the generated Verilog was not synthesized."]),
];

if (missing.length > 0) {
  const cure = "To install the tools: sudo apt-get install iverilog yosys (macOS: brew install icarus-verilog yosys)";
  console.warn(["", "THESE VERILOG CHECKS DID NOT RUN:", ...missing, cure, ""].join("\n"));
}
