// The two arrays of a `Primitives` value, in pixels.
import {Item} from "../../../../../geometry/kernel/assembly/records";

@unmanaged
export class RectInput extends Item<RectInput> {
  x0: f64;
  y0: f64;
  x1: f64;
  y1: f64;
}

@unmanaged
export class TrapezoidInput extends Item<TrapezoidInput> {
  y0: f64;
  y1: f64;
  left0: f64;
  right0: f64;
  left1: f64;
  right1: f64;
}
