import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import type {Survey} from "../../../lib/chapters/masks/survey.js";
import {openSource} from "../../../lib/geometry/source.js";
import {STAMP_HEIGHT, STAMP_WIDTH, stampAt} from "../../../lib/layout/grid.js";
import {pattern} from "../../../lib/layout/patterns/index.js";
import {render as renderStamp} from "../../../lib/raster/engine/render.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {beforePrinting, figure, panel} from "../../kit/figure.js";
import {count} from "../../kit/format.js";
import {openLayout} from "../../kit/layout.js";
import {coalesce, progress} from "../../kit/notice.js";
import {greyRgb, paint} from "../../kit/parts.js";
import {line, plane, rectangle} from "../../kit/plane.js";
import {stampView} from "../../kit/stamp-view.js";

/** A stamp is one unit wide. */
const TALL = STAMP_HEIGHT / STAMP_WIDTH;

async function openPattern() {
  const layout = await openLayout("logic");
  return {layout, choice: await layout.suggest()};
}

export function stampsFigure({columns, rows, shapes, picture}: Survey): HTMLElement {
  const caption = html`<span>${columns * rows} stamps of the generated pattern <i>logic</i>, each one flash of the laser.
    Drag the <span class="shape">frame</span> to render another, and zoom into it below until single pixels show.</span>`;
  let finish = (): void => {};
  const element = figure({id: "stamps", caption, height: 680}, () => {
    const {width, height, levels} = picture;
    const brightest = levels.reduce((a, b) => Math.max(a, b));
    const canvas = paint(html`<canvas>`, width, height, (x, y) => greyRgb(levels[y * width + x] / brightest));
    const map = plane({box: [0, 0, columns, rows * TALL], label: "A pattern cut into stamps", canvas, width: 672});
    const view = stampView({label: "The chosen stamp", height: "240px"});
    const held = readout("shapes", "Shapes in this stamp", count);
    const pixels = readout("pixels", `Pixels, each from 0 to ${LEVELS}`, count);
    const status = progress();
    let opened: ReturnType<typeof openPattern> | undefined;
    const place = () => ({column: Math.floor(frame.x), row: Math.floor(frame.y / TALL)});
    const render = coalesce(async () => {
      const stamp = await status.run("Rendering", async (job) => {
        opened ??= openPattern();
        const {layout, choice} = await opened;
        return layout.render({...choice, ...place()}, {}, job);
      });
      if (!stamp) return;
      view.show(stamp);
      pixels.set(stamp.values.length);
    });
    const frame = map.handle({
      name: "stamp",
      label: "The stamp to render",
      x: 5.5,
      y: TALL / 2,
      within: [0.5, TALL / 2, columns - 0.5, (rows - 0.5) * TALL],
      step: 0.5,
      onMove: update,
    });
    function update(): Promise<void> {
      const {column, row} = place();
      const seam = {stroke: "#000", "stroke-width": 1.5};
      map.draw(
        Array.from({length: columns}, (_, x) => line(x, 0, x, rows * TALL, seam)),
        Array.from({length: rows}, (_, y) => line(0, y * TALL, columns, y * TALL, seam)),
        ["#fff", COLOR.shape].map((stroke, i) =>
          rectangle([column, row * TALL, column + 1, (row + 1) * TALL], {
            fill: "none",
            stroke,
            "stroke-width": 6 - 3 * i,
          }),
        ),
      );
      held.set(shapes[row * columns + column]);
      return render();
    }
    view.lookAt({x: STAMP_WIDTH / 2, y: STAMP_HEIGHT / 2, scale: 5});
    update();
    finish = () => {
      if (!status.isRunning()) return;
      status.clear();
      const {layout, layer, grid} = pattern("logic");
      const stamp = renderStamp(openSource(layout, {layer}).query(stampAt(grid, place().column, place().row)));
      view.show(stamp);
      pixels.set(stamp.values.length);
    };
    return [map, panel("Inside that stamp", view), controls(held, pixels), status];
  });
  beforePrinting(element, () => finish());
  return element;
}
