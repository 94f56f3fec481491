// The texts in the method editor. They outlast Reload and follow the reader from page to page in one tab, but they
// are only ever shown: running one takes a click.
import type {MethodText} from "./open.js";

const KEY = "micropixel-method-drafts";

/** Each text by its file's name. The last is the one on show. */
export function readDrafts(first: MethodText): Map<string, string> {
  try {
    return new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "") as [string, string][]);
  } catch {
    return new Map([[first.file, first.text]]);
  }
}

export function keepDrafts(drafts: ReadonlyMap<string, string>): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify([...drafts]));
  } catch {
    // Storage may be full or forbidden. The text is then still in the editor.
  }
}
