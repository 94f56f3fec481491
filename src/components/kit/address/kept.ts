// The parts of a figure that hold state, and the key that each has in the address.

export interface Kept {
  /** With the figure's id, it makes the key. People share links, so it should not change. */
  readonly name: string;
  get(): string;
  /** Acts as if the reader had set this value, and ignores one that it cannot take. What was set later waits for a promise. */
  set(text: string): unknown;
}

const kept = new WeakMap<Element, Kept>();

/** A figure, or controls that serve several and say so by `data-scope`. */
const SCOPE = "[data-scope]";

export function register(element: HTMLElement, state: Kept): void {
  kept.set(element, state);
  element.dataset.kept = state.name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
}

/** A part that keeps its own state speaks for the controls in it. */
const speaksForItself = (element: Element): boolean => !element.parentElement?.closest("[data-kept]");

function partsOf(scope: Element): Map<string, HTMLElement> {
  const parts = new Map<string, HTMLElement>();
  const counts = new Map<string, number>();
  for (const element of scope.querySelectorAll<HTMLElement>("[data-kept]")) {
    if (element.parentElement?.closest(SCOPE) !== scope || !speaksForItself(element)) continue;
    const name = `${scope.getAttribute("data-scope")}.${element.dataset.kept}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    parts.set(count === 1 ? name : `${name}-${count}`, element);
  }
  return parts;
}

/** Nothing for a part that lies in no figure. */
export function entryOf(element: HTMLElement): [key: string, value: string] | undefined {
  const scope = element.parentElement?.closest(SCOPE);
  const key = scope && [...partsOf(scope)].find(([, part]) => part === element)?.[0];
  return key ? [key, (kept.get(element) as Kept).get()] : undefined;
}

export const scopeNameOf = (key: string): string => key.slice(0, key.lastIndexOf("."));

export function scopeOf(key: string): HTMLElement | null {
  return document.querySelector(`[data-scope="${CSS.escape(scopeNameOf(key))}"]`);
}

export function keptAt(key: string): Kept | undefined {
  const scope = scopeOf(key);
  const element = scope && partsOf(scope).get(key);
  return element ? kept.get(element) : undefined;
}
