// What we export as LaTeX must compile. .ci/run installs pdflatex, and without it this file is skipped.
import {spawnSync} from "node:child_process";
import {mkdirSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {csvParse} from "d3-dsv";
import {parseHTML} from "linkedom";
import {expect, it} from "vitest";
import {reportFiles} from "../../src/lib/report/study/files.js";
import {sectionsOf} from "../../src/lib/report/study/sections.js";
import {publishedTable} from "../../src/lib/report/study/tables.js";
import {toCsv, toLatex} from "../../src/lib/report/table.js";
import {resultsOf, scratch, wedges} from "../fidelity/studies.js";

const study = {
  title: "λ/4 ≥ 5% of $x_1$ & 掩",
  sources: [{name: "a_b {#1} ~é", file: "a"}],
  stamp: [20, 20],
  sample: 3,
  methods: [
    {method: "trap-table", table: [64, 256]},
    {method: "trap-mask", table: 64, supersample: [1, 2]},
  ],
  optics: {spot: "200nm"},
  budget: {maxError: 0.5},
  verify: false,
};
const results = await resultsOf(study, {a: wedges(6)}, {spots: 2});
const rows = results.rows.map((row, i) => (i === 0 ? {...row, maxError: 8e-6} : row));
const published = ["logic", "stress", "mixed"].map((name) => publishedTable(rows, name));

it("writes Fidelity's CSV with intervals, plain labels and shares in per cent", () => {
  const table = published.find(({misprints}) => misprints.length > 0);
  const read = csvParse(toCsv(table));
  expect(read.map(({label}) => label)).toEqual(table.rows.map(({label}) => label));
  expect(read.map((row) => [+row.meanErrorLow, +row.meanErrorHigh, +row.minorSharePercent])).toEqual(
    table.rows.map(({intervals, minorShare}) => [...intervals.meanError, expect.closeTo(100 * minorShare, 6)]),
  );
});

it.skipIf(spawnSync("pdflatex", ["--version"]).error)("compiles a report's tables, and those of Fidelity", () => {
  const folder = scratch();
  mkdirSync(join(folder, "tables"));
  const files = reportFiles(results, sectionsOf(results), parseHTML("<html></html>").document);
  const fidelity = published.map(toLatex).join("\n");
  expect(fidelity).toContain("8$\\times 10^{-6}$");
  files.set(
    "tables.tex",
    files.get("tables.tex").replace("\\end{document}", () => `${fidelity}\\end{document}`),
  );
  for (const [name, text] of files) if (name.endsWith(".tex")) writeFileSync(join(folder, name), text);
  const flags = ["-halt-on-error", "-interaction=nonstopmode", "-draftmode"];
  const {status, stdout} = spawnSync("pdflatex", [...flags, "tables.tex"], {cwd: folder, encoding: "utf8"});
  expect(status, stdout).toBe(0);
});
