// One frame of the scene through the display processor: its cache, its views, its architectures and its arithmetic.
import {cross} from "d3";
import {renderPair, SHOT} from "../lib/chapters/lenticular/render/geometry.js";
import {renderOnCpu} from "../lib/chapters/lenticular/render/render-cpu.js";
import {runArchitectures, sweepBits, sweepCache, sweepViews} from "../lib/chapters/lenticular/sweeps.js";
import {LENS} from "../lib/chapters/lenticular/synthesis/lens.js";

const pair = renderPair(renderOnCpu, SHOT);
const shapes = cross([1, 2, 4, 8, 16, 32], [16, 32, 64, 128, 256]).flatMap(([kibibytes, line]) =>
  [1, 2, 4].map((ways) => ({bytes: 1024 * kibibytes, line, ways})),
);
const widths = Array.from({length: 11}, (_, i) => 2 * i);
// No real sheet has a pitch of exactly 4.5 sub-pixels.
const lenses = [LENS, {...LENS, pitch: 4.507}];

process.stdout.write(
  JSON.stringify({
    cache: sweepCache(SHOT, shapes),
    views: sweepViews(SHOT, pair),
    runs: runArchitectures(pair),
    bits: lenses.flatMap((lens) => sweepBits(pair, `pitch ${lens.pitch}`, lens, widths)),
  }),
);
