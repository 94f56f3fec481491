// The error of the coverage table against its size, before and after rounding.
import {blocksOf} from "../lib/mechanisms/blocks.js";
import {sweepTables} from "../lib/mechanisms/table-sweep.js";

const [blocks, side] = [24, 96];
process.stdout.write(JSON.stringify({blocks, side, rows: sweepTables(blocksOf("stress", blocks, [side, side]))}));
