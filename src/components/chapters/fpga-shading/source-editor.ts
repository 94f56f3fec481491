// The source of the shader: which one it is, its drafts, and its files.
import {Drafts, editableText} from "../../../lib/chapters/fpga-shading/drafts.js";
import {SOURCE_BYTES} from "../../../lib/chapters/fpga-shading/language/tokens.js";
import {SHADER_NAMES, SHADERS, type ShaderName} from "../../../lib/chapters/fpga-shading/shaders.js";
import {button, select} from "../../kit/controls.js";
import {saveFile} from "../../kit/download.js";
import {fileButton, onDrop} from "../../kit/drop.js";
import {progress} from "../../kit/notice.js";
import {type SourceBox, sourceBox} from "./source-box.js";

const KEY = "micropixel-shader-drafts";

/** Storage may be full or forbidden. The drafts then last only as long as the page. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export interface SourceEditor {
  readonly box: SourceBox;
  readonly choice: HTMLElement;
  readonly buttons: readonly HTMLElement[];
  /** Where a file is refused. */
  readonly status: HTMLElement;
}

/** `onType` hears of every key, and `onOpen` of every other change of the text. */
export function sourceEditor(onType: () => void, onOpen: () => void): SourceEditor {
  const drafts = new Drafts(withStorage((storage) => storage.getItem(KEY)) ?? undefined);
  const status = progress();
  const choice = select<ShaderName>({label: "Shader", values: SHADER_NAMES, value: "plastic"}, open);
  const box = sourceBox("Shader source", () => {
    drafts.edit(choice.value, box.value);
    changed();
    onType();
  });
  const undo = button("Undo replacing", () => step(-1));
  const redo = button("Redo", () => step(1));
  const example = button("Restore the example", () => replace(SHADERS[choice.value]));
  const download = button("Download source", () => {
    const name = /^\s*surface\s+(\w+)\s*\(/m.exec(box.value)?.[1] ?? "shader";
    saveFile(`${name}.sl`, new Blob([box.value]));
  });

  function changed(): void {
    withStorage((storage) => storage.setItem(KEY, drafts.save()));
    status.dismiss();
    undo.disabled = !drafts.canStep(choice.value, -1);
    redo.hidden = !drafts.canStep(choice.value, 1);
    example.disabled = box.value === SHADERS[choice.value];
  }
  function show(): void {
    box.value = drafts.text(choice.value);
    changed();
  }
  function open(): void {
    show();
    onOpen();
  }
  function step(by: -1 | 1): void {
    drafts.step(choice.value, by);
    open();
  }
  function replace(text: string): void {
    drafts.replace(choice.value, text);
    open();
  }
  async function openFile([file]: File[]): Promise<void> {
    const text = await status.run(`Reading ${file.name}`, async () =>
      editableText(file.name, new Uint8Array(await file.slice(0, SOURCE_BYTES).arrayBuffer())),
    );
    if (text !== undefined) replace(text);
    (text === undefined ? status : box).scrollIntoView({block: "nearest"});
  }
  onDrop(box, openFile);
  show();
  return {box, choice, status, buttons: [fileButton("Open a file", openFile), download, example, undo, redo]};
}
