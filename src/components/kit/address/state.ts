// Keeps what the reader has set in the address, and sets it again, in the same order, when the page is opened by that address.
import {type Fragment, readFragment, writeFragment} from "./fragment.js";
import {entryOf, type Kept, keptAt, register, scopeNameOf, scopeOf} from "./kept.js";

/** Milliseconds after the last change. Browsers limit how often a page may change its address. */
const DELAY = 120;

const first = readFragment(location.hash);
let entries = new Map(first.entries);
/** What the address asks for and has not been set yet, and the figures that wait for one of their own to be done. */
let pending = new Map(first.entries);
const waiting = new Set<string>();
let replaying = false;
let timer: ReturnType<typeof setTimeout> | undefined;

function write(anchor: string): void {
  const now = readFragment(location.hash);
  history.replaceState(history.state, "", writeFragment({...now, anchor: now.alone ? now.anchor : anchor, entries}));
}

/**
 * Makes an element's state part of the address. Call the result whenever the reader has changed it. The kit's controls,
 * handles, views, tables and picker do this themselves.
 */
export function keepInAddress(element: HTMLElement, state: Kept): () => void {
  register(element, state);
  return () => {
    const entry = replaying ? undefined : entryOf(element);
    if (!entry) return;
    pending.delete(entry[0]);
    entries.delete(entry[0]);
    entries.set(...entry);
    clearTimeout(timer);
    timer = setTimeout(write, DELAY, element.closest("figure")?.id ?? "");
  };
}

/** The address of one figure as it now stands. Others' state goes with it, since figures may share their settings. */
export function linkTo(anchor: string, alone = false): string {
  return new URL(writeFragment({anchor, alone, entries} satisfies Fragment), location.href).href;
}

function replay(): void {
  const busy = new Set(waiting);
  for (const [key, text] of pending) {
    const [name, scope] = [scopeNameOf(key), scopeOf(key)];
    if (!scope || busy.has(name)) continue;
    // What a figure sets may show in others, so it does not wait to be scrolled to.
    for (const idle of [scope, ...scope.querySelectorAll("[data-waiting]")]) idle.dispatchEvent(new Event("needed"));
    if (scope.matches('[aria-busy="true"], :has([aria-busy="true"])')) {
      busy.add(name);
      continue;
    }
    const part = keptAt(key);
    if (!part) continue;
    pending.delete(key);
    replaying = true;
    try {
      const done = part.set(text);
      if (done instanceof Promise) waitFor(name, done, busy);
    } finally {
      replaying = false;
    }
    // It may have added controls, or begun some work.
    return void setTimeout(replay);
  }
  if (pending.size === 0) observer.disconnect();
}

function waitFor(name: string, done: Promise<unknown>, busy: Set<string>): void {
  busy.add(name);
  waiting.add(name);
  void done.finally(() => {
    waiting.delete(name);
    replay();
  });
}

const observer = new MutationObserver(() => setTimeout(replay));

function startReplay(): void {
  if (pending.size === 0) return;
  observer.observe(document.body, {subtree: true, childList: true, attributeFilter: ["aria-busy"]});
  setTimeout(replay);
}

/** What a link asks of a part that has not been set yet, for one that would otherwise begin with other work. */
export function isAskedFor(element: HTMLElement): boolean {
  const key = entryOf(element)?.[0];
  return key !== undefined && pending.has(key);
}

addEventListener("hashchange", () => {
  const now = readFragment(location.hash);
  if (now.alone !== first.alone || (now.alone && now.anchor !== first.anchor)) return location.reload();
  // A plain anchor only moves within the page, so the state goes along.
  if (now.entries.size === 0) return void (entries.size > 0 && write(now.anchor));
  if ([...entries.keys()].some((key) => !now.entries.has(key))) return location.reload();
  pending = new Map([...now.entries].filter(([key, text]) => entries.get(key) !== text));
  entries = new Map(now.entries);
  document.getElementById(now.anchor)?.scrollIntoView();
  startReplay();
});
// A link may be followed sooner than the address is written.
addEventListener(
  "click",
  ({target}) =>
    entries.size > 0 && (target as Element).closest?.("a[href]") && write(readFragment(location.hash).anchor),
  true,
);
startReplay();
