import {compare, render, shapesOf} from "micropixel";
import {controls, figure, layoutPicker, pixelGrid, plane, readout, rectangle, slider, stampView} from "micropixel/kit";
import snap from "../methods/snap.js";

/** A rectangle to drag. Its state goes into the page's address by itself. */
export function snapFigure() {
  return figure(
    {id: "snap", caption: "Drag the corner. A pixel with a frame is off by more than half a level."},
    () => {
      const view = plane({box: [0, 0, 6, 4], label: "A rectangle over pixels", width: 480});
      const corner = view.handle({
        name: "corner",
        label: "Corner",
        x: 4.4,
        y: 2.7,
        within: [1, 1, 6, 4],
        onMove: update,
      });
      const steps = slider({label: "Steps", values: snap.parameters.steps.values, value: 4}, update);
      const error = readout("error", "Largest error");
      function update() {
        const box = [0.5, 0.5, corner.x, corner.y];
        const shapes = shapesOf(6, 4, {rects: [box]});
        const exact = render(shapes, {float: true});
        const mine = render(shapes, {method: snap, steps: steps.value, float: true});
        view.draw(pixelGrid(mine, {numbers: true, reference: exact}), rectangle(box, {class: "outline"}));
        error.set(compare(mine, exact).maxError);
      }
      update();
      return [view, controls(steps, error)];
    },
  );
}

/** One stamp of a pattern, or of a layout that is dropped on the page. */
export function layoutFigure() {
  const view = stampView({label: "The method's error"});
  view.lookAt({x: 256, y: 256, scale: 8});
  const picker = layoutPicker({pattern: "logic", results: [view]}, async (layout, choice, job) => {
    const {shapes, exact} = await layout.stamp(choice, {}, job);
    view.show(render(shapes, {method: snap, float: true}), exact);
  });
  return figure(
    {id: "layout", caption: "The method's error on a whole stamp. Drag to pan, and scroll to zoom."},
    () => [picker, view],
  );
}
