// The Pixel Machine's benchmarks, simulated, and two ways to share a stamp among its nodes.
import {measure} from "../lib/chapters/pixel-machine/results.js";

process.stdout.write(JSON.stringify(measure()));
