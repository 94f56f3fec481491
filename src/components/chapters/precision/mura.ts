import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import {beatPeriod, lineLight, SNAPPING, type Snapping} from "../../../lib/chapters/precision/mura.js";
import {COLOR, grey} from "../../kit/colors.js";
import {controls, radios, readout} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {count, fixed, significant} from "../../kit/format.js";
import {dot, END, label, START} from "../../kit/marks.js";
import {line, plane, rectangle} from "../../kit/plane.js";
import {PIXEL} from "./grids.js";
import {ruler} from "./ruler.js";

const LINES = 100;
/** In nm. */
const [WIDTH, PITCH, LEVEL] = [154, 400, PIXEL / LEVELS];
/** Each line's light is one of the two whole numbers on either side of this. */
const TRUE_LIGHT = WIDTH / LEVEL;
const LOW = Math.floor(TRUE_LIGHT);
const up = (light: number): number => 3 + 7 * (light - LOW);

export function muraFigure(): HTMLElement {
  const caption = html`<span>${LINES} equal lines, ${WIDTH} nm wide, rendered exactly and rounded to whole levels. Each stripe
    shows one line's <span class="sample">light</span>, with the contrast turned far up. Drag the
    <span class="shape">pitch</span>. The bands are widest just beside the marks, where it is a whole number of grey
    levels, and vanish on them.</span>`;
  return figure({id: "mura", caption, height: 520}, () => {
    const view = plane({box: [-6, 0, LINES + 10, 42], label: "The light of each line of an array"});
    const snapping = radios({label: "Snap", values: Object.keys(SNAPPING) as Snapping[]}, update);
    const shown = readout("pitch", "Pitch", (nm) => `${fixed(nm)} nm`);
    const period = readout("period", "Drifts by a level every", (lines) => `${significant(lines)} lines`);
    const spread = readout("spread", "Levels between the lines", count);
    const pitch = ruler({
      name: "pitch",
      title: "The pitch of the lines, in nm",
      from: PITCH,
      to: PITCH + 2 * LEVEL,
      step: 1 / 64,
      value: PITCH + LEVEL + 1 / 16,
      marks: [0, 1, 2].map((i) => [PITCH + i * LEVEL, fixed(PITCH + i * LEVEL, 1)]),
      onMove: update,
    });
    function update(): void {
      const array = {lines: LINES, pitch: pitch.at() / PIXEL, width: WIDTH / PIXEL};
      const light = lineLight(array, snapping.value);
      view.draw(
        light.map((sum, i) => [
          rectangle([i, 15, i + 1, 42], {fill: grey(0.5 + 0.16 * (sum - LOW)), "shape-rendering": "crispEdges"}),
          dot(i + 0.5, up(sum), COLOR.sample, 1.7),
        ]),
        line(0, up(TRUE_LIGHT), LINES, up(TRUE_LIGHT), {stroke: COLOR.exact}),
        label(LINES, up(TRUE_LIGHT), "true", COLOR.exact, {...START, dx: 4}),
        [LOW, LOW + 1].map((sum) => label(0, up(sum), String(sum), COLOR.muted, {...END, dx: -4})),
      );
      const lines = beatPeriod(array.pitch);
      shown.set(pitch.at(), "shape");
      period.set(Number.isFinite(lines) ? lines : "never");
      spread.set(Math.max(...light) - Math.min(...light), "sample");
    }
    update();
    return [view, pitch, controls(shown, period, spread), controls(snapping)];
  });
}
