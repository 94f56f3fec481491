import {html} from "htl";
import {respell} from "../../lib/base/errors.js";

/** A message beside a figure. Text stays text. */
export function notice(message: string | Node, kind: "info" | "warning" | "error" = "info"): HTMLElement {
  return html`<div class="notice notice-${kind}" role=${kind === "error" ? "alert" : "status"}>${message}</div>`;
}

const EXPECTED = ["InputError", "GpuError", "ShaderError"];

/** A page has neither options nor flags, so it names a setting in plain words. */
export function inWords(message: string): string {
  return respell(
    message,
    (name) => `the setting “${name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)}”`,
  );
}

/** What to show for a thrown value. Anything but a refusal is our fault, so it also goes to the console. */
export function errorNotice(error: unknown): HTMLElement {
  const {name, message} = error instanceof Error ? error : new Error(String(error));
  if (name === "AbortError") return notice("Cancelled.");
  if (!EXPECTED.includes(name)) console.error(error);
  return notice(inWords(message), "error");
}

/** What a long piece of work is handed. */
export interface Job {
  readonly signal?: AbortSignal;
  /** Takes the share done, 0 to 1. */
  readonly onProgress?: (share: number) => void;
  /** Takes the words for a new step of the work, whose progress starts again. */
  readonly onStep?: (label: string) => void;
}

export interface Progress extends HTMLElement {
  /**
   * Shows a bar and a Cancel button while the work runs, and a notice if it fails. Gives its result, or undefined if it
   * failed or was cancelled. A new run cancels the one before it.
   */
  run<Result>(label: string, work: (job: Required<Job>) => Result | Promise<Result>): Promise<Result | undefined>;
  /** Ends the work under way without a word, and takes away any notice. */
  clear(): void;
  /** Takes away a notice, and leaves work under way alone. */
  dismiss(): void;
  isRunning(): boolean;
  /** A way out, to be shown with the error that the work under way is about to throw, and to go with it. */
  offer(way: Node): void;
}

/** The place where a figure's long work shows its progress and its errors. Empty while there is neither. */
export function progress(): Progress {
  const element = html`<div class="progress"></div>`;
  let current: AbortController | undefined;
  let offered: Node | undefined;
  const run: Progress["run"] = async (label, work) => {
    current?.abort();
    const controller = new AbortController();
    [current, offered] = [controller, undefined];
    const {signal} = controller;
    const bar = html<HTMLProgressElement>`<progress aria-label=${label}></progress>`;
    const cancel = html`<button type="button" onclick=${() => controller.abort()}>Cancel</button>`;
    const words = html`<span>${label}</span>`;
    element.replaceChildren(html`<div class="working" aria-busy="true">${words}${bar}${cancel}</div>`);
    function onStep(step: string): void {
      words.textContent = bar.ariaLabel = step;
      bar.removeAttribute("value");
    }
    try {
      const result = await work({signal, onStep, onProgress: (share) => bar.setAttribute("value", String(share))});
      signal.throwIfAborted();
      element.replaceChildren();
      return result;
    } catch (error) {
      if (current === controller) {
        element.replaceChildren(errorNotice(error));
        if (offered) element.lastElementChild?.append(html`<div class="controls">${offered}</div>`);
      }
      return undefined;
    }
  };
  function clear(): void {
    current?.abort();
    current = undefined;
    element.replaceChildren();
  }
  const isRunning = (): boolean => element.querySelector(".working") !== null;
  function dismiss(): void {
    if (!isRunning()) clear();
  }
  function offer(way: Node): void {
    offered = way;
  }
  return Object.assign(element, {run, clear, dismiss, isRunning, offer});
}

/** Wraps work so that calls made while it runs collapse into one more run: a slider never builds up a queue. */
export function coalesce(work: () => Promise<unknown>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let again = false;
  async function loop(): Promise<void> {
    while (again) {
      again = false;
      await work();
    }
  }
  return () => {
    again = true;
    running ??= loop().finally(() => {
      running = undefined;
    });
    return running;
  };
}
