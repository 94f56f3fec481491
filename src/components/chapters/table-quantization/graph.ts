// The graph of the thesis's example, which the first figures share.
import {example, LAST_X} from "../../../lib/chapters/table-quantization/sampled.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {signed, significant} from "../../kit/format.js";
import type {Handle} from "../../kit/handle.js";
import {curve, END, graph, label} from "../../kit/marks.js";
import {type Drawing, line, type Plane} from "../../kit/plane.js";

/** Each halves the spacing of the one before. */
export const ENTRIES = [8, 15, 29, 57, 113, 225];

/** A value's height in the graph. */
export const up = (value: number): number => value / 9;

export function axes(): Drawing {
  return [
    [0, 10, 20].map((value) => [
      line(0, up(value), LAST_X, up(value), {stroke: COLOR.rule}),
      label(0, up(value), String(value), COLOR.muted, {...END, dx: -7}),
    ]),
    curve(
      graph(0, LAST_X, (x) => [x, up(example(x))]),
      COLOR.exact,
    ),
  ];
}

/** A handle that slides along x at a height. */
export function xHandle(view: Plane, x: number, y: number, onMove: () => void): Handle {
  return view.handle({name: "x", label: "x", x, y, axis: "x", within: [0, y, LAST_X, y], step: 1 / 32, onMove});
}

/** The function, the table's value and the error. These are no grey levels, so no error is minor or major. */
export function valueReadouts(): HTMLElement & {show(x: number, value: number): void} {
  const parts = [
    readout("x", "x", (x) => significant(x, 6)),
    readout("exact", "f(x)"),
    readout("value", "From the table"),
  ];
  const error = readout("error", "Error", signed);
  function show(x: number, value: number): void {
    parts[0].set(x, "shape");
    parts[1].set(example(x), "exact");
    parts[2].set(value, "sample");
    error.set(value - example(x));
  }
  return Object.assign(controls(...parts, error), {show});
}
