import {html} from "htl";
import {type Cloud, resized, splatCount} from "../../../lib/chapters/surface-splatting/cloud.js";
import type {Scan} from "../../../lib/chapters/surface-splatting/estimate.js";
import {MODELS, type ModelName} from "../../../lib/chapters/surface-splatting/models.js";
import {pictureError} from "../../../lib/chapters/surface-splatting/picture.js";
import {DEFAULTS} from "../../../lib/chapters/surface-splatting/project.js";
import {renderSplats} from "../../../lib/chapters/surface-splatting/render.js";
import {UP_AXES, type UpAxis} from "../../../lib/chapters/surface-splatting/view.js";
import {button, controls, radios, readout, select, slider, toggle} from "../../kit/controls.js";
import {fileButton, onDrop} from "../../kit/drop.js";
import {figure} from "../../kit/figure.js";
import {count, percent, significant} from "../../kit/format.js";
import {progress} from "../../kit/notice.js";
import {connect} from "../../kit/worker.js";
import type {tasks} from "./ply-worker.js";
import {turntable, zoomSlider} from "./turntable.js";

function describe(name: string, {cloud, total, sampled, dropped, estimatedNormals, estimatedRadii}: Scan): string {
  return [
    `${name}: ${count(splatCount(cloud))} splats.`,
    sampled < total && `They are a random sample of its ${count(total)} points.`,
    dropped > 0 && `Points left out as repeated or not finite: ${count(dropped)}.`,
    estimatedNormals > 0 && `Normals estimated: ${count(estimatedNormals)}.`,
    estimatedRadii > 0 && `Radii estimated: ${count(estimatedRadii)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function cloudFigure(): HTMLElement {
  const worker = connect<typeof tasks>(import.meta.resolve("./ply-worker.js"));
  const status = progress();
  const about = html`<div class="panel-note" role="status" data-readout="about"></div>`;
  const mean = readout("mean", "Mean error, out of 255", (error) => significant(error, 2));
  const wrong = readout("wrong", "Pixels off by more than 1", (share) => percent(share, 2));
  let cloud: Cloud | undefined;
  let compare = (): void => {};
  const draw = (): void => stage.draw();
  const model = radios<ModelName>(
    {label: "Model", values: Object.keys(MODELS) as ModelName[], value: "ball"},
    (name) => {
      status.clear();
      showModel(name);
    },
  );
  // The model that is chosen already gives no `input` event.
  model.addEventListener("click", status.dismiss);
  const up = select<UpAxis>({label: "Up axis", values: UP_AXES, value: "y"}, draw);
  const roll = slider({label: "Roll", min: -180, max: 180, step: 1, value: 0, format: (v) => `${v}°`}, draw);
  const zoom = zoomSlider(1, draw);
  const size = slider({label: "Splat size", min: 0.2, max: 2, step: 0.1, value: 1, format: (v) => `${v}×`}, draw);
  const cull = toggle({label: "Cull back faces", value: true}, draw);
  const chip = toggle({label: "The chip's ellipses"}, draw);
  const shot = () => ({
    cloud: resized(cloud as Cloud, size.value),
    settings: {...DEFAULTS, cull: cull.value},
    chip: chip.value,
  });
  const stage = turntable({
    labels: ["The point cloud"],
    camera: {width: 480, height: 400, yaw: 25, pitch: 25},
    zoom: () => zoom.value,
    tilt: () => ({up: up.value, roll: roll.value}),
    shots: () => [shot()],
    onDraw([picture], view) {
      for (const shown of [mean, wrong]) shown.set("–");
      compare = () => {
        const {meanError, wrongShare} = pictureError([picture, renderSplats(shot().cloud, view, shot().settings)]);
        mean.set(meanError);
        wrong.set(wrongShare);
      };
    },
  });
  function show(next: Cloud, words: string, oriented: boolean): void {
    cloud = next;
    about.textContent = words;
    cull.value = oriented;
    draw();
  }
  function showModel(name: ModelName): void {
    const made = MODELS[name]();
    show(made, `Generated: ${count(splatCount(made))} splats.`, true);
  }
  async function open([file]: File[]): Promise<void> {
    element.scrollIntoView({block: "nearest"});
    const scan = await status.run(`Reading ${file.name}`, (job) => worker.call("open", file, job));
    if (!scan) return;
    for (const choice of model.querySelectorAll("input")) choice.checked = false;
    // A file does not say whether its normals point outwards, and those that other programs estimate often do not.
    show(scan.cloud, describe(file.name, scan), false);
  }
  const caption = `Drop a PLY file anywhere on this page. It stays on your machine. Both sides of its splats are drawn, since its
    normals may point either way: if culling tears holes in it, they do. The comparison draws the same view again
    on the CPU in float64, with nothing rounded.`;
  const element = figure({id: "cloud", caption, height: 640}, () => {
    if (!cloud) showModel(model.value);
    const comparing = button("Compare with float64", () => compare());
    return [
      controls(model, fileButton("Open a PLY file…", open, {accept: ".ply"})),
      status,
      stage.canvases[0],
      about,
      controls(up, roll),
      controls(zoom, size),
      controls(cull, chip),
      controls(comparing, mean, wrong),
      stage.renderer,
    ];
  });
  onDrop(element, open);
  return element;
}
