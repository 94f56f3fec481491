import {html} from "htl";
import {type Table, toCsv, toLatex} from "../../lib/report/table.js";

export function saveFile(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  html<HTMLAnchorElement>`<a href=${href} download=${name}></a>`.click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export interface Format {
  readonly label: string;
  readonly extension: string;
  make(): Blob | Promise<Blob>;
}

/** A button for each format, which saves NAME.extension. */
export function downloads(name: string, formats: readonly Format[]): HTMLElement {
  const buttons = formats.map(({label, extension, make}) => {
    const save = async (): Promise<void> => saveFile(`${name}.${extension}`, await make());
    return html`<button type="button" aria-label="Download ${label}" onclick=${save}>${label}</button>`;
  });
  return html`<span class="downloads">${buttons}</span>`;
}

export function tableFormats(table: () => Table): Format[] {
  return [
    {label: "CSV", extension: "csv", make: () => new Blob([toCsv(table())], {type: "text/csv"})},
    {label: "LaTeX", extension: "tex", make: () => new Blob([toLatex(table())], {type: "application/x-tex"})},
  ];
}

/** `draw` makes a fresh drawing: an SVG, or elements that hold some. */
export function imageFormats(draw: () => Element): Format[] {
  const svg = async (): Promise<Blob> => (await import("./export-image.js")).toSvg(draw());
  const png = async (): Promise<Blob> => (await import("./export-image.js")).toPng(await svg());
  return [
    {label: "SVG", extension: "svg", make: svg},
    {label: "PNG", extension: "png", make: png},
  ];
}

/** A caption as plain text. */
export function captionText(caption: string | Node): string {
  return (typeof caption === "string" ? caption : (caption.textContent ?? "")).replace(/\s+/g, " ").trim();
}
