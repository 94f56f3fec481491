// The whole layer, filling in with each stamp's worst error. A click goes there.
import {html} from "htl";
import {MAJOR_ERROR, MINOR_ERROR} from "../../lib/fidelity/compare.js";
import type {Point} from "../../lib/geometry/mask-place.js";
import {holds} from "../../lib/geometry/mask-place.js";
import {STAMP_HEIGHT, STAMP_WIDTH, stampAt} from "../../lib/layout/grid.js";
import {LONGEST_SURVEY} from "../../lib/workbench/survey.js";
import {stampHolding} from "../../lib/workbench/view.js";
import {button} from "../kit/controls.js";
import {count, fixed} from "../kit/format.js";
import {ARROWS} from "../kit/handle.js";
import {legend, swatch} from "../kit/legend.js";
import {PALETTE} from "../kit/palette.js";
import {CLOSE_UP} from "./errors-panel.js";
import {fitWindow, paintOverview, UNMEASURED, WITHIN} from "./overview-paint.js";
import type {Session} from "./session.js";
import type {Store} from "./store.js";
import {type Finding, type Survey, startSurvey} from "./survey.js";

/** Milliseconds between repaints while results come in. */
const REPAINT = 120;

export function overview(store: Store, {goTo}: Session): HTMLElement {
  const {state} = store;
  const canvas = html<HTMLCanvasElement>`<canvas tabindex="0" role="img"
    aria-label="The whole layer, with the worst error of each stamp. Arrow keys go to the next stamp."></canvas>`;
  const note = html`<p class="bench-line" data-readout="survey"></p>`;
  const pause = button("Pause", () => store.set({survey: !state.survey}));
  const toWorst = button("Worst stamp", goToWorst);
  const unedited = html`<p>These errors are the CPU model's, without your shader.</p>`;
  const unmeasured = swatch(UNMEASURED, "not drawn");
  let survey: Survey | undefined;
  let hovered: Point | undefined;
  let [inSight, due] = [false, false];

  const worstFinding = (): Finding | undefined =>
    [...(survey?.findings.values() ?? [])].reduce<Finding | undefined>(
      (worst, next) => ((next.errors?.maxError ?? 0) > (worst?.errors?.maxError ?? 0) ? next : worst),
      undefined,
    );

  function goToWorst(): void {
    const {column = 0, row = 0, errors} = worstFinding() ?? {};
    if (!errors?.worst) return;
    const {x, y} = errors.worst;
    goTo({x: column * STAMP_WIDTH + x + 0.5, y: row * STAMP_HEIGHT + y + 0.5}, {scale: CLOSE_UP, pin: true});
  }

  function words(): string {
    if (!survey) return state.scene ? `The overview ends at ${count(LONGEST_SURVEY)} pixels a side.` : "";
    const {done, total, findings, failure} = survey;
    if (hovered) {
      const {column, row} = stampHolding(hovered);
      const finding = findings.get(`${column},${row}`);
      const blank = finding ? "cannot be drawn" : done < total ? "empty, or not measured yet" : "empty";
      return `Stamp ${column}, ${row}: ${finding?.errors ? `worst error ${fixed(finding.errors.maxError, 3)}` : blank}`;
    }
    const worst = worstFinding()?.errors;
    return failure ?? `${count(done)} of ${count(total)} stamps${worst ? `, worst ${fixed(worst.maxError, 3)}` : ""}`;
  }

  function update(): void {
    due = false;
    paintOverview(canvas, survey, state.scene?.place.grid);
    note.textContent = words();
    unedited.hidden = [state.scene?.method, state.scene?.reference].every((side) => side?.setup.fragment === undefined);
    pause.textContent = state.survey ? "Pause" : "Resume";
    pause.disabled = !survey || survey.done === survey.total;
    toWorst.disabled = !worstFinding();
    unmeasured.hidden = ![...(survey?.findings.values() ?? [])].some(({errors}) => !errors);
  }
  function updateSoon(): void {
    if (!due) setTimeout(update, REPAINT);
    due = true;
  }

  function under({offsetX, offsetY}: MouseEvent): Point | undefined {
    if (!survey) return undefined;
    const at = fitWindow(canvas, survey.place.window);
    const point = {x: (offsetX - at.x(0)) / at.scale, y: (at.y(0) - offsetY) / at.scale};
    return holds(survey.place.window, point) ? point : undefined;
  }
  canvas.onpointermove = canvas.onpointerleave = (event) => {
    hovered = event.type === "pointermove" ? under(event) : undefined;
    note.textContent = words();
  };
  canvas.onclick = (event) => {
    const point = under(event);
    if (point) goTo(point);
  };
  canvas.onkeydown = (event) => {
    const [arrow, place] = [ARROWS[event.key], state.scene?.place];
    if (!arrow || !place) return;
    event.preventDefault();
    const {left, bottom, width, height} = stampAt(
      place.window,
      place.choice.column + arrow[0],
      place.choice.row + arrow[1],
    );
    if (left >= 0 && bottom >= 0 && width > 0 && height > 0) goTo({x: left + width / 2, y: bottom + height / 2});
  };

  const wake = startSurvey(
    store,
    () => inSight,
    (latest) => {
      const replaced = latest !== survey;
      survey = latest;
      if (replaced) update();
      else updateSoon();
    },
  );
  new IntersectionObserver((entries) => {
    inSight = entries.at(-1)?.isIntersecting ?? false;
    wake();
  }).observe(canvas);
  new ResizeObserver(update).observe(canvas);
  store.watch(["survey"], update);

  const keys = legend(
    swatch(WITHIN, `to ${MINOR_ERROR}`),
    swatch(PALETTE.minor, `to ${MAJOR_ERROR}`),
    swatch(PALETTE.major, "above"),
    unmeasured,
  );
  return html`<div class="bench-group bench-overview"><div class="bench-map">${canvas}</div>${keys}${note}${unedited}
    <div class="controls">${toWorst}${pause}</div></div>`;
}
