import {existsSync, readdirSync, readFileSync} from "node:fs";
import {join} from "node:path";
import matter from "gray-matter";
import type MarkdownIt from "markdown-it";
import {z} from "zod";
import type {Expansion} from "../../src/node/notebook/fences.js";

const FrontMatter = z.object({
  title: z.string(),
  section: z.string(),
  order: z.number(),
  summary: z.string(),
  pager: z.literal(false).optional(),
});

export interface Section {
  readonly name: string;
  /** With `pager: false`, a page has no links to the previous and the next. */
  readonly pages: {name: string; path: string; summary: string; pager?: false}[];
}

/** The pages of src/pages by their front matter's `order`. A section stands where its first page does. */
export function readSections(root: string): Section[] {
  const folder = join(root, "pages");
  const pages = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((file) => file.endsWith(".md"))
    .sort()
    .map((file) => {
      const parsed = FrontMatter.safeParse(matter(readFileSync(join(folder, file), "utf8")).data);
      if (!parsed.success) throw new Error(`The front matter of ${folder}/${file}:\n${z.prettifyError(parsed.error)}`);
      return {...parsed.data, path: `/pages/${file.slice(0, -".md".length)}`};
    })
    .sort((a, b) => a.order - b.order);
  return [...new Set(pages.map(({section}) => section))].map((name) => ({
    name,
    pages: pages
      .filter(({section}) => section === name)
      .map(({title, path, summary, pager}) => ({name: title, path, summary, pager})),
  }));
}

/** A fence headed `guide` lists every page in reading order, with its summary. */
export function guideFence(md: MarkdownIt, root: string): Expansion {
  const text = md.utils.escapeHtml;
  const sections = readSections(root).map(({name, pages}) => {
    const items = pages.map(
      (page) => `<li><a href="${text(page.path)}"><b>${text(page.name)}</b><span>${text(page.summary)}</span></a></li>`,
    );
    return `<h3>${text(name)}</h3><ol>${items.join("")}</ol>`;
  });
  return {before: `<nav class="guide" aria-label="Guide">${sections.join("")}</nav>\n`};
}
