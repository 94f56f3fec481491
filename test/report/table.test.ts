import {fromCSV} from "arquero";
import MarkdownIt from "markdown-it";
import {expect, it} from "vitest";
import {standIns} from "../../src/lib/report/latex-text.js";
import {escapeLatex, toCsv, toHtml, toLatex, toMarkdown} from "../../src/lib/report/table.js";

const names = ["<script>alert(1)</script>", "a_b_ *c* 5% & $x$", `"it's", | \`so\``, "Åsa [é](x)", "back\\|slash"];
const columns = [
  {key: "name", label: "Name"},
  {key: "share", label: "Share %", format: (value) => value.toFixed(1)},
];
const table = {columns, rows: names.map((name, i) => ({name, share: i - 1.25}))};

it("writes CSV that reads back unchanged", () => {
  expect(fromCSV(toCsv(table)).objects()).toEqual(table.rows);
});

it("marks formulas as text in CSV, and leaves negative numbers and gaps alone", () => {
  const rows = [{name: "=1+1", share: -2}, {name: "@a"}, {name: " -1+1", share: null}, {name: "a\nb"}];
  expect(toCsv({columns, rows})).toBe(`name,share\n'=1+1,-2\n'@a,\n' -1+1,\n"a\nb",\n`);
});

it("writes Markdown whose cells render as the same text", () => {
  const markdown = new MarkdownIt({html: true});
  const cells = [...markdown.render(toMarkdown(table)).matchAll(/<td>(.*)<\/td>/g)].map((match) => match[1]);
  expect(cells).toEqual(names.map(markdown.utils.escapeHtml));
});

it("writes HTML with no markup but its own", () => {
  const html = toHtml({...table, caption: names[0]});
  expect(new Set(html.match(/<\w+/g))).toEqual(
    new Set(["<table", "<caption", "<thead", "<tr", "<th", "<tbody", "<td"]),
  );
});

it("writes booktabs with numbers flush right", () => {
  expect(toLatex({columns, rows: [{name: "[a_b]", share: 2}]})).toBe(
    "\\begin{tabular}{lr}\n\\toprule\nName & Share \\% \\\\\n\\midrule\n{[}a\\_b] & 2.0 \\\\\n\\bottomrule\n\\end{tabular}\n",
  );
  expect(escapeLatex("\\input{x} --e\u0301\n<")).toBe("\\textbackslash{}input\\{x\\} -{}-é \\textless{}");
});

it("spells Greek for LaTeX, and gives pdfLaTeX a stand-in for any other character", () => {
  expect(escapeLatex("λ/4 ≥ 50 \u2126")).toBe("$\\lambda$/4 $\\geq$ 50 $\\Omega$");
  const declared = standIns("é ệ 掩 掩").map((line) => /Character(.*)\\fi/.exec(line)[1]);
  expect(declared).toEqual(["{1EC7}{e}", "{63A9}{{[U+63A9]}}"]);
});
