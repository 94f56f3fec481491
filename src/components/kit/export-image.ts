// Turns a drawing into files that stand alone: in the light theme, with its legend, and needing no style sheet.

import {html, svg} from "htl";
import {printable} from "../../lib/base/printable.js";

const FONT = "Helvetica, Arial, sans-serif";
const PAINT = ["fill", "stroke", "stop-color"];
const TYPE = ["font-size", "font-weight", "stroke-width", "opacity"];

export function toSvg(drawing: Element): Blob {
  const stage = html`<div class="export-stage" style=${{fontFamily: FONT}}>${drawing}</div>`;
  document.body.append(stage);
  const {left, top, width, height} = stage.getBoundingClientRect();
  const parts: Node[] = [];
  const walk = (node: Node): void => {
    if (node instanceof SVGSVGElement) {
      const box = node.getBoundingClientRect();
      const copy = inlined(node);
      const place = {x: box.left - left, y: box.top - top, width: box.width, height: box.height, overflow: "visible"};
      for (const [name, value] of Object.entries(place)) copy.setAttribute(name, String(value));
      copy.setAttribute("font-family", FONT);
      parts.push(copy);
    } else if (node instanceof Text && node.data.trim()) {
      const {fontSize, fontWeight, color} = getComputedStyle(node.parentElement as Element);
      for (const {text, box} of linesOf(node)) {
        parts.push(svg`<text x=${box.left - left} y=${box.top - top + box.height / 2} dy="0.35em"
          font-size=${fontSize} font-weight=${fontWeight} fill=${color}>${text}</text>`);
      }
    } else if (!(node instanceof HTMLStyleElement)) node.childNodes.forEach(walk);
  };
  walk(stage);
  stage.remove();
  const root = svg`<svg width=${width} height=${height} viewBox="0 0 ${width} ${height}" font-family=${FONT}>
    <rect width="100%" height="100%" fill="white"/>${parts}</svg>`;
  return new Blob([printable(new XMLSerializer().serializeToString(root))], {type: "image/svg+xml"});
}

/** Text as the browser has wrapped it, since SVG wraps none. `box` is that of a line's first word. */
function linesOf(node: Text): {text: string; box: DOMRect}[] {
  const lines: {start: number; box: DOMRect}[] = [];
  const range = new Range();
  // A line may also break after a hyphen or a slash.
  for (const {0: word, index} of node.data.matchAll(/[^\s/-]+[/-]?|[/-]/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const box = range.getBoundingClientRect();
    const last = lines.at(-1)?.box;
    if (!last || box.top > last.top + last.height / 2) lines.push({start: index, box});
  }
  return lines.map(({start, box}, i) => ({text: node.data.slice(start, lines[i + 1]?.start).trimEnd(), box}));
}

/** A copy in which what CSS decided, variables above all, is written out as attributes. */
function inlined(source: SVGSVGElement): Element {
  const copy = source.cloneNode(true) as Element;
  const copies = [copy, ...copy.querySelectorAll("*")];
  for (const [i, element] of [source, ...source.querySelectorAll("*")].entries()) {
    const [style, inherited] = [element, element.parentElement as Element].map((e) => getComputedStyle(e));
    for (const name of [...PAINT, ...TYPE]) {
      const value = style.getPropertyValue(name);
      const stated = i === 0 || element.hasAttribute(name) || value !== inherited.getPropertyValue(name);
      if (stated && !value.startsWith("url")) copies[i].setAttribute(name, value);
    }
    copies[i].removeAttribute("class");
    if (copies[i].getAttribute("style")?.includes("var(")) copies[i].removeAttribute("style");
  }
  for (const sheet of copy.querySelectorAll("style")) sheet.remove();
  return copy;
}

/** At three times the size, which is about 300 dots an inch. */
export async function toPng(file: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * 3, image.height * 3);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({type: "image/png"});
}
