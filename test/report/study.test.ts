import * as Plot from "@observablehq/plot";
import {csvParse} from "d3-dsv";
import {DOMParser, parseHTML} from "linkedom";
import {describe, expect, it} from "vitest";
import {logScale} from "../../src/lib/report/charts/parts.js";
import {seriesOf} from "../../src/lib/report/charts/sweeps.js";
import {changesSection} from "../../src/lib/report/study/changes.js";
import {reportFiles} from "../../src/lib/report/study/files.js";
import {sectionsOf} from "../../src/lib/report/study/sections.js";
import {resultsOf, wedges} from "../fidelity/studies.js";

const page = parseHTML("<html></html>").document;
const filesOf = (results) => reportFiles(results, sectionsOf(results), page);
const reportOf = (files) => parseHTML(files.get("report.html")).document;

const NAMES = ['<script>alert("é")</script>', "=1+1", "a_b 5% 'q' & #"];
const study = {
  title: NAMES[0],
  sources: NAMES.map((name) => ({name, file: "a"})),
  stamp: [20, 20],
  sample: 3,
  methods: [{method: "trap-table", table: [8, 32, 128], supersample: [1, 2]}, "quad", "exact"],
  budget: {maxError: 0.5},
  verify: false,
};
const notes = "# Mine\n<script>alert(1)</script> **bold** ![far](https://example.org/a.png) [x](javascript:alert(1))";
const results = await resultsOf(study, {a: wedges(6)}, {notes});
const files = filesOf(results);

describe("names stay text", () => {
  it("in HTML, which also loads nothing", () => {
    const report = reportOf(files);
    expect(report.querySelectorAll("script, img, iframe, [src], [href^='javascript']")).toHaveLength(0);
    expect(report.querySelector("h1").textContent).toBe(NAMES[0]);
    expect([...report.querySelectorAll("#cheapest td:first-child")].map((cell) => cell.textContent)).toEqual(NAMES);
    expect(report.querySelector("#notes strong").textContent).toBe("bold");
    const ids = [...report.querySelectorAll("[id]")].map(({id}) => id);
    expect(new Set(ids).size).toBe(ids.length);
  });

  it("in SVG", () => {
    const figures = [...files].filter(([name]) => name.endsWith(".svg"));
    for (const [name, text] of figures) {
      expect(name).toMatch(/^figures\/[a-z\d-]+\.svg$/);
      expect(text).toMatch(/^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"/);
      expect(text).not.toMatch(/<script|NaN|undefined|&(?!lt;|gt;|amp;|quot;|#\d+;)/);
    }
    const ranking = new DOMParser().parseFromString(files.get("figures/ranking.svg"), "image/svg+xml");
    expect([...ranking.querySelectorAll("text")].map((text) => text.textContent)).toEqual(
      expect.arrayContaining(NAMES),
    );
  });

  it("in CSV and LaTeX", () => {
    const rows = csvParse(files.get("results.csv"));
    expect([...new Set(rows.map(({source}) => source))]).toEqual([NAMES[0], "'=1+1", NAMES[2]]);
    expect(rows.map((row) => [+row.maxError, +row.meanErrorHigh, row.formatVersion])).toEqual(
      results.rows.map((row) => [row.maxError, row.intervals.meanError[1], "1"]),
    );
    expect(files.get("tables/cheapest.tex")).toContain("a\\_b 5\\% \\textquotesingle{}q\\textquotesingle{} \\& \\# &");
  });
});

it("opens with the answer, and calls a sample's maximum the sample's", () => {
  const report = reportOf(files);
  expect(report.querySelector("p").textContent).toBe(
    "The cheapest configuration that meets the budget on a sample is trap-table 32×32.",
  );
  expect(report.querySelector("#errors-1-1").textContent).toMatch(/Sample max error[\s\S]*\d ± \d/);
  const none = {...results, rows: results.rows.filter(({method}) => method === "quad")};
  expect(reportOf(filesOf(none)).querySelector("p").textContent).toBe("No configuration meets the budget.");
});

it("says why a method is not counted, and that a sample cannot vouch for one that draws only rectangles", async () => {
  const boxes = [0, 1, 2, 3].map((i) => ({rect: [2 * i + 0.13, 0.21, 2 * i + 1.57, 1.33]}));
  const methods = ["rect", {method: "trap-mask", table: [16, 64]}];
  const run = async (...names) => {
    const sources = names.map((file) => ({file}));
    return sectionsOf(await resultsOf({...study, sources, methods, budget: {maxError: 9}}, {boxes, sloped: wedges(6)}));
  };
  const [[mixed], axisAligned] = [await run("boxes", "sloped"), await run("boxes")];
  expect(mixed.paragraphs.join()).toMatch(/leaves out "rect"\. .* edges of sloped\./);
  expect(axisAligned[0].paragraphs.join()).toContain("rect draws only rectangles. The sample has no sloped edge");
  // Both table sizes err alike on rectangles.
  expect(axisAligned.find(({id}) => id === "pixels").blocks.filter(({id}) => id.includes("mask"))).toHaveLength(1);
});

it("draws every chart at any width without a warning, even with no error at all", async () => {
  const exact = await resultsOf({sources: [{file: "a"}], methods: ["exact"]}, {a: wedges(1)});
  const blocks = [results, exact].flatMap((one) => sectionsOf(one)).flatMap(({blocks = []}) => blocks);
  const charts = blocks.filter((block) => block.chart);
  expect(charts.map(({id}) => id)).toEqual(
    expect.arrayContaining(["cost", "table-size", "supersampling", "grid-trap-table"]),
  );
  for (const {chart} of charts)
    expect(Plot.plot({...chart({width: 320}), document: page}).outerHTML).not.toMatch(/⚠|NaN/);
});

it("fits each series' slope, and keeps zero on a log axis", () => {
  const points = [8, 16, 64].map((table) => ({...results.rows[0], table, maxError: 3 / table ** 2}));
  expect(seriesOf(points, "table")).toMatchObject([{name: "trap-table", fit: {slope: expect.closeTo(-2)}}]);
  const {at, scale} = logScale([0, 0.03, 7]);
  expect([at(0), scale.tickFormat(at(0)), scale.domain[1]]).toEqual([scale.domain[0], "0", 10]);
});

it("reports what changed since an earlier run", () => {
  expect(changesSection(results, results).lead).toBe("Nothing has changed since the earlier run.");
  const [first, , ...others] = results.rows;
  const sources = results.sources.map((source, i) => (i === 1 ? {...source, sha256: "ab"} : source));
  const {lead, paragraphs, blocks} = changesSection(results, {
    ...results,
    sources,
    rows: [{...first, maxError: 9}, ...others],
  });
  expect(lead).toBe("Since the earlier run: 1 result changed, 0 added, 1 removed and 22 the same.");
  expect(paragraphs).toContain("For =1+1, the file's SHA-256 was none, and is now ab.");
  expect(blocks[0].table.rows).toMatchObject([{label: first.label, before: first.maxError, after: 9}]);
});
