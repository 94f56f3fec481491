import {html} from "htl";
import {button} from "./controls.js";

/** A button that asks for files. */
export function fileButton(label: string, onFiles: (files: File[]) => void, attributes: object = {}): HTMLElement {
  const input = html<HTMLInputElement>`<input ${attributes} type="file" hidden>`;
  input.oninput = (event) => event.stopPropagation();
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    // The same file may be chosen again, after it has been mended.
    input.value = "";
    if (files.length > 0) onFiles(files);
  };
  return html`<span class="file-button">${button(label, () => input.click())}${input}</span>`;
}

/** Takes the files that are dropped anywhere on the page, for as long as `owner` is in it. */
export function onDrop(owner: HTMLElement, onFiles: (files: File[]) => void): void {
  const listen = (type: "dragover" | "dragleave" | "drop", over: boolean): void =>
    document.addEventListener(type, (event) => {
      if (!owner.isConnected || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", over);
      if (type === "drop" && event.dataTransfer.files.length > 0) onFiles([...event.dataTransfer.files]);
    });
  listen("dragover", true);
  listen("dragleave", false);
  listen("drop", false);
}
