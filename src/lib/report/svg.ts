import * as Plot from "@observablehq/plot";
import {printable} from "../base/printable.js";

/** A chart as the text of an SVG file that needs no page around it. Plot draws it in the document that it is handed. */
export function toSvg(chart: Plot.PlotOptions, title: string, page: Document): string {
  const svg = Plot.plot({...chart, document: page, figure: false});
  const namespace = "http://www.w3.org/2000/svg";
  // Drawing programs and PDF converters read attributes, where some ignore CSS.
  svg.querySelector("style")?.remove();
  for (const name of ["class", "style"]) svg.removeAttribute(name);
  const attributes = {
    xmlns: namespace,
    color: "#000",
    "font-family": "Helvetica, Arial, sans-serif",
    "font-size": "12",
  };
  for (const [name, value] of Object.entries({...attributes, role: "img"})) svg.setAttribute(name, value);
  const name = page.createElementNS(namespace, "title");
  name.textContent = title;
  svg.prepend(name);
  return `${printable(svg.outerHTML)}\n`;
}
