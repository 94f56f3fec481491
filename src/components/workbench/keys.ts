import {html} from "htl";
import {ARROWS} from "../kit/handle.js";

/** Something that one key does, wherever the focus is, except in a place for text. */
export interface Command {
  /** As `KeyboardEvent.key` has it, with letters in capitals. */
  readonly key: string;
  readonly description: string;
  run(shift: boolean): unknown;
}

const TYPING = 'textarea, select, input:not([type="radio"], [type="checkbox"], [type="range"])';

export function listenForKeys(owner: HTMLElement, commands: readonly Command[], canvas: HTMLElement): void {
  document.addEventListener("keydown", (event) => {
    const {ctrlKey, metaKey, altKey, shiftKey, key, target} = event;
    // Some keyboards need AltGr for the brackets, and it reports as Ctrl and Alt.
    const modified = (ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph");
    if (!owner.isConnected || modified || (target instanceof Element && target.matches(TYPING))) return;
    const command = commands.find((known) => known.key === (key.length === 1 ? key.toUpperCase() : key));
    if (command) {
      event.preventDefault();
      command.run(shiftKey);
    } else if (!event.defaultPrevented && (/^[-+=0]$/.test(key) || (key in ARROWS && target === document.body))) {
      // The view moves without having been clicked first.
      canvas.onkeydown?.(event);
    }
  });
}

/** What the stamp's own canvas answers to. */
const VIEW_KEYS = [
  {key: "Arrows", description: "Pan; with Shift, farther"},
  {key: "+ − 0", description: "Zoom in, out, and to the whole stamp"},
  {key: "Enter", description: "Click the middle of the view"},
];

export function keysPanel(commands: readonly Command[]): HTMLElement {
  const entries = [...commands, ...VIEW_KEYS].map(
    ({key, description}) => html`<div><dt><kbd>${key}</kbd></dt><dd>${description}</dd></div>`,
  );
  return html`<dl class="bench-keys">${entries}</dl>`;
}
