import {html} from "htl";
import type {Coverage} from "../../../lib/base/grey-map.js";
import {compare} from "../../../lib/fidelity/compare.js";
import {configurationOf} from "../../../lib/fidelity/configuration.js";
import {gridBox} from "../../../lib/layout/grid.js";
import {shapeCount} from "../../../lib/layout/shapes.js";
import {followAnchor} from "../../kit/address/scroll.js";
import {busiestSpot} from "../../kit/busiest-spot.js";
import {severity} from "../../kit/colors.js";
import {button, controls, readout} from "../../kit/controls.js";
import {frame, panel, row} from "../../kit/figure.js";
import {count, fixed, percent, signed, significant} from "../../kit/format.js";
import {onGpuChange, readStamp, rendererNote, withGpu} from "../../kit/gpu.js";
import {type Choice, type OpenLayout, type PreparedStamp, servedName} from "../../kit/layout.js";
import {coverageLegend, errorLegend} from "../../kit/legend.js";
import {methodControls} from "../../kit/method-controls.js";
import type {Job} from "../../kit/notice.js";
import {layoutPicker} from "../../kit/picker.js";
import {levelAt} from "../../kit/pixels.js";
import {renderCommand} from "../../kit/render-command.js";
import {linkViews, stampView} from "../../kit/stamp-view.js";

/** The reader's own layout, or a pattern: one stamp by WebGL beside its error against exact coverage. */
export function liveStamp(): HTMLElement {
  let shown: {rendered: Coverage; stamp: PreparedStamp; worst?: {x: number; y: number}} | undefined;
  let place: {layout: OpenLayout; choice: string} | undefined;

  const [picture, errors] = ["The rendered stamp", "Its error"].map((label) => stampView({label, onHover}));
  linkViews(picture, errors);
  const cursor = html`<output data-readout="cursor" aria-live="off"></output>`;
  const shapes = readout("shapes", "Shapes", count);
  const largest = readout("max-error", "Largest error", (error) => fixed(error, 3));
  const mean = readout("mean-error", "Mean error", (error) => fixed(error, 4));
  const minor = readout("minor-share", html`<span><span class="minor">Minor</span> errors</span>`, percent);
  const major = readout("major-share", html`<span><span class="major">Major</span> errors</span>`, percent);
  const toWorst = button("Go to the worst pixel", () => {
    if (!shown?.worst) return;
    picture.lookAt({x: shown.worst.x + 0.5, y: shown.worst.y + 0.5, scale: 40});
    onHover(shown.worst);
  });
  const renderer = rendererNote();
  const command = html`<code data-readout="command"></code>`;
  const title = html`<span>Rendered</span>`;
  const results = html`<div class="figure-body live-results">
    ${row(panel(title, picture, coverageLegend()), panel("Its error, in grey levels", errors, errorLegend()))}
    <div class="live-cursor">${cursor}</div>
    ${controls(shapes, largest, mean, minor, major, toWorst)}${renderer}
    <div class="live-command"><span>The same stamp from the command line</span>${command}</div>
  </div>`;

  const method = methodControls({value: {method: "trap-table", table: 16}, parameters: ["table", "supersample"]}, () =>
    picker.refresh(),
  );
  const picker = layoutPicker({pattern: "logic", results: [results]}, show);
  onGpuChange(picker.refresh);

  async function show(layout: OpenLayout, choice: Choice, job: Job): Promise<void> {
    const options = method.value;
    const stamp = await layout.stamp(choice, options, job);
    const drawn = withGpu<Coverage | Promise<Coverage>>(
      (gpu) => readStamp(gpu, stamp.primitives, options),
      () => layout.render(choice, options, job),
    );
    const rendered = await drawn.result;
    const {maxError, meanError, minorShare, majorShare, worst} = compare(rendered, stamp.exact);
    shown = {rendered, stamp, worst};
    picture.show(rendered);
    errors.show(rendered, stamp.exact);
    if (place?.layout !== layout || place.choice !== JSON.stringify(choice)) {
      picture.lookAt(busiestSpot(stamp.exact, picture.clientWidth, picture.clientHeight));
    }
    place = {layout, choice: JSON.stringify(choice)};
    title.textContent = `Rendered by ${options.method}`;
    shapes.set(shapeCount(stamp.shapes));
    largest.set(maxError, severity(maxError));
    mean.set(meanError);
    minor.set(minorShare);
    major.set(majorShare);
    toWorst.disabled = !worst;
    renderer.set(drawn.renderer);
    command.textContent = renderCommand(layout, choice, gridBox(stamp.grid), configurationOf(options));
    onHover();
  }

  function onHover(point?: {x: number; y: number}): void {
    if (!shown) return;
    const {rendered, stamp} = shown;
    if (!point) {
      const [x0, y0, x1, y1] = gridBox(stamp.grid).map((edge) => significant(edge, 9));
      cursor.textContent = `${rendered.width} × ${rendered.height} pixels, from (${x0}, ${y0}) to (${x1}, ${y1}) µm`;
      return;
    }
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
    const [value, truth] = [rendered, stamp.exact].map((map) => levelAt(map, x, y));
    const error = html`<span class=${severity(value - truth)}>${signed(value - truth, 3)}</span>`;
    const exact = html`<span class="exact">exact ${fixed(truth, 3)}</span>`;
    cursor.replaceChildren(`Pixel ${x}, ${y}: rendered ${fixed(value, 3)}, `, exact, ", error ", error);
  }

  const caption = html`<span>One stamp, and its difference from <span class="exact">exact</span> coverage. Drag to pan,
    and scroll or pinch to zoom until each pixel shows its value. Enlarge the table and the errors fade.</span>`;
  const body = html`<div>${picker}${method}${results}</div>`;
  const element = frame({id: "live-stamp", caption, wide: true}, "figure", body);
  // A file named on the command line is what the reader wants to see first.
  if (servedName() && !location.hash) followAnchor(element, `#${element.id}`);
  return element;
}
