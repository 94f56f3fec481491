// The sweep on all three patterns.
import {printSweep, STRESS, SWEEP} from "./sweep-study.js";

await printSweep({...SWEEP, sources: [STRESS, {pattern: "mixed"}, {pattern: "logic"}]});
