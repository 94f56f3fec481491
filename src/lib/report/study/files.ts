import {printable} from "../../base/printable.js";
import {RESULTS_VERSION, type Results} from "../../fidelity/study/results.js";
import {standIns} from "../latex-text.js";
import {toSvg} from "../svg.js";
import {escapeLatex, escapeMarkdown, toCsv, toLatex, toMarkdown} from "../table.js";
import {numbered, reportHtml} from "./html.js";
import type {Section, TableBlock} from "./model.js";
import {titleOf} from "./sections.js";
import {histogramTable, kindsTable, resultTable} from "./tidy.js";

const STAMPED = `Micropixel results, format version ${RESULTS_VERSION}`;

/** The text of each file of a report, by its path. Equal results give equal bytes. Charts are drawn in `page`. */
export function reportFiles(results: Results, sections: readonly Section[], page: Document): Map<string, string> {
  const blocks = sections.flatMap(({blocks = []}) => blocks);
  const tables = blocks.filter((block) => "table" in block);
  const charts = blocks.filter((block) => "chart" in block);
  const figures = new Map(charts.map(({id, chart, caption}) => [id, toSvg(chart(), caption, page)]));
  const title = titleOf(results);
  return new Map([
    ["report.html", printable(reportHtml(title, sections, figures))],
    ["report.md", printable(reportMarkdown(title, sections))],
    ["results.json", `${printable(JSON.stringify(results))}\n`],
    ["results.csv", toCsv(resultTable(results))],
    ["kinds.csv", toCsv(kindsTable(results))],
    ["histogram.csv", toCsv(histogramTable(results))],
    ["tables.tex", latexDocument(title, tables)],
    ...tables.flatMap(({id, table, caption}): [string, string][] => [
      [`tables/${id}.md`, `${toMarkdown({...table, caption})}\n<!-- ${STAMPED} -->\n`],
      [`tables/${id}.tex`, `% ${STAMPED}\n${toLatex({...table, caption})}`],
    ]),
    ...[...figures].map(([id, svg]): [string, string] => [`figures/${id}.svg`, svg]),
  ]);
}

function reportMarkdown(title: string, sections: readonly Section[]): string {
  const numbers = numbered(sections);
  const parts = sections.flatMap(({title, lead, paragraphs = [], markdown, terms, listings = [], blocks = []}, i) => [
    i === sections.findIndex(({inAppendix}) => inAppendix) && "# Appendix",
    `## ${escapeMarkdown(title)}`,
    lead && `**${escapeMarkdown(lead)}**`,
    ...paragraphs.map(escapeMarkdown),
    markdown?.trim(),
    terms?.map(([term, meaning]) => `- **${escapeMarkdown(term)}**: ${escapeMarkdown(meaning)}`).join("\n"),
    ...listings.map(([name, code]) => `### ${name}\n\n${code.replace(/^/gm, "    ")}`),
    ...blocks.flatMap((block) => [
      "table" in block ? toMarkdown(block.table).trimEnd() : `![${numbers.get(block)}](figures/${block.id}.svg)`,
      `**${numbers.get(block)}.** ${escapeMarkdown(block.caption)}`,
    ]),
  ]);
  return `${[`# ${escapeMarkdown(title)}`, ...parts, `<!-- ${STAMPED} -->`].filter(Boolean).join("\n\n")}\n`;
}

const ROWS_A_PAGE = 36;

/** A document that compiles as it is, and shows how a paper takes the tables in. */
function latexDocument(title: string, tables: readonly TableBlock[]): string {
  const inputs = tables.map(({id, caption, table}, i) => {
    const heading = `\\textbf{Table ${i + 1}.} ${escapeLatex(caption)}\\par\\smallskip\\footnotesize`;
    const environment = table.rows.length > ROWS_A_PAGE ? "flowing" : "whole";
    return `\\begin{${environment}}\n${heading}\n\\input{tables/${id}}\n\\end{${environment}}`;
  });
  const text = escapeLatex(title) + tables.map(({table, caption}) => toLatex({...table, caption})).join("");
  return `% ${STAMPED}
\\documentclass[a4paper]{article}
\\usepackage{iftex}
\\ifPDFTeX
${["\\usepackage[T1]{fontenc}", ...standIns(text)].join("\n")}
\\fi
\\usepackage[landscape,margin=15mm]{geometry}
\\usepackage{booktabs,longtable}
% A short table stays on one page with its caption. A long one starts a page, and runs over several.
\\newenvironment{whole}{\\par\\bigskip\\noindent\\minipage{\\linewidth}}{\\endminipage}
\\newenvironment{flowing}{\\clearpage\\let\\tabular\\longtable\\let\\endtabular\\endlongtable\\noindent}{}
\\begin{document}
\\section*{${escapeLatex(title)}}
${inputs.join("\n")}
\\end{document}
`;
}
