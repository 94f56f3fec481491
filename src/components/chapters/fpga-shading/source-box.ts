import {range} from "d3";
import {html} from "htl";

export interface SourceBox extends HTMLElement {
  value: string;
  /** Marks one line's number and brings that line into the box's sight, or marks none. */
  mark(line?: number): void;
}

/** A pasted file can be far past the compiler's limit, and its lines are then not all numbered. */
const MOST_NUMBERED = 5000;

/** A text area with line numbers. */
export function sourceBox(label: string, onEdit: () => void): SourceBox {
  const area = html<HTMLTextAreaElement>`<textarea aria-label=${label} wrap="off" spellcheck="false"
    autocapitalize="off" autocomplete="off"></textarea>`;
  const numbers = html`<div></div>`;
  function renumber(): void {
    const lines = Math.min(MOST_NUMBERED, area.value.split("\n").length);
    if (lines !== numbers.childElementCount)
      numbers.replaceChildren(...range(lines).map((i) => html`<div>${i + 1}</div>`));
  }
  area.oninput = () => {
    renumber();
    onEdit();
  };
  area.onscroll = () => {
    numbers.style.translate = `0 ${-area.scrollTop}px`;
  };
  const mark = (line = 0): void => {
    for (const [i, number] of [...numbers.children].entries()) number.classList.toggle("at-fault", i + 1 === line);
    if (!(line > 0)) return;
    const height = Number.parseFloat(getComputedStyle(area).lineHeight);
    const top = (line - 1) * height - area.scrollTop;
    if (top < 0 || top + 2 * height > area.clientHeight) area.scrollTop += top - area.clientHeight / 2;
  };
  const element = html`<div class="source-box"><div class="line-numbers" aria-hidden="true">${numbers}</div>${area}</div>`;
  return Object.defineProperty(Object.assign(element, {mark}), "value", {
    get: () => area.value,
    set(text: string) {
      area.value = text;
      renumber();
    },
  }) as SourceBox;
}
