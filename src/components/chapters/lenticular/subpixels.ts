import {cross, range} from "d3";
import {html} from "htl";
import {differingBytes, PANEL, type RgbImage} from "../../../lib/chapters/lenticular/picture.js";
import {synthesize} from "../../../lib/chapters/lenticular/synthesis/architectures.js";
import {MOST_BITS} from "../../../lib/chapters/lenticular/synthesis/arithmetic.js";
import {type Lens, mapRow} from "../../../lib/chapters/lenticular/synthesis/lens.js";
import {controls, radios, readout, slider} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {count} from "../../kit/format.js";
import {onGpuChange, rendererNote} from "../../kit/gpu.js";
import {multiples} from "../../kit/parts.js";
import {type Drawing, line, plane, rectangle, text} from "../../kit/plane.js";
import {livePanel} from "./gpu.js";
import {lensControls, oncePerFrame, pictureView, stillPair} from "./parts.js";

/** Pixels across the magnified square. In the first, the numbers fit. */
const SPANS = [6, 12, 24];

/** A square of the panel from its upper left pixel, drawn one unit wide. */
function magnified(image: RgbImage, lens: Lens, bits: number, [left, top]: number[], span: number): Drawing {
  const [across, down] = [(k: number) => (k - 3 * left) / (3 * span), (l: number) => 1 - (l - top) / span];
  const numbers = range(span).map((i) => mapRow(lens, bits, top + i, new Uint8Array(3 * (left + span))));
  const cells = cross(range(3 * left, 3 * (left + span)), range(top, top + span), (k, l) => {
    const value = image.data[3 * l * image.width + k];
    const fill = `rgb(${[0, 1, 2].map((colour) => (colour === k % 3 ? value : 0))})`;
    const ink = k % 3 === 1 && value > 150 ? "#000" : "#fff";
    const number = {fill: ink, style: `font-size: ${lens.views > 10 ? 9 : 12}px`};
    return [
      rectangle([across(k + 0.05), down(l + 0.98), across(k + 0.95), down(l + 0.02)], {fill}),
      span === SPANS[0] && text(across(k + 0.5), down(l + 0.5), String(numbers[l - top][k]), number),
    ];
  });
  // The mapping is taken at centres, and a lens begins half a view before the middle of view 0.
  const border = (i: number, l: number): number =>
    i * lens.pitch - lens.offset + 3 * (l - 0.5) * lens.slant + 0.5 - lens.pitch / lens.views / 2;
  const ends = cross([3 * left, 3 * (left + span)], [top, top + span], (k, l) => (k - border(0, l)) / lens.pitch);
  const borders = range(Math.floor(Math.min(...ends)), Math.max(...ends)).map((i) =>
    line(across(border(i, top)), 1, across(border(i, top + span)), 0, {stroke: "#fff", "stroke-opacity": 0.75}),
  );
  return [rectangle([0, 0, 1, 1], {fill: "#000"}), cells, borders];
}

export function subpixelsFigure(): HTMLElement {
  const caption = html`<span>Drag the knob over the panel image, which WebGL makes anew for every lens. Each sub-pixel is
    marked with its view, and the white lines are the borders of the lenses. Where views disagree, the image looks
    frayed: only the lenses sort it out.</span>`;
  return figure({id: "subpixels", caption, wide: true, height: 680}, (body) => {
    const whole = pictureView(PANEL, "The panel image");
    const close = plane({box: [0, 0, 1, 1], label: "The sub-pixels under the knob"});
    const remake = oncePerFrame(body, update);
    const sheet = lensControls(remake);
    const bits = slider({label: "Fraction bits", min: 0, max: MOST_BITS, step: 1, value: MOST_BITS}, remake);
    const span = radios({label: "Pixels across", values: SPANS}, zoom);
    const first = readout("row", "Row 0 begins");
    const differing = readout("differing", "Bytes unlike the CPU's", count);
    const note = rendererNote();
    const knob = whole.handle({name: "zoom", label: "The magnified place", x: 372, y: 640, step: 3, onMove: zoom});
    let made: {image: RgbImage; lens: Lens; bits: number};
    function zoom(): void {
      const corner = [
        [knob.x, PANEL.width],
        [PANEL.height - knob.y, PANEL.height],
      ].map(([centre, size]) =>
        Math.max(0, Math.min(size - span.value, 3 * Math.round((centre - span.value / 2) / 3))),
      );
      close.draw(magnified(made.image, made.lens, made.bits, corner, span.value));
    }
    function update(): void {
      const settings = {lens: sheet.lens(), bits: bits.value};
      const {result, renderer} = livePanel(stillPair(), settings.lens, settings.bits);
      made = {image: result, ...settings};
      whole.show(result);
      note.set(renderer);
      first.set(mapRow(settings.lens, settings.bits, 0, new Uint8Array(9)).join(" "));
      if (renderer.kind === "cpu") differing.set("no WebGL");
      else differing.set(differingBytes(result.data, synthesize(stillPair(), settings).panel.data));
      zoom();
    }
    update();
    onGpuChange(remake);
    const pictures = multiples(2, 1, [
      panel(`The panel, ${PANEL.width}×${PANEL.height}`, whole),
      panel("Magnified", close),
    ]);
    pictures.classList.add("panel-and-zoom");
    return [pictures, controls(first, differing, span), controls(sheet, bits), note];
  });
}
