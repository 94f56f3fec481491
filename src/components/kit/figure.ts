import {html} from "htl";
import {followAnchor} from "./address/scroll.js";
import {sharing} from "./address/share.js";
import {errorNotice} from "./notice.js";

export interface FigureOptions {
  /** The anchor, as in /pages/masks#id. People link to it, so it never changes. */
  readonly id: string;
  readonly caption: string | Node;
  /** Wider than the text, where there is room. */
  readonly wide?: boolean;
  /** CSS pixels to hold free until it starts, so that the text below moves little. */
  readonly height?: number;
}

export type Content = Node | readonly Node[];

// Cells finish in any order, and CSS counters do not follow every late arrival.
const arrivals = new IntersectionObserver(() => {
  for (const kind of ["figure", "table"]) {
    for (const [i, anchor] of document.querySelectorAll(`.frame-${kind} .figure-anchor`).entries()) {
      const label = `${kind[0].toUpperCase()}${kind.slice(1)} ${i + 1}.`;
      if (anchor.textContent !== label) anchor.textContent = label;
    }
  }
});

/** A numbered, captioned frame that is filled already. */
export function frame(
  {id, caption, wide}: FigureOptions,
  kind: "figure" | "table",
  body: HTMLElement,
  tools?: Node,
): HTMLElement {
  const anchor = html`<a class="figure-anchor" href="#${id}" title="Link to this ${kind}">${kind}</a>`;
  body.classList.add("figure-body");
  arrivals.observe(anchor);
  const element = html`<figure id=${id} data-scope=${id} class="frame frame-${kind}${wide ? " wide" : ""}">
    ${body}<figcaption>${anchor} ${caption}${tools}${sharing((): HTMLElement => element)}</figcaption>
  </figure>`;
  followAnchor(element);
  return element;
}

/**
 * A figure whose `draw` runs once, when it comes near the screen or is about to be printed. `draw` is handed the body
 * that its result will go into, which is in the page by then. What it throws becomes a notice.
 */
export function figure(
  options: FigureOptions,
  draw: (body: HTMLElement) => Content | Promise<Content>,
  tools?: Node,
): HTMLElement {
  const body = html`<div style=${{minHeight: `${options.height ?? 320}px`}}></div>`;
  const element = frame(options, "figure", body, tools);
  const show = (content: Content): void => {
    body.replaceChildren(...[content].flat());
    body.style.minHeight = "";
    element.removeAttribute("aria-busy");
  };
  const fail = (error: unknown): void => show(errorNotice(error));
  whenNeeded(element, () => {
    element.setAttribute("aria-busy", "true");
    // Printing does not wait, so a result that is ready goes in at once.
    try {
      const content = draw(body);
      if (content instanceof Promise) content.then(show, fail);
      else show(content);
    } catch (error) {
      fail(error);
    }
  });
  return element;
}

/** Starts something once, when its element comes near the screen, is about to be printed, or has state in the address. */
export function whenNeeded(element: HTMLElement, start: () => void): void {
  const begin = (): void => {
    observer.disconnect();
    removeEventListener("beforeprint", begin);
    element.removeEventListener("needed", begin);
    element.removeAttribute("data-waiting");
    if (element.isConnected) start();
  };
  const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && begin(), {
    rootMargin: "200px",
  });
  element.setAttribute("data-waiting", "");
  observer.observe(element);
  addEventListener("beforeprint", begin);
  element.addEventListener("needed", begin);
}

/** Printing waits for no worker. So a figure that has one does its work here, at once, if it has nothing to show yet. */
export function beforePrinting(element: HTMLElement, work: () => void): void {
  addEventListener("beforeprint", () => element.checkVisibility() && work());
}

/** Parts side by side, which stack on a phone. */
export function row(...parts: Node[]): HTMLElement {
  return html`<div class="row">${parts}</div>`;
}

/** One part of a figure, under a short title. */
export function panel(title: string | Node, ...content: Node[]): HTMLElement {
  return html`<div class="panel"><div class="panel-title">${title}</div>${content}</div>`;
}

/** Calls back with an element's width, once it is in the page and whenever that changes. */
export function onWidth(element: HTMLElement, listener: (width: number) => void): void {
  let last = 0;
  new ResizeObserver(() => {
    const width = element.clientWidth;
    if (width === last || width === 0) return;
    last = width;
    // Changing the height from within the observer would make it report a loop.
    requestAnimationFrame(() => listener(width));
  }).observe(element);
}
