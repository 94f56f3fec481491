// npm run bench -- [stamps] [others] [scaling] [jobs] [pages] [sliders] [--layouts FOLDER]. docs/performance.md has the method and the figures.
import {cpus} from "node:os";
import {parseArgs} from "node:util";
import {type Shapes, shapeCount} from "../src/lib/layout/shapes.js";
import type {RenderOptions} from "../src/lib/raster/engine/pixel-source.js";
import {renderInto} from "../src/lib/raster/engine/render.js";
import {compileAgg} from "./agg.js";
import {measureFirstFigures} from "./first-figures.js";
import {JOB_STAMPS, measureCrowdedJobs, measureJobs} from "./jobs.js";
import {type Contender, race, timed} from "./race.js";
import {SCENES} from "./scenes.js";
import {measureSliders} from "./sliders.js";
import {raceStamp} from "./stamp-race.js";
import {benchmarkStamp, otherStamps} from "./stamps.js";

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

const RACES: [stamp: string, options: RenderOptions][] = [
  ["logic", {method: "exact"}],
  ["fpga", {method: "exact"}],
  ["sram", {method: "exact"}],
  ["curves", {method: "exact"}],
  ["stress", {method: "exact"}],
  ["mixed", {method: "exact"}],
  ["logic", {method: "rect", merge: false}],
  ["logic", {method: "rect-mask"}],
  ["mixed", {method: "trap-mask"}],
  ["logic", {method: "clip"}],
  ["logic", {method: "quad"}],
  ["logic", {method: "quad-table"}],
  ["mixed", {method: "trap-table"}],
];

function exactOn(shapes: Shapes): Contender {
  const {width, height} = shapes;
  const target = {width, height, values: new Uint8Array(width * height)};
  return timed(() => renderInto(target, shapes));
}

const OTHER_STAMPS = 7;

const PARTS: Record<string, () => void | Promise<void>> = {
  stamps() {
    const program = compileAgg();
    const peers = ["AGG, ms", "Against AGG", "Skia, ms", "Against Skia"];
    heading("Stamp", "Shapes", "Method", "Ours, ms", ...peers, "Our error", "AGG's", "Skia's");
    for (const [name, options] of RACES) {
      const method = `\`${options.method}${options.merge === false ? " --no-merge" : ""}\``;
      if (!`${name} ${method}`.includes(values.only)) continue;
      const shapes = benchmarkStamp(name, values.layouts);
      if (!shapes) {
        console.error(`Not run: the layout of "${name}" is not in ${values.layouts}.`);
        continue;
      }
      const {ours, agg, skia} = raceStamp(shapes, options, program);
      const speed = [
        ms(ours.milliseconds),
        ...(agg ? [ms(agg.milliseconds), times(agg.milliseconds / ours.milliseconds)] : ["", ""]),
        `${ms(skia.milliseconds)} (${skia.mode})`,
        times(skia.milliseconds / ours.milliseconds),
      ];
      const errors = [ours.error.toFixed(2), agg?.error.toFixed(1) ?? "", skia.error.toFixed(1)];
      row(name, shapeCount(shapes).toLocaleString("en"), method, ...speed, ...errors);
    }
  },

  others() {
    const program = compileAgg();
    if (!program) return;
    heading(`${OTHER_STAMPS} other stamps of`, "Against AGG: least", "Median", "Most");
    for (const [name, {method}] of RACES) {
      if (method !== "exact" || !name.includes(values.only)) continue;
      const stamps = otherStamps(name, values.layouts, OTHER_STAMPS);
      const best = race(stamps.flatMap((shapes) => [exactOn(shapes), () => program(shapes).milliseconds]));
      const ratios = stamps.map((_, i) => best[2 * i + 1] / best[2 * i]).sort((a, b) => a - b);
      if (ratios.length > 0) row(name, ...[0, OTHER_STAMPS >> 1, OTHER_STAMPS - 1].map((i) => times(ratios[i])));
    }
  },

  scaling() {
    const program = compileAgg();
    heading("Scene", "Shapes", "`exact`, ms", "Against AGG", "Ten times the shapes, ms", "Growth");
    for (const [name, [make, count]] of Object.entries(SCENES)) {
      if (!name.includes(values.only)) continue;
      const few = make(count);
      const [small, large] = race([few, make(10 * count)].map(exactOn), 5);
      const against = program ? times(race([() => program(few).milliseconds], 5)[0] / small) : "";
      row(name, count.toLocaleString("en"), ms(small), against, ms(large), times(large / small));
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
    heading("Comparison", "Ratio");
    row(`${JOB_STAMPS} stamps against Skia's ${ms(1000 * skia)} ms`, times(skia / small[0].wall));
    row(`Two threads against one, ${JOB_STAMPS} stamps`, times(small[0].wall / small[1].wall));
    row(`Two threads against one, ${10 * JOB_STAMPS} stamps`, times(large[0].wall / large[1].wall));
    row("Ten times the area, time", times(large[0].wall / small[0].wall));
    row("Ten times the area, peak memory", times(large[0].megabytes / small[0].megabytes));
    const crowded = measureCrowdedJobs();
    heading("Crowded stamp", "CPU, ms", "Against the first", "Peak memory, MB");
    for (const {name, cpu, megabytes} of crowded)
      row(name, ms(1000 * cpu), times(cpu / crowded[0].cpu), megabytes.toFixed(0));
  },

  async pages() {
    heading("Page", "First figure, s");
    for await (const {path, seconds} of measureFirstFigures(values.only)) row(path, seconds.toFixed(1));
  },

  async sliders() {
    heading("Slider", "New images a second", "Frames a second");
    for await (const {label, images, frames} of measureSliders(values.only))
      row(label, ...[images, frames].map(Math.round));
  },
};

const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(PARTS).join(", ")}.`);
console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[name]();
