import MarkdownIt from "markdown-it";

/** The author's Markdown as HTML. Raw HTML stays text, and an image becomes a link: a report loads nothing. */
export function notesHtml(markdown: string): string {
  const md = new MarkdownIt({html: false});
  md.renderer.rules.image = (tokens, i) => {
    const address = md.utils.escapeHtml(tokens[i].attrGet("src") ?? "");
    return `<a href="${address}">${md.utils.escapeHtml(tokens[i].content) || address}</a>`;
  };
  const tokens = md.parse(markdown, {});
  // The notes stand under a heading of the second level.
  for (const token of tokens) {
    if (token.type.startsWith("heading_")) token.tag = `h${Math.min(6, Number(token.tag[1]) + 2)}`;
  }
  return md.renderer.render(tokens, md.options, {});
}
