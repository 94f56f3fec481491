import {readFileSync} from "node:fs";
import {join} from "node:path";
import type MarkdownIt from "markdown-it";
import type {Expansion} from "./fences.js";

const OPEN = /^\s*\/\/ #region\s+(\S+)/;
const CLOSE = /^\s*\/\/ #endregion\b/;

/** The lines between `// #region NAME` and its `// #endregion`, dedented, without the marks of regions inside it. */
export function extractRegion(source: string, name: string): {text: string; line: number; language: string} {
  const lines = source.split(/\r?\n/);
  const starts = lines.flatMap((line, i) => (OPEN.exec(line)?.[1] === name ? [i] : []));
  if (starts.length !== 1) throw new Error(`${starts.length ? "more than one" : "no"} "// #region ${name}"`);
  const [start] = starts;
  const body: string[] = [];
  for (let i = start + 1, depth = 1; depth > 0; i++) {
    if (i === lines.length) throw new Error(`no "// #endregion" for "${name}"`);
    if (OPEN.test(lines[i])) depth++;
    else if (CLOSE.test(lines[i])) depth--;
    else body.push(lines[i]);
  }
  const indent = Math.min(...body.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  if (indent === Infinity) throw new Error(`an empty region "${name}"`);
  // A region that starts inside a template string is a shader.
  const backticks = lines.slice(0, start).join("").split("`").length - 1;
  const dedented = body.map((line) => line.slice(indent)).join("\n");
  // A constant that is spliced into a shader shows by its name.
  const text = backticks % 2 ? dedented.replace(/\$\{(\w+)\}/g, "$1") : dedented;
  return {text: `${text.trimEnd()}\n`, line: start + 2, language: backticks % 2 ? "glsl" : "ts"};
}

/** A fence headed `source lib/fidelity/compare.ts#compare`, and optionally a language, shows that region of the real file. */
export function sourceFence(md: MarkdownIt, root: string, [target = "", language]: string[]): Expansion {
  const [file, name] = target.split("#");
  if (!file || !name) throw new Error(`A source fence needs FILE#REGION, and has "${target}".`);
  const source = readFileSync(join(root, file), "utf8");
  try {
    const region = extractRegion(source, name);
    const label = md.utils.escapeHtml(`src/${file}, line ${region.line}`);
    return {
      before: `<div class="source"><div class="source-name">${label}</div>`,
      code: {language: language ?? region.language, text: region.text},
      after: "</div>\n",
    };
  } catch (error) {
    throw new Error(`src/${file} has ${(error as Error).message}.`);
  }
}
