import {COLOR} from "../../kit/colors.js";
import {label} from "../../kit/marks.js";
import {line, plane} from "../../kit/plane.js";

export interface RulerOptions {
  /** The handle's name, and what it moves. */
  readonly name: string;
  readonly title: string;
  readonly from: number;
  readonly to: number;
  readonly step: number;
  readonly value: number;
  /** Places on it, with words for below and, if any, for above. */
  readonly marks: readonly (readonly [at: number, below: string, above?: string])[];
  onMove(): void;
}

/** A slider whose track has landmarks. */
export function ruler({name, title, from, to, step, value, marks, onMove}: RulerOptions): HTMLElement & {at(): number} {
  const unit = (to - from) / 14;
  const view = plane({box: [from - unit, -unit, to + unit, unit], label: title});
  view.classList.add("ruler");
  view.draw(
    line(from, 0, to, 0, {stroke: COLOR.muted, "stroke-width": 2}),
    marks.map(([at, below, above]) => [
      line(at, -unit / 8, at, unit / 8, {stroke: COLOR.muted}),
      label(at, 0, below, COLOR.muted, {dy: 20}),
      above !== undefined && label(at, 0, above, COLOR.ink, {dy: -20}),
    ]),
  );
  const handle = view.handle({name, label: title, x: value, y: 0, axis: "x", within: [from, 0, to, 0], step, onMove});
  return Object.assign(view, {at: () => handle.x});
}
