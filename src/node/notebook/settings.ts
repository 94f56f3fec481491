// What every notebook that uses the kit asks of Observable Framework: ours, and those of users.
import type MarkdownIt from "markdown-it";
import {type Expansion, fences} from "./fences.js";
import {HEAD} from "./head.js";
import {sourceFence} from "./source-fence.js";

export function commonSettings(
  root: string,
  moreFences?: (md: MarkdownIt) => Record<string, (words: string[]) => Expansion>,
) {
  process.env.OBSERVABLE_TELEMETRY_DISABLE = "1";
  return {
    root,
    // The default is a web font from a third party.
    globalStylesheets: [],
    head: HEAD,
    footer: "",
    toc: false,
    markdownIt: (md: MarkdownIt) => fences(md, {source: (words) => sourceFence(md, root, words), ...moreFences?.(md)}),
  };
}
