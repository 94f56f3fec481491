import {extent} from "d3";
import {html} from "htl";
import {toPfm} from "../../../lib/chapters/lenticular/input/disparity-file.js";
import {PANEL, VIEW} from "../../../lib/chapters/lenticular/picture.js";
import {SHOT} from "../../../lib/chapters/lenticular/render/geometry.js";
import {MOST_BITS} from "../../../lib/chapters/lenticular/synthesis/arithmetic.js";
import {LENS} from "../../../lib/chapters/lenticular/synthesis/lens.js";
import {controls, readout, toggle} from "../../kit/controls.js";
import {downloads} from "../../kit/download.js";
import {figure, panel} from "../../kit/figure.js";
import {signed} from "../../kit/format.js";
import {onGpuChange, rendererNote} from "../../kit/gpu.js";
import {multiples} from "../../kit/parts.js";
import {livePair, livePanel} from "./gpu.js";
import {baselineSlider, oncePerFrame, pictureView, toPng, turnSlider} from "./parts.js";

const DEGREES_PER_SECOND = 40;

export function engineFigure(): HTMLElement {
  const caption = html`<span>Turn the cube, or let it spin. Two passes draw the two views, and the first leaves its depth,
    shown brighter where nearer. From those three pictures alone, two more passes make the panel image. A positive
    disparity stands in front of the panel, and a negative one behind it. The downloads are the scene as you have posed it.</span>`;
  return figure({id: "engine", caption, height: 700}, (body) => {
    const titles = ["Left view", "Right view", "Depth of the left view", "Panel image"];
    const views = titles.map((title, i) => pictureView(i === 3 ? PANEL : VIEW, title));
    const [left, right, depth, whole] = views;
    const redraw = oncePerFrame(body, update);
    const turn = turnSlider(redraw);
    const baseline = baselineSlider(redraw);
    const spin = toggle({label: "Spin"}, startSpinning);
    const [nearest, farthest] = ["nearest", "farthest"].map((name) =>
      readout(name, `Disparity, ${name}`, (pixels) => `${signed(pixels, 1)} px`),
    );
    const note = rendererNote();
    const posed = () => livePair({...SHOT, turn: turn.value, baseline: baseline.value}).result;
    const files = downloads("scene", [
      {label: "Left", extension: "left.png", make: () => toPng(posed().left)},
      {label: "Right", extension: "right.png", make: () => toPng(posed().right)},
      {label: "Disparity", extension: "disparity.pfm", make: () => new Blob([toPfm(posed().disparity)])},
      {label: "Panel", extension: "panel.png", make: () => toPng(livePanel(posed(), LENS, MOST_BITS).result)},
    ]);
    function update(): void {
      const pair = posed();
      const {result: image, renderer} = livePanel(pair, LENS, MOST_BITS);
      const {codes, origin, step} = pair.disparity;
      const [least = 0, most = 0] = extent(codes);
      left.show(pair.left);
      right.show(pair.right);
      depth.showGrey(codes);
      whole.show(image);
      nearest.set(origin + step * most);
      farthest.set(origin + step * least);
      note.set(renderer);
    }
    let timer: ReturnType<typeof setTimeout> | undefined;
    function startSpinning(): void {
      const [from, start] = [turn.value, performance.now()];
      clearTimeout(timer);
      const tick = (): void => {
        if (!spin.value || !body.isConnected) return;
        const {top, bottom} = body.getBoundingClientRect();
        const now = performance.now();
        turn.value = (from + (DEGREES_PER_SECOND * (now - start)) / 1000) % 360;
        if (bottom > 0 && top < innerHeight && !document.hidden) update();
        // Resting as long as the frame took keeps the page usable where WebGL runs in software.
        timer = setTimeout(tick, Math.max(16, performance.now() - now));
      };
      tick();
    }
    update();
    onGpuChange(redraw);
    const pictures = views.map((view, i) => panel(titles[i], view));
    return [
      multiples(2, 2, pictures),
      controls(nearest, farthest, spin),
      controls(turn, baseline),
      controls(files),
      note,
    ];
  });
}
