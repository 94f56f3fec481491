// v1/ holds what release f19a410 wrote or read. Every later release must open all of it, so none of it is ever rewritten.
import {cpSync, readdirSync, readFileSync, rmSync} from "node:fs";
import {join} from "node:path";
import {fileURLToPath} from "node:url";
import {expect, test, vi} from "vitest";
import {benchText} from "../../src/cli/bench/text.js";
import {printCommand} from "../../src/cli/print.js";
import * as library from "../../src/lib/index.js";
import {readResults, reportFiles} from "../../src/lib/public/report.js";
import {changesSection} from "../../src/lib/report/study/changes.js";
import {readLink, writeLink} from "../../src/lib/workbench/link.js";
import {digests, render, scratch} from "../output/helpers.js";

const folder = scratch();
const stored = (name) => fileURLToPath(new URL(`v1/${name}`, import.meta.url));
const text = (name) => readFileSync(stored(name), "utf8");

/**
 * The lens of that release erred by up to 0.013 of a clear field with the default optics, which at the log-slope of a
 * straight edge is 1 nm. What was simulated may differ by as much as that explains, and everything else may not.
 */
const SIMULATED = {
  threshold: 0.003,
  nils: 0.1,
  maxNilsLoss: 0.003,
  maxAddedEpe: 0.02,
  ...Object.fromEntries(
    "maxEpe meanEpe lineWidth maxWidthError cornerRounding maxCornerError".split(" ").map((key) => [key, 0.5]),
  ),
};
const within = (value, limit) => ({asymmetricMatch: (found) => Math.abs(found - value) <= limit});
/** Later releases may add keys, and a kernel may change the last digits of a sum. */
const about = (json) =>
  JSON.parse(json, (key, value) => {
    if (/contours/i.test(key))
      return value.map((points) => points.map((point) => point.map((at) => within(at.sample ?? at, 0.001))));
    if (typeof value !== "number" || Number.isInteger(value)) return value;
    return key in SIMULATED ? within(value, SIMULATED[key]) : expect.closeTo(value, 3);
  });

test("every export is still there", () => {
  const names = `InputError fracture openSource stampAt stampCount pattern readLayout shapesOf summarize printedContours
    calibrationTable aerialImage printWindow render renderInto applyStages renderStaged methodNames readRecording`;
  expect(Object.keys(library)).toEqual(expect.arrayContaining(names.split(/\s+/)));
  expect(library.methodNames.join(" ")).toMatch(
    "exact clip rect quad quad-table trap-table rect-dither rect-dither-table rect-mask trap-mask recorded",
  );
});

test("a study of JSON shapes gives the results that it gave, and those still make a report", async () => {
  const now = await library.runStudy(text("study.json"), {readFile: (path) => readFileSync(stored(path))});
  const {release, ...then} = about(text("results.json"));
  // That release imaged one field of each stamp, which was all of this small one.
  then.sources[0].imaging.field = "all";
  expect(now).toMatchObject(then);
  const results = readResults(text("results.json"));
  expect(changesSection(results, {...now, release}).paragraphs).toEqual([]);
  expect(reportFiles(results).get("report.md")).toContain("meets the budget is trap-table 16×16");
});

test.each([
  ["job.zarr", ".zattrs", "job-facts.json", "--method trap-table --table 64 --angles 32 --stamp 16x16"],
  ["tiles", "index.json", "tiles-facts.json", "--bias 10nm --window 0,0,3.2,3.2 --tiles npy --stamp 16x32"],
])("the half-finished %s resumes, and ends as a whole run does", async (name, facts, storedFacts, flags) => {
  const [resumed, whole] = [join(folder(), name), join(folder(), name)];
  cpSync(stored(name), resumed, {recursive: true});
  await render(stored("shapes.json"), resumed, `--pixel 100nm ${flags} --shard 2/2`);
  await render(stored("shapes.json"), whole, `--pixel 100nm ${flags}`);
  expect(digests(resumed)).toEqual(digests(whole));
  expect(JSON.parse(readFileSync(join(resumed, facts), "utf8"))).toMatchObject(JSON.parse(text(storedFacts)));
});

test("a calibrated job ends with the table that it began with, and with the bytes that its release gave", async () => {
  const resumed = join(folder(), "calibrated");
  cpSync(stored("calibrated"), resumed, {recursive: true});
  const flags = "--pixel 100nm --calibrate --levels 4096 --tiles npy --stamp 16x32";
  await expect(render(stored("shapes.json"), resumed, `${flags} --sigma 0.4`)).rejects.toThrow("--calibrate was");
  const [, lost] = readdirSync(resumed, {recursive: true})
    .filter((name) => name.endsWith(".npy"))
    .sort();
  rmSync(join(resumed, lost));
  await render(stored("shapes.json"), resumed, flags);
  expect(readFileSync(join(resumed, lost))).toEqual(readFileSync(stored(`calibrated/${lost}`)));
});

test("a print file has the keys and the contours that it had", async () => {
  const out = join(folder(), "print.json");
  vi.spyOn(console, "log").mockImplementationOnce(() => {});
  const flags = ["--pixel", "100nm", "--window", "0,0,1,1", "--quiet", "--out", out];
  await printCommand().parseAsync([stored("shapes.json"), ...flags], {from: "user"});
  expect(JSON.parse(readFileSync(out, "utf8"))).toMatchObject(about(text("print.json")));
});

test("timing rows make their table", () => {
  const rows = JSON.parse(text("timings.json"));
  const median = rows[1].stamp.median.toLocaleString("en-US", {maximumSignificantDigits: 3});
  expect(benchText(rows)).toMatch(new RegExp(`^logic +clip +${median} `, "m"));
});

test("a workbench link opens whole, and is written back as it was", () => {
  const {problems, ...link} = readLink(text("link.txt").trim());
  expect(problems).toEqual([]);
  expect(link.view.method).toMatchObject({method: "trap-table", angles: 16, distances: 64, lookup: "nearest"});
  expect(writeLink(link)).toBe(text("link.txt").trim());
});
