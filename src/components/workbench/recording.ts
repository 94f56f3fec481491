// Takes another rasterizer's picture, for the method `recorded` to play back.
import {html} from "htl";
import {InputError, option} from "../../lib/base/errors.js";
import {RECORDED} from "../../lib/raster/methods/index.js";
import {type Control, field} from "../kit/controls.js";
import {fileButton} from "../kit/drop.js";
import {progress} from "../kit/notice.js";
import {chooseMethod} from "./actions.js";
import type {Store} from "./store.js";

export const isRecording = ({name}: File): boolean => /\.(npy|png|bmp)$/i.test(name);

export function recordingControls(store: Store): HTMLElement & {status: HTMLElement; take(file: File): void} {
  const status = progress();
  const about = html`<p data-readout="recording"></p>`;
  let latest: File | undefined;
  function fullField(): Control<string> {
    const control = field({label: "Full pixel", value: "", size: 9}, (text) => {
      full.value = text;
      if (latest) void read(latest);
    });
    control.title = "The value of a pixel that is wholly covered, such as 1, 64 or 255";
    control.querySelector("input")?.setAttribute("placeholder", "automatic");
    return control;
  }
  const full = fullField();

  function read(file: File): Promise<unknown> {
    return status.run(`Reading ${file.name}`, async (job) => {
      const {scene} = store.state;
      if (!scene) throw new InputError("Open the layout that the recording shows, and then drop it again.");
      const {window, grid} = scene.place;
      const input = {file, window, grid, full: full.value.trim() === "" ? undefined : Number(full.value)};
      const recording = await scene.ask("readRecording", input, job).catch((error: Error) => {
        if (error.message.includes(option("full")) && !full.checkVisibility()) status.offer(fullField());
        error.message = `${file.name}: ${error.message.replace(`with ${option("full")}`, "under “Full pixel”")}`;
        throw error;
      });
      const whole = recording.grid.width === window.width && recording.grid.height === window.height;
      const what = whole ? "the whole layer" : `stamp ${scene.place.choice.column}, ${scene.place.choice.row}`;
      const kind = recording.scale === 8 ? "micropixels" : "grey levels";
      about.textContent = `${file.name} holds the ${kind} of ${what}, with ${recording.full} for full.`;
      store.set({recording});
      chooseMethod(store, RECORDED);
    });
  }

  function take(file: File): void {
    latest = file;
    full.value = "";
    void read(file);
  }

  store.watch(["recording"], ({recording}) => recording || about.replaceChildren());
  const open = fileButton("Open a recording…", ([file]) => take(file), {accept: ".npy,.png,.bmp"});
  const element = html`<div class="bench-group"><div class="controls">${open}${full}</div>${about}</div>`;
  return Object.assign(element, {status, take});
}
