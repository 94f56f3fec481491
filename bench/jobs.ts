// Whole runs of the built `micropixel render`: start-up, reading, rendering and writing the .npy file.
import {spawnSync} from "node:child_process";
import {mkdtempSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {fileURLToPath} from "node:url";
import {createCanvas} from "@napi-rs/canvas";
import {fracture} from "../src/lib/geometry/fracture.js";
import {LayoutBuilder} from "../src/lib/layout/builder.js";
import {writeGds} from "../src/lib/layout/export/gds.js";
import type {Shapes} from "../src/lib/layout/shapes.js";
import {benchmarkStamp} from "./stamps.js";

const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
/** Makes a process print what it used, all threads included, as it ends. */
const METER = `import {isMainThread} from "node:worker_threads";
if (isMainThread) process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())));`;
const COLUMNS = 16;
const PIXEL_NM = 100;
export const JOB_STAMPS = 128;

export interface Cost {
  /** In seconds. */
  readonly wall: number;
  readonly cpu: number;
  /** Peak resident memory. */
  readonly megabytes: number;
}

export interface JobResults {
  /** Rectangles in each stamp. */
  readonly shapes: number;
  /** Seconds for Skia's bare `fillRect` loop over 128 stamps in memory. It starts no process, and reads and writes nothing. */
  readonly skia: number;
  /** 128 stamps, with `--jobs 1` and `--jobs 2`. */
  readonly small: readonly [Cost, Cost];
  /** Ten times the area. */
  readonly large: readonly [Cost, Cost];
}

/** GDSII in which the stamp's rectangles are one flat cell, and an array places it once a stamp. */
function arrayed({width, height, rects}: Pick<Shapes, "width" | "height" | "rects">, stamps: number): Buffer {
  const builder = new LayoutBuilder(0.001);
  const cell = builder.cell("STAMP");
  const nm = rects.map((edge) => Math.round(edge * PIXEL_NM));
  for (let i = 0; i < nm.length; i += 4) cell.rect("1/0", nm[i], nm[i + 1], nm[i + 2], nm[i + 3]);
  builder.cell("TOP").place("STAMP", {
    repetition: {
      columns: COLUMNS,
      rows: stamps / COLUMNS,
      columnStep: [width * PIXEL_NM, 0],
      rowStep: [0, height * PIXEL_NM],
    },
  });
  return Buffer.concat([...writeGds(builder.finish())]);
}

/** Only the calls. No pixel is read back, which would about double the time. */
function fillRectSeconds({width, height, rects: r}: Pick<Shapes, "width" | "height" | "rects">): number {
  const context = createCanvas(width, height).getContext("2d");
  const start = performance.now();
  for (let stamp = 0; stamp < JOB_STAMPS; stamp++) {
    context.clearRect(0, 0, width, height);
    for (let i = 0; i < r.length; i += 4) context.fillRect(r[i], r[i + 1], r[i + 2] - r[i], r[i + 3] - r[i + 1]);
  }
  return (performance.now() - start) / 1000;
}

function renderOnce(input: string, ...flags: string[]): Cost {
  const out = `${input}.npy`;
  flags.push(`--out=${out}`, "--quiet");
  const words = [`--import=data:text/javascript,${encodeURIComponent(METER)}`, MAIN, "render", input, ...flags];
  // A direct child would inherit this process's peak memory as its own. A shell in between starts the count afresh.
  const command = ["-c", '"$@"; exit', "sh", process.execPath, ...words];
  const start = performance.now();
  const {status, stdout, stderr} = spawnSync("sh", command, {encoding: "utf8"});
  const wall = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`render failed: ${stderr}`);
  rmSync(out);
  const {userCPUTime, systemCPUTime, maxRSS}: NodeJS.ResourceUsage = JSON.parse(stdout);
  return {wall, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: (maxRSS * 1024) / 1e6};
}

/** Medians over rounds in which every contender runs once. It needs `npm run build:lib`, and 1.4 GB of disk. */
export function measureJobs(rounds = 5): JobResults {
  const shapes = benchmarkStamp("logic", "") as Shapes;
  const cell = fracture(shapes, {merge: false});
  const folder = mkdtempSync(join(tmpdir(), "micropixel-bench-"));
  try {
    const inputs = [JOB_STAMPS, 10 * JOB_STAMPS].map((stamps) => {
      const input = join(folder, `${stamps}.gds`);
      writeFileSync(input, arrayed(cell, stamps));
      return input;
    });
    const results = Array.from({length: rounds}, () => {
      return {
        skia: fillRectSeconds(cell),
        costs: inputs.flatMap((input) =>
          [1, 2].map((jobs) => renderOnce(input, `--pixel=${PIXEL_NM}nm`, `--jobs=${jobs}`)),
        ),
      };
    });
    const median = (of: (result: (typeof results)[number]) => number): number =>
      results.map(of).sort((a, b) => a - b)[rounds >> 1];
    const cost = (i: number): Cost => ({
      wall: median(({costs}) => costs[i].wall),
      cpu: median(({costs}) => costs[i].cpu),
      megabytes: median(({costs}) => costs[i].megabytes),
    });
    const skia = median((result) => result.skia);
    return {shapes: cell.rects.length / 4, skia, small: [cost(0), cost(1)], large: [cost(2), cost(3)]};
  } finally {
    rmSync(folder, {recursive: true});
  }
}

/** Layer 1/0 is a mesh of 6,000 × 6,000 wires, 2/0 and 3/0 are its two directions, and 4/0 is 32 million squares. */
function crowdedLayout(): Buffer {
  const builder = new LayoutBuilder(0.001);
  const cell = builder.cell("TOP");
  for (let at = 0; at < 600_000; at += 100) {
    for (const layer of ["1/0", "2/0"]) cell.rect(layer, 0, at, 600_000, at + 50);
    for (const layer of ["1/0", "3/0"]) cell.rect(layer, at, 0, at + 50, 600_000);
  }
  cell.rect("4/0", 0, 0, 100, 100, {columns: 5700, rows: 5700, columnStep: [200, 0], rowStep: [0, 200]});
  return Buffer.concat([...writeGds(builder.finish())]);
}

const CROWDED_JOBS = {
  "A mesh of 6,000 × 6,000 wires at 1 µm": ["--layer=1/0", "--pixel=1um"],
  "The same, inverted": ["--layer=1/0", "--pixel=1um", "--invert"],
  "The XOR of its two directions": ["--layer=2/0^3/0", "--pixel=1um"],
  "32 million squares at 10 µm": ["--layer=4/0", "--pixel=10um"],
};

/** The quickest run of each job. The first is the one to compare the others with. */
export function measureCrowdedJobs(rounds = 3): (Cost & {name: string})[] {
  const folder = mkdtempSync(join(tmpdir(), "micropixel-bench-"));
  try {
    const input = join(folder, "crowded.gds");
    writeFileSync(input, crowdedLayout());
    return Object.entries(CROWDED_JOBS).map(([name, flags]) => {
      const costs = Array.from({length: rounds}, () => renderOnce(input, ...flags, "--jobs=1"));
      return {name, ...costs.reduce((a, b) => (b.cpu < a.cpu ? b : a))};
    });
  } finally {
    rmSync(folder, {recursive: true});
  }
}
