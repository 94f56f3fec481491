// The error of the coverage table against its size, before and after rounding.

import {sweepTables} from "../lib/chapters/table-quantization/table-sweep.js";
import {blocksOf} from "../lib/fidelity/pattern-stamps.js";

const [blocks, side] = [24, 96];
process.stdout.write(JSON.stringify({blocks, side, rows: sweepTables(blocksOf("stress", blocks, [side, side]))}));
