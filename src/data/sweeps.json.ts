// The sweep on all three patterns.
import {printSweep, STRESS} from "./sweep-study.js";

await printSweep([STRESS, {pattern: "mixed"}, {pattern: "logic"}]);
