import type MarkdownIt from "markdown-it";

/** What a fence becomes: HTML, with a block of highlighted code in the middle where `code` is given. */
export interface Expansion {
  readonly before: string;
  readonly code?: {readonly language: string; readonly text: string};
  readonly after?: string;
}

/** Adds fences that are filled in at build time. Each is handed the words that follow its name. */
export function fences(md: MarkdownIt, expanders: Record<string, (words: string[]) => Expansion>): MarkdownIt {
  const renderCode = md.renderer.rules.fence;
  if (!renderCode) throw new Error("markdown-it has no fence rule.");
  md.renderer.rules.fence = (tokens, index, ...rest) => {
    const token = tokens[index];
    const [name, ...words] = token.info.trim().split(/\s+/);
    if (!Object.hasOwn(expanders, name)) return renderCode(tokens, index, ...rest);
    const {before, code, after = ""} = expanders[name](words);
    if (!code) return before + after;
    token.info = `${code.language} run=false`;
    token.content = code.text;
    return before + renderCode(tokens, index, ...rest) + after;
  };
  return md;
}
