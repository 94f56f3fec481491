import {escapeHtml, toHtml} from "../table.js";
import type {Block, Section} from "./model.js";
import {notesHtml} from "./notes.js";

const STYLE = `
@page { margin: 16mm 14mm; @bottom-center { content: counter(page) " / " counter(pages); font: 8pt sans-serif; } }
html { color: #16181d; background: #fff; font: 16px/1.45 Helvetica, Arial, sans-serif; }
body { max-width: 58rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }
h1 { font-size: 1.7rem; line-height: 1.2; margin: 0 0 1rem; }
#appendix { margin-top: 3rem; padding-top: 1.5rem; border-top: 1.5px solid; }
h2 { font-size: 1.2rem; margin: 2rem 0 0.5rem; }
h3, h4, h5, h6 { font-size: 1rem; margin: 1rem 0 0.3rem; }
h2, h3, h4 { break-after: avoid; }
p { margin: 0.5rem 0; break-inside: avoid; }
.lead { font-size: 1.15rem; font-weight: bold; padding: 0.6rem 0.8rem; border: 1.5px solid; }
figure { margin: 1.3rem 0; break-inside: avoid; }
figure.long { break-inside: auto; }
figcaption { font-size: 0.88rem; margin: 0.4rem 0; }
figcaption:first-child { break-after: avoid; }
figcaption a { font-weight: bold; color: inherit; text-decoration: none; }
figure.small { display: inline-block; vertical-align: top; width: 13.5rem; margin: 0.5rem 1.2rem 0.5rem 0; }
figure.small figcaption { font-size: 0.8rem; }
svg { display: block; max-width: 100%; height: auto; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; border-block: 1.5px solid; font-size: 0.84rem; font-variant-numeric: tabular-nums; }
.scroll table { width: 100%; }
th, td { padding: 0.12rem 0.45rem; text-align: left; vertical-align: bottom; }
th { border-bottom: 1px solid; }
tr { break-inside: avoid; }
tbody tr:nth-child(even) { background: #f3f4f6; print-color-adjust: exact; }
.number { text-align: right; }
.number + :not(.number) { padding-left: 1rem; }
td { white-space: nowrap; }
#cheapest td:first-child, #changed td { white-space: normal; }
dl { display: grid; grid-template-columns: fit-content(25%) minmax(0, 1fr); gap: 0.25rem 1rem; font-size: 0.92rem; }
dt { font-weight: bold; }
dd { margin: 0; break-inside: avoid; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 0.82rem; margin: 0; break-inside: avoid; }
blockquote { margin-left: 1.5rem; }
@media print {
  html { font-size: 9.5pt; }
  body { max-width: none; margin: 0; padding: 0; }
  .scroll { overflow: visible; }
  table { font-size: 0.78rem; }
  th, td { padding-inline: 0.3rem; }
  [id^="source-"] > p { break-after: avoid; }
  #appendix { break-before: page; margin: 0; padding: 0; border: none; }
  #answer svg { max-height: 72mm; }
  #answer figure { margin: 0.7rem 0; }
  figure:not(.small) svg { max-width: 150mm; margin: auto; }
  figure.small { width: 30%; margin-right: 3%; }
}`;

/** Rows past which a table may run over the end of a printed page. */
const LONG = 20;

/** "Table 1" or "Figure 1" for each block. */
export function numbered(sections: readonly Section[]): Map<Block, string> {
  const counts = {Table: 0, Figure: 0};
  return new Map(
    sections
      .flatMap(({blocks = []}) => blocks)
      .map((block) => {
        const kind = "table" in block ? "Table" : "Figure";
        return [block, `${kind} ${++counts[kind]}`];
      }),
  );
}

/** One file with no script, which loads nothing. `figures` holds each chart's SVG by its id. */
export function reportHtml(title: string, sections: readonly Section[], figures: ReadonlyMap<string, string>): string {
  const numbers = numbered(sections);
  const tag = (name: string, text: string) => `<${name}>${escapeHtml(text)}</${name}>`;

  function blockHtml(block: Block): string {
    const {id} = block;
    const caption = `<figcaption><a href="#${id}">${numbers.get(block)}.</a> ${escapeHtml(block.caption)}</figcaption>`;
    if (!("table" in block)) {
      return `<figure id="${id}"${block.small ? ' class="small"' : ""}>${figures.get(id)}${caption}</figure>`;
    }
    const long = block.table.rows.length > LONG ? ' class="long"' : "";
    return `<figure id="${id}"${long}>${caption}<div class="scroll">${toHtml(block.table)}</div></figure>`;
  }

  const body = sections.map(({id, title, lead, paragraphs = [], markdown, terms, listings = [], blocks = []}, i) =>
    [
      i === sections.findIndex(({inAppendix}) => inAppendix) && '<h1 id="appendix">Appendix</h1>',
      `<section id="${id}">${tag("h2", title)}`,
      lead && `<p class="lead">${escapeHtml(lead)}</p>`,
      ...paragraphs.map((text) => tag("p", text)),
      markdown && notesHtml(markdown),
      terms && `<dl>${terms.map(([term, meaning]) => tag("dt", term) + tag("dd", meaning)).join("\n")}</dl>`,
      ...listings.map(([name, code]) => tag("h3", name) + tag("pre", code)),
      blocks.map(blockHtml).join(""),
      "</section>",
    ]
      .filter(Boolean)
      .join("\n"),
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
${tag("title", title)}
<style>${STYLE}
</style>
<body>
${tag("h1", title)}
${body.join("\n")}
</body>
</html>
`;
}
