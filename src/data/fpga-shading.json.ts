// The shipped shaders in the simulator: their times, their errors by word length, and stalls by texture latency.
import {fittedBus} from "../lib/chapters/fpga-shading/published.js";
import {type Results, stalls, timings, wordLengths} from "../lib/chapters/fpga-shading/sweeps.js";

const results: Results = {bus: fittedBus(), timings: timings(), wordLengths: wordLengths(), stalls: stalls()};
process.stdout.write(JSON.stringify(results));
