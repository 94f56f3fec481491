// npm run bench -- [stamps] [scaling] [jobs] [--layouts FOLDER]. docs/performance.md has the method and the figures.
import {cpus} from "node:os";
import {parseArgs} from "node:util";
import {type RenderOptions, renderInto} from "../src/lib/raster/engine/render.js";
import {JOB_STAMPS, measureJobs} from "./jobs.js";
import {race} from "./race.js";
import {SCENES} from "./scenes.js";
import {raceStamp} from "./stamp-race.js";
import {benchmarkStamp} from "./stamps.js";

const {values, positionals} = parseArgs({
  allowPositionals: true,
  options: {layouts: {type: "string", default: "../shared/layouts"}, only: {type: "string", default: ""}},
});

const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);
const times = (ratio: number): string => `${ratio.toPrecision(3)}×`;
const ms = (time: number): string => (time < 1000 ? time.toPrecision(3) : time.toFixed(0));

function heading(...cells: string[]): void {
  console.log();
  row(...cells);
  row(...cells.map(() => "---"));
}

/** A stamp, a method, and how many times as fast as Skia we aim to be. */
const RACES: [stamp: string, options: RenderOptions, target?: number][] = [
  ["logic", {method: "rect", merge: false}, 20],
  ["logic", {method: "rect"}],
  ["logic", {method: "exact"}, 8],
  ["fpga", {method: "exact"}, 5],
  ["sram", {method: "exact"}, 5],
  ["curves", {method: "exact"}, 5],
  ["mixed", {method: "exact"}],
  ["stress", {method: "exact"}],
  ["logic", {method: "rect-mask"}, 5],
  ["mixed", {method: "trap-mask"}, 3],
  ["logic", {method: "clip"}],
  ["logic", {method: "quad"}],
  ["logic", {method: "quad-table"}],
  ["mixed", {method: "trap-table"}],
];

const PARTS: Record<string, () => void | Promise<void>> = {
  stamps() {
    heading("Stamp", "Shapes", "Method", "Ours, ms", "Skia, ms", "Ratio", "Target", "Our max error", "Skia's");
    for (const [name, options, target] of RACES) {
      const method = `\`${options.method}${options.merge === false ? " --no-merge" : ""}\``;
      if (!`${name} ${method}`.includes(values.only)) continue;
      const shapes = benchmarkStamp(name, values.layouts);
      if (!shapes) {
        console.error(`Not run: the layout of "${name}" is not in ${values.layouts}.`);
        continue;
      }
      const result = raceStamp(shapes, options);
      const speed = [ms(result.ours), `${ms(result.skia)} (${result.skiaMode})`, times(result.skia / result.ours)];
      const errors = [result.ourError.toFixed(2), result.skiaError.toFixed(1)];
      row(name, result.shapes.toLocaleString("en"), method, ...speed, target ? `${target}×` : "", ...errors);
    }
  },

  scaling() {
    heading("Scene", "Shapes", "`exact`, ms", "Against Skia", "Ten times the shapes, ms", "Growth");
    for (const [name, [make, count]] of Object.entries(SCENES)) {
      if (!name.includes(values.only)) continue;
      const [few, many] = [make(count), make(10 * count)];
      const target = {width: few.width, height: few.height, values: new Uint8Array(few.width * few.height)};
      const [small, large] = race([() => renderInto(target, few), () => renderInto(target, many)], 5, 1);
      const {ours, skia} = raceStamp(few, {});
      row(name, count.toLocaleString("en"), ms(small), times(skia / ours), ms(large), times(large / small));
    }
  },

  jobs() {
    const {shapes, skia, small, large} = measureJobs();
    heading(
      `Stamps of ${shapes.toLocaleString("en")} rectangles`,
      "`--jobs`",
      "Time, ms",
      "CPU, ms",
      "Peak memory, MB",
    );
    for (const [i, {wall, cpu, megabytes}] of [...small, ...large].entries()) {
      row(JOB_STAMPS * (i < 2 ? 1 : 10), 1 + (i % 2), ms(1000 * wall), ms(1000 * cpu), megabytes.toFixed(0));
    }
    heading("Comparison", "Ratio", "Target");
    row(`${JOB_STAMPS} stamps against Skia's ${ms(1000 * skia)} ms`, times(skia / small[0].wall), "5×");
    row(`Two threads against one, ${JOB_STAMPS} stamps`, times(small[0].wall / small[1].wall), "");
    row(`Two threads against one, ${10 * JOB_STAMPS} stamps`, times(large[0].wall / large[1].wall), "1.7×");
    row("Ten times the area, time", times(large[0].wall / small[0].wall), "about 10× at most");
    row("Ten times the area, peak memory", times(large[0].megabytes / small[0].megabytes), "about 1×");
  },
};

const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(PARTS).join(", ")}.`);
console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[name]();
