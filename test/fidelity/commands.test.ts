import {spawnSync} from "node:child_process";
import {copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {afterEach, describe, expect, it, vi} from "vitest";
import {fidelityCommand} from "../../src/cli/fidelity.js";
import {studyCommand} from "../../src/cli/study.js";
import {encodeNpy} from "../../src/lib/output/npy.js";
import {scratch, wedges} from "./studies.js";

afterEach(() => vi.restoreAllMocks());

/** Runs a command in this process and thread. Gives what it printed. */
async function run(command, ...args) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  log.mockClear();
  await command().parseAsync([...args, "--jobs", "1", "--quiet"], {from: "user"});
  return log.mock.calls.join("\n");
}

describe("micropixel study", () => {
  const study = {
    version: 1,
    notes: "notes.md",
    sources: [{name: "Wedges é", file: "layouts\\a.json"}],
    stamp: [20, 20],
    sample: 3,
    methods: [{method: "trap-table", table: [8, 64]}],
    budget: {maxError: 0.5},
  };

  function project(changes = {}, save = (text) => text, folder = scratch()) {
    mkdirSync(join(folder, "layouts"), {recursive: true});
    writeFileSync(join(folder, "layouts/a.json"), JSON.stringify(wedges(6)));
    writeFileSync(join(folder, "notes.md"), save("# Why\n\nBecause.\n"));
    writeFileSync(join(folder, "s.json"), save(JSON.stringify({...study, ...changes}, null, 2)));
    return {folder, file: join(folder, "s.json"), out: join(folder, "out")};
  }

  const contents = (folder) =>
    Object.fromEntries(
      readdirSync(folder, {recursive: true})
        .filter((name) => /^[^.].*\.\w+$/.test(name) && name !== "timings.csv")
        .map((name) => [name, readFileSync(join(folder, name), "utf8")]),
    );

  it("writes the same files in threads from a clean study as in one from a Windows editor's", async () => {
    const budget = {maxError: 0};
    const [clean, saved] = [project({budget}), project({budget}, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`)];
    const args = [
      "--import",
      "tsx",
      "src/cli/main.ts",
      "study",
      clean.file,
      "--out",
      clean.out,
      "--check",
      "--jobs",
      "2",
    ];
    const {status, stdout, stderr} = spawnSync(process.execPath, args, {encoding: "utf8"});
    expect([status, stdout.split("\n")[0]]).toEqual([2, "No configuration meets the budget."]);
    expect(stderr).toMatch(/6 measurements computed[\s\S]*budget is broken/);
    await run(studyCommand, saved.file, "--out", saved.out);
    expect(Object.keys(contents(clean.out))).toEqual(
      expect.arrayContaining(["report.html", "results.csv", "figures/table-size.svg", "tables/errors-wedges-e.tex"]),
    );
    expect(contents(saved.out)).toEqual(contents(clean.out));
  });

  it("passes a budget that holds, tells what an edit changed, and removes only its own old files", async () => {
    const {folder, file, out} = project();
    expect(await run(studyCommand, file, "--out", out, "--check")).toContain("meets the budget is trap-table 64×64.");
    expect(process.exitCode).toBeUndefined();
    writeFileSync(join(out, "figures/mine.svg"), "<svg/>");
    project({methods: [{method: "trap-table", table: 64}], seed: 2}, undefined, folder);
    const text = await run(studyCommand, file, "--out", out, "--against", out);
    expect(text).toMatch(/1 result changed, 0 added, 1 removed[\s\S]*the seed was 1, and is now 2/);
    expect(["table-size", "mine"].map((name) => existsSync(join(out, `figures/${name}.svg`)))).toEqual([false, true]);
  });

  it.each([
    [{sources: [{file: "gone.gds"}]}, [], /s\.json, line 5, sources\[0\]: Cannot read .*gone\.gds/],
    [{sources: [{file: "layouts/a.json", layer: "7/0"}]}, [], /sources\[0\]: .*no shapes on layer 7\/0.*1\/0/],
    [{notes: "gone.md"}, [], /line 3, notes: Cannot read/],
    [{budget: undefined}, ["--check"], /--check needs a budget/],
    [{}, ["--against", "docs"], /Cannot read docs.results\.json/],
  ])("refuses %j %j and writes nothing", async (changes, flags, message) => {
    const {file, out} = project(changes);
    await expect(run(studyCommand, file, "--out", out, ...flags)).rejects.toThrow(message);
    expect(existsSync(out)).toBe(false);
  });

  it("gives the answer that the manual's walk from a GDSII file promises", async () => {
    const [manual, folder] = [readFileSync("docs/studies.md", "utf8"), scratch()];
    copyFileSync("examples/ring-filter.gds", join(folder, "chip.gds"));
    writeFileSync(join(folder, "study.json"), /```json([^`]*)```/.exec(manual)[1]);
    const [answer] = (await run(studyCommand, join(folder, "study.json"), "--out", join(folder, "results"))).split(
      "\n",
    );
    expect(manual).toContain(`--out results\n   ${answer}\n`);
  });

  it("does not write over the author's notes", async () => {
    const {folder, file} = project({notes: "report.md"});
    writeFileSync(join(folder, "report.md"), "Mine");
    await expect(run(studyCommand, file, "--out", folder)).rejects.toThrow(/would replace .*report\.md/);
  });
});

describe("micropixel fidelity", () => {
  const json = async (...args) => JSON.parse(await run(fidelityCommand, ...args, "--json"));

  it("compares the methods that apply, with the keys that scripts rely on", async () => {
    const rows = await json("pattern:stress", "--window", "10,10,13,13", "--table", "32");
    const methods = rows.map(({method}) => method);
    expect(methods).toEqual(expect.arrayContaining(["clip", "quad", "trap-table", "trap-mask"]));
    expect(methods).not.toContain("rect");
    const keys = "method table supersample equalize maxError meanError majorShare minorShare".split(" ");
    for (const row of rows) {
      expect(Object.keys(row).slice(0, keys.length)).toEqual(keys);
      for (const parts of [row.histogram, row.kinds])
        expect(parts.reduce((sum, {pixels}) => sum + pixels, 0)).toBe(row.pixels);
    }
    expect(rows.find(({method}) => method === "trap-table")).toMatchObject({table: 32, equalize: null, sampled: false});
  });

  it("states its sample", async () => {
    const text = await run(fidelityCommand, "pattern:logic", "--method", "rect", "--sample", "2", "--stamp", "512x512");
    expect(text).toMatch(/2 non-empty stamps drawn at random \(seed 1\) from 1,024[\s\S]*Sample max error/);
  });

  it("judges a recording, in stamps where the layout is empty too, and so does a study", async () => {
    const folder = scratch();
    const [layout, recording, file] = ["a.json", "r.npy", "s.json"].map((name) => join(folder, name));
    writeFileSync(layout, JSON.stringify([{rect: [0, 0, 1.5, 1]}]));
    const values = new Uint8Array(2 * 600);
    values.set([64, 31], 600);
    values[599] = 7;
    writeFileSync(recording, encodeNpy({width: 600, height: 2, values}));
    const flags = ["--pixel", "1um", "--window", "0,0,600,2", "--method", "recorded", "--recording", recording];
    const figures = {maxError: 7, meanError: (0.5 + 7) / 2, bias: (-0.5 + 7) / 2, majorShare: 0.5, minorShare: 0.25};
    expect(await json(layout, ...flags)).toMatchObject([{...figures, worst: {x: 599.5, y: 1.5, kind: "outside"}}]);
    const sources = [{file: "a.json", recording: "r.npy", window: [0, 0, 600, 2]}];
    writeFileSync(file, JSON.stringify({version: 1, sources, pixel: "1um", methods: ["recorded"]}));
    await run(studyCommand, file, "--out", folder);
    expect(JSON.parse(readFileSync(join(folder, "results.json"), "utf8")).rows).toMatchObject([figures]);
  });

  it("refuses a method that cannot draw the layer", async () => {
    await expect(json("pattern:stress", "--window", "10,10,13,13", "--method", "rect")).rejects.toThrow(
      /only rectangles/,
    );
  });
});
