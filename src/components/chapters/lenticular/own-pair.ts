import {html} from "htl";
import {seenFrom} from "../../../lib/chapters/lenticular/eye.js";
import {PANEL, type RgbImage, type StereoPair} from "../../../lib/chapters/lenticular/picture.js";
import {synthesize} from "../../../lib/chapters/lenticular/synthesis/architectures.js";
import {controls, slider} from "../../kit/controls.js";
import {downloads} from "../../kit/download.js";
import {frame, panel, whenNeeded} from "../../kit/figure.js";
import {signed} from "../../kit/format.js";
import {multiples} from "../../kit/parts.js";
import {SEEN} from "./eye.js";
import {pairPicker} from "./pair-picker.js";
import {baselineSlider, lensControls, oncePerFrame, pairAt, pictureView, toPng, turnSlider} from "./parts.js";

/** It is in the page from the start, so that a drop works before it is scrolled to. */
export function ownPairFigure(): HTMLElement {
  const caption = html`<span>Drop three files on the page, with “left”, “right” and “disparity” in their names, or choose
    them one by one. They stay on your machine. Until then, this is the scene, which you can pose. The download is the panel image, in float
    arithmetic, to be shown pixel for pixel.</span>`;
  const body = html`<div></div>`;
  const [whole, seen] = [pictureView(PANEL, "The panel image"), pictureView(SEEN, "What one eye sees")];
  const redraw = oncePerFrame(body, update);
  let pair: StereoPair | undefined;
  let image: RgbImage | undefined;
  function remake(): void {
    image = undefined;
    redraw();
  }
  const sheet = lensControls(remake);
  const eye = slider({label: "Eye", min: -1, max: 1, step: 0.05, value: 0, format: (v) => signed(v)}, redraw);
  const [turn, baseline] = [turnSlider(remake), baselineSlider(remake)];
  const pose = controls(turn, baseline);
  const pictures = multiples(2, 2, [panel("Panel image", whole), panel("Through the lenses, simulated", seen)]);
  const picker = pairPicker(pictures, (chosen) => {
    pair = chosen;
    pose.hidden = chosen !== undefined;
    remake();
  });
  function current(): RgbImage {
    image ??= synthesize(pair ?? pairAt(baseline.value, turn.value), {lens: sheet.lens()}).panel;
    return image;
  }
  function update(): void {
    const lens = sheet.lens();
    whole.show(current());
    seen.show(seenFrom(current(), lens, ((1 - eye.value) * (lens.views - 1)) / 2));
  }
  body.append(picker, pictures, pose, controls(sheet, eye));
  const tools = downloads("panel", [{label: "PNG", extension: "png", make: () => toPng(current())}]);
  const element = frame({id: "own-pair", caption}, "figure", body, tools);
  whenNeeded(element, update);
  return element;
}
