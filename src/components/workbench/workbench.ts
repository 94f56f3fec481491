// Puts the workbench together.
import {html} from "htl";
import {MODES} from "../../lib/workbench/view.js";
import {button} from "../kit/controls.js";
import {isMethodFile, methodEditor} from "../kit/own-methods/method-editor.js";
import type {MethodText} from "../kit/own-methods/open.js";
import {adoptMethod, makeReference, stepMethod, toggleHide, toggleOverlay, togglePanel} from "./actions.js";
import {followAddress} from "./address.js";
import {errorsPanel} from "./errors-panel.js";
import {saveStamp, saveView} from "./export.js";
import {goToField} from "./go-to.js";
import {type Command, keysPanel, listenForKeys} from "./keys.js";
import {messages} from "./messages.js";
import {methodList} from "./method-list.js";
import {methodPanel} from "./method-panel.js";
import {opticsPanel} from "./optics-panel.js";
import {OVERLAYS} from "./overlays/index.js";
import {overview} from "./overview.js";
import {pixelPanel} from "./pixel-panel.js";
import {primitivePanel} from "./primitive-panel.js";
import {isRecording, recordingControls} from "./recording.js";
import {startSession} from "./session.js";
import {shaderPanel} from "./shader-panel.js";
import {statusBar} from "./status-bar.js";
import {createStore} from "./store.js";
import {drawer, MODE_NAMES, toolbar} from "./toolbar.js";
import {viewer} from "./viewer.js";

function section(title: string, ...content: Node[]): HTMLElement {
  return html`<section><h2>${title}</h2>${content}</section>`;
}

/** `firstMethod` stands in the editor until the user writes their own. */
export function workbench(firstMethod: MethodText): HTMLElement {
  const store = createStore();
  const {state} = store;
  const view = viewer(store, (point) => session.goTo(point, {pin: true}));
  const canvas = view.querySelector("canvas") as HTMLCanvasElement;
  const recording = recordingControls(store);
  const editor = methodEditor(firstMethod, (method) => adoptMethod(store, method));
  const takes = (file: File): boolean => {
    if (isRecording(file)) recording.take(file);
    if (isMethodFile(file)) {
      store.set({panel: "own"});
      void editor.take(file);
    }
    return isRecording(file) || isMethodFile(file);
  };
  const session = startSession(store, takes, () => [canvas.clientWidth, canvas.clientHeight]);
  const errors = errorsPanel(store);
  const shader = shaderPanel(store);

  async function reload(): Promise<void> {
    await shader.apply();
    store.set({reloads: state.reloads + 1});
  }
  function explain(): void {
    const {hover} = state;
    if (hover) store.set({pin: {x: Math.floor(hover.x), y: Math.floor(hover.y)}, panel: "pixel"});
    else togglePanel(store, "pixel");
  }
  const command = (key: string, description: string, run: Command["run"]): Command => ({key, description, run});
  const commands = [
    command("H", "Hide all but the selected primitive", () => toggleHide(store)),
    command("I", "Details of the selected primitive", () => togglePanel(store, "primitive")),
    command("V", "Make this method the reference", () => makeReference(store)),
    command("R", "Reload shaders and tables", reload),
    command("N", "Next worst pixel; with Shift, back", (shift) => errors.step(shift ? -1 : 1)),
    command("E", "Explain the pixel under the cursor", explain),
    command("S", "Edit the shader", () => togglePanel(store, "shader")),
    command("Y", "Write a method of your own", () => togglePanel(store, "own")),
    command("[", "The method above", () => stepMethod(store, -1)),
    command("]", "The method below", () => stepMethod(store, 1)),
    ...MODES.map((mode, i) => command(`${i + 1}`, `View: ${MODE_NAMES[mode].toLowerCase()}`, () => store.set({mode}))),
    ...OVERLAYS.map((overlay) => command(overlay.key, overlay.label, () => toggleOverlay(store, overlay))),
    command("Escape", "Select nothing", () => store.set({selection: undefined, pin: undefined, hide: false})),
    command("?", "This list", () => togglePanel(store, "keys")),
  ];

  const panels = drawer(store, {
    pixel: ["Explain this pixel", "E", pixelPanel(store)],
    primitive: ["Primitive", "I", primitivePanel(store)],
    shader: ["Shader", "S", shader],
    own: ["Your method", "Y", editor],
    keys: ["Keys", "?", keysPanel(commands)],
  });
  const files = [
    Object.assign(button("Reload", reload), {title: "Reload shaders and tables (R)"}),
    Object.assign(
      button("Save PNG", () => saveView(state, view)),
      {title: "The view as it is"},
    ),
    Object.assign(
      button("Save .npy", () => saveStamp(state)),
      {title: "The method's values for the whole stamp"},
    ),
  ];
  const notices = messages(store, session.picker.status, recording.status, followAddress(store, session));
  const element = html`<div class="bench full">
    <header class="bench-top"><h1><a href="../">Micropixel</a> Workbench</h1>${toolbar(store)}
      <div class="bench-files">${files}</div></header>
    <div class="bench-side bench-left">
      ${section("Layout", session.picker, goToField(store, session))}
      ${section("Worst error of each stamp", overview(store, session))}
    </div>
    <div class="bench-centre">${view}${notices}${statusBar(store)}${panels}</div>
    <div class="bench-side bench-right">
      ${section("Errors in this stamp", errors)}
      ${opticsPanel(store)}
      ${section("Methods", methodList(store), methodPanel(store, recording))}
    </div>
  </div>`;
  listenForKeys(element, commands, canvas);
  return element;
}
