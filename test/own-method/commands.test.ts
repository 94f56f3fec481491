// A user's module in the built command line, which is where threads, signals and time limits are real.
import {spawn} from "node:child_process";
import {once} from "node:events";
import {existsSync, readdirSync, readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {describe, expect, test} from "vitest";
import {BUILT, digests, scratch, withoutProgress} from "../output/helpers.js";
import {BAR, errorAt, SNAP} from "./snap.js";

const folder = scratch();

/** A folder with these files, and a way to run commands in it. */
function project(files = {}) {
  const cwd = folder();
  const write = (name, content) =>
    writeFileSync(join(cwd, name), typeof content === "string" ? content : JSON.stringify(content));
  for (const [name, content] of Object.entries({"bar.json": BAR, "mine.mjs": SNAP, ...files})) write(name, content);
  function start(words) {
    const child = spawn(process.execPath, [BUILT, ...words.split(" ")], {cwd});
    const said = {stdout: "", stderr: ""};
    for (const name in said) child[name].on("data", (text) => (said[name] += text));
    return {child, ended: once(child, "close").then(([code, signal]) => ({code, signal, ...said}))};
  }
  const run = (words) => start(words).ended;
  const json = async (words) => JSON.parse((await run(`${words} --json --quiet`)).stdout);
  return {cwd, write, start, run, json, read: (name) => readFileSync(join(cwd, name))};
}

const MINE = "bar.json --pixel 100nm --method ./mine.mjs";

describe.concurrent("a method of the user's own", () => {
  test("is measured by fidelity, with its costs absent", async () => {
    const rows = await project().json(`fidelity ${MINE} --param steps=2,8 --jobs 2`);
    expect(rows).toMatchObject(
      [2, 8].map((steps) => ({
        ...{method: "snap", steps, label: `snap steps ${steps}`, fragments: null, tableBytes: null},
        maxError: expect.closeTo(Math.abs(errorAt(steps)), 3),
      })),
    );
  });

  test("is rendered alike on any number of threads, top row first", async () => {
    const {run, read, cwd} = project({"bar.json": [{rect: [0, 0, 110, 1.03]}]});
    await Promise.all(
      [1, 3].map((jobs) => run(`render ${MINE} --param steps=8 --jobs ${jobs} --stamp 256x16 --out ${jobs}.tif`)),
    );
    expect(digests(join(cwd, "3.tif"))).toBe(digests(join(cwd, "1.tif")));
    await run(`render ${MINE} --param steps=8 --out a.npy`);
    expect([...read("a.npy").subarray(128)]).toEqual([...Array(1100).fill(16), ...Array(11_000).fill(64)]);
  });

  test("is printed, with its edge moved by about what it snaps", async () => {
    const {maxAddedEpe, maxEpe} = await project().json(`print ${MINE} --optics gaussian --spot 400nm`);
    // Two steps a pixel move the edge from 30 nm to 50 nm.
    expect(Math.abs(maxAddedEpe - 20)).toBeLessThan(2);
    expect(maxEpe).toBeGreaterThan(15);
  });

  test("is timed beside exact", async () => {
    const rows = await project().json("bench --method ./mine.mjs --param steps=32 --quick");
    expect(rows.map(({label, verified}) => [label, verified])).toEqual([
      ["snap steps 32", true],
      ["exact", true],
    ]);
    // Two edges of a pixel's area can each move by half a step, in each of two abutting rectangles.
    expect(rows[0].maxError).toBeLessThan(4);
  });

  test("is swept by a study, whose cache and provenance follow the content of the file and its imports", async () => {
    const study = {
      version: 1,
      sources: [{file: "bar.json"}],
      methods: [{method: "./mine.mjs", steps: "all"}, "rect"],
      budget: {maxError: 1},
    };
    const importing = `import {defineMethod} from "micropixel"; import {round} from "./round.mjs";
      ${SNAP.replace("Math.round", "round").replace("default {", "default defineMethod({").replace(/};$/, "});")}`;
    const {run, read, write} = project({
      "study.json": study,
      "mine.mjs": importing,
      "round.mjs": "export const {round} = Math;",
    });
    const measure = async (more = "") => {
      const said = await run(`study study.json --out out --jobs 2${more}`);
      return {...said, rows: JSON.parse(read("out/results.json")).rows};
    };
    const first = await measure();
    expect(first.rows.slice(0, 3).map(({bias}) => Math.sign(bias))).toEqual(
      [2, 8, 32].map((steps) => Math.sign(errorAt(steps))),
    );
    expect(first.rows[0]).not.toHaveProperty("fragments");
    expect(first.stdout).toMatch(/meets the budget is rect\..*taken to be the dearest: "snap steps 32"/s);
    expect(`${read("out/report.md")}`).toMatch(new RegExp(`not given.*${first.rows[0].own.sha256}`, "s"));
    expect(
      `${read("out/results.csv")}`
        .split("\n")
        .slice(0, 2)
        .map((line) => line.split(",").at(-2)),
    ).toEqual(["steps", "2"]);
    expect(`${read("out/figures/snap-steps.svg")}`).toContain("slope");

    write("round.mjs", "export const round = Math.ceil;");
    const edited = await measure(" --against out");
    expect(edited.stderr).toContain("3 measurements computed, and 1 from the cache");
    expect(edited.rows[1].maxError).toBeCloseTo(64 * (3 / 8 - 0.3), 3);
    expect(edited.stdout).toContain("The SHA-256 of the method snap was");
  });

  test("does not resume a job that another text of it began", async () => {
    const {run, write} = project();
    await run(`render ${MINE} --stamp 16x16 --shard 1/2 --out a.zarr`);
    write("mine.mjs", SNAP.replace("Math.round", "Math.ceil"));
    expect((await run(`render ${MINE} --stamp 16x16 --shard 2/2 --out a.zarr`)).stderr).toMatch(
      /method's file has changed/,
    );
  });
});

describe.concurrent("a fault of the user's", () => {
  const method = (body) => `export default {name: "faulty", render(primitives, settings, coverage) {\n${body}\n}};`;

  test.each([
    [
      "render",
      "--out a.npy",
      method('throw new Error("no luck");'),
      /faulty \(.\/mine.mjs\) threw in render: Error: no luck \(line 2\)/,
    ],
    ["fidelity", "--jobs 2 --quiet", method("coverage[21] = 0 / 0;"), /faulty .* wrote NaN into pixel 1, 9/],
    ["fidelity", "--jobs 1 --quiet", method("process.exit(0);"), /faulty .* may not call process.exit. \(line 2\)/],
    ["print", "--time-limit 0.2 --quiet", method("for (;;);"), /faulty .* did not return within 0.2 s.*--time-limit/],
    ["render", "--time-limit 0.2 --out a.npy", method("for (;;);"), /faulty .* did not return/],
    ["render", "--out a.npy", method("let = = 1;"), /Cannot load the method in .\/mine.mjs: SyntaxError.*line 2/],
    ["render", "--out a.npy", "process.exit(0);", /mine.mjs never finished loading/],
    ["render", "--out a.npy", "export const name = 1;", /mine.mjs: It exports no method/],
    ["render", "--out a.npy --param step=2", SNAP, /snap has no parameter "step". It has steps/],
  ])("in %s %s is named, and leaves no file (%#)", async (command, flags, text, message) => {
    const {run, cwd} = project({"mine.mjs": text});
    const {code, stderr} = await run(`${command} ${MINE} ${flags}`);
    expect([code, withoutProgress(stderr)]).toEqual([
      1,
      expect.stringMatching(new RegExp(`^error: [^\\n]*${message.source}[^\\n]*\\n$`)),
    ]);
    expect(readdirSync(cwd).sort()).toEqual(["bar.json", "mine.mjs"]);
  });

  test.each([
    ["SIGINT", "render --out a.npy --jobs 1"],
    ["SIGTERM", "render --out a.npy --jobs 2"],
    ["SIGINT", "fidelity --jobs 1"],
  ])("that never returns still lets %s end %s", async (name, words) => {
    const endless = `import {writeFileSync} from "node:fs";${method('writeFileSync("entered", ""); for (;;);')}`;
    const {start, cwd} = project({"mine.mjs": endless});
    const {child, ended} = start(`${words} ${MINE} --time-limit 1000`);
    while (!existsSync(join(cwd, "entered"))) await new Promise((resolve) => setTimeout(resolve, 20));
    child.kill(name);
    expect((await ended).signal).toBe(name);
    expect(readdirSync(cwd).sort()).toEqual(["bar.json", "entered", "mine.mjs"]);
  });
});

test("the tutorial's blocks make the example, and its commands put that on the chart", async () => {
  const tutorial = readFileSync("docs/adding-a-method.md", "utf8").split("## The definition")[0];
  const blocks = (language) =>
    [...tutorial.matchAll(new RegExp(`\`\`\`${language}\\n(.*?) *\`\`\``, "gs"))].map(([, code]) =>
      code.replace(/^ {3}/gm, ""),
    );
  const code = blocks("js").join("\n");
  expect(readFileSync("examples/points.mjs", "utf8").replace(/^.*\n\n/, "")).toBe(code);
  const {run, read} = project({"points.mjs": code, "study.json": blocks("json")[0]});
  for (const line of blocks("sh")) expect((await run(line.trim().replace("npx micropixel ", ""))).code).toBe(0);
  expect(`${read("results/figures/cost.svg")}`).toMatch(/>points<.*>trap-mask</s);
  const rows = JSON.parse(read("results/results.json")).rows.filter(({method}) => method === "points");
  expect(rows.map(({side}) => side)).toEqual([1, 2, 4, 8]);
  // Each doubling takes four times the points, and at least nearly halves the error.
  for (const [i, row] of rows.slice(1).entries()) {
    expect(row.fragments / rows[i].fragments).toBeCloseTo(4, 0);
    expect(row.meanError).toBeLessThan(0.6 * rows[i].meanError);
  }
});
