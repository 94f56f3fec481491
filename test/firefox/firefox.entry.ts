// The half of firefox.test.ts that runs in Firefox.
export {compare, renderer} from "../browser/contract.entry.js";

export const problems = () => globalThis.problems;

const pause = () => new Promise((resolve) => setTimeout(resolve, 100));

/** As scripts/visit.ts: one piece of work often starts the next, so the page must be idle twice in a row. */
async function settle(page) {
  for (let idle = 0; idle < 2; await pause()) {
    idle = page.querySelector('observablehq-loading, [aria-busy="true"]') ? 0 : idle + 1;
  }
}

/** Opens a page, and waits for its first screen or for every figure. Says what went wrong, and what drew. */
export async function visit(path, everyFigure) {
  const frame = Object.assign(document.createElement("iframe"), {src: path, width: 1000, height: 700});
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
  const page = frame.contentDocument;
  const all = (selector) => [...page.querySelectorAll(selector)];
  const waiting = () => all("[data-waiting]").find((element) => element.checkVisibility());
  await settle(page);
  while (everyFigure && waiting()) {
    waiting().scrollIntoView({block: "center"});
    await settle(page);
  }
  const shown = all(".observablehq--error, .notice-error, .renderer .notice").map((notice) => notice.textContent);
  const found = {
    problems: [...frame.contentWindow.problems, ...shown],
    cells: all(".observablehq--block > *").length,
    renderers: all(".renderer").map((note) => note.textContent),
  };
  frame.remove();
  return found;
}
