import {html} from "htl";

export interface CodeEditor extends HTMLElement {
  text: string;
  /** Lines count from 1. */
  scrollToLine(line: number): void;
  selectLine(line: number): void;
}

/** A text area with line numbers. Ctrl+Enter applies what it holds. */
export function codeEditor(
  label: string,
  {onEdit, onApply}: {onEdit(text: string): void; onApply(): unknown},
): CodeEditor {
  const area = html<HTMLTextAreaElement>`<textarea aria-label=${label} spellcheck="false" wrap="off"
    autocapitalize="off" autocomplete="off"></textarea>`;
  const gutter = html`<div class="editor-gutter" aria-hidden="true"></div>`;

  function number(): void {
    gutter.textContent = Array.from(area.value.split("\n"), (_, i) => i + 1).join("\n");
    gutter.scrollTop = area.scrollTop;
  }
  function scrollToLine(line: number): void {
    area.scrollTop = (line - 3) * Number.parseFloat(getComputedStyle(area).lineHeight);
  }
  function selectLine(line: number): void {
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    scrollToLine(line);
  }

  area.oninput = (event) => {
    // A figure redraws on any input from within it, and typing changes nothing yet.
    event.stopPropagation();
    number();
    onEdit(area.value);
  };
  area.onscroll = () => gutter.scrollTo(0, area.scrollTop);
  area.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void onApply();
  };
  const element = Object.assign(html`<div class="editor">${gutter}${area}</div>`, {scrollToLine, selectLine});
  return Object.defineProperty(element, "text", {
    get: () => area.value,
    set(text: string) {
      area.value = text;
      number();
    },
  }) as CodeEditor;
}
