import type {PlotOptions} from "@observablehq/plot";
import type {ChartOptions} from "../charts/parts.js";
import type {Table} from "../table.js";

/** A table or a figure. Its id is its anchor and the name of its files, and its text is plain. */
interface Captioned {
  readonly id: string;
  readonly caption: string;
}

export interface TableBlock extends Captioned {
  readonly table: Table;
}

export interface ChartBlock extends Captioned {
  chart(options?: Pick<ChartOptions, "width" | "tip">): PlotOptions;
  /** What it draws, for download. */
  readonly data: Table;
  /** Whether its marks are configurations. */
  readonly pickable?: boolean;
  /** Small ones stand side by side. */
  readonly small?: boolean;
}

export type Block = TableBlock | ChartBlock;

/** A report is a list of these, whether it becomes HTML, Markdown, LaTeX or a page of the notebook. */
export interface Section {
  readonly id: string;
  readonly title: string;
  /** False for what stands on the first page. */
  readonly inAppendix?: boolean;
  /** The one sentence that a hurried reader should see. */
  readonly lead?: string;
  readonly paragraphs?: readonly string[];
  /** The author's own text. */
  readonly markdown?: string;
  readonly terms?: readonly (readonly [term: string, meaning: string])[];
  readonly listings?: readonly (readonly [title: string, code: string])[];
  readonly blocks?: readonly Block[];
}

/** Names that are safe in a path, an address and LaTeX, and all different. */
export function slugs(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    const words = name
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? ["source"];
    const base = words.join("-").slice(0, 60);
    let slug = base;
    for (let n = 2; taken.has(slug); n++) slug = `${base}-${n}`;
    taken.add(slug);
    return slug;
  });
}
