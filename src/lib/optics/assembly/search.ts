// The search for the printed edge along a ray.
import {doseAt, Spline} from "./spline";

/** A dose this close to the threshold is on the edge. Float32 tells little less apart. */
const ON_THE_EDGE = 5e-7;
/** From a dose this close, the next estimate is on the edge, and need not be read. */
const ONE_STEP_AWAY = 2e-5;

/** As `edgeAlong` in ../field.ts. */
export function edgeAlong(
  spline: Spline,
  threshold: f64,
  x: f64,
  y: f64,
  dx: f64,
  dy: f64,
  step: f64,
  reach: f64,
): f64 {
  let near: f64 = 0;
  let atNear = doseAt(spline, x, y) - threshold;
  if (abs(atNear) < ON_THE_EDGE) return 0;
  const stride = atNear > 0 ? step : -step;
  let far = stride;
  let atFar = doseAt(spline, x + far * dx, y + far * dy) - threshold;
  while (atNear > 0 === atFar > 0) {
    if (abs(far) + step > reach * (1 + 1e-9)) return f64.NaN;
    near = far;
    atNear = atFar;
    far += stride;
    atFar = doseAt(spline, x + far * dx, y + far * dy) - threshold;
  }
  return edgeBetween(spline, threshold, x, y, dx, dy, near, atNear, far, atFar);
}

/** The edge between two places on a ray, whose doses lie on either side of the threshold: false position, by the Anderson–Björck rule. */
export function edgeBetween(
  spline: Spline,
  threshold: f64,
  x: f64,
  y: f64,
  dx: f64,
  dy: f64,
  near: f64,
  atNear: f64,
  far: f64,
  atFar: f64,
): f64 {
  let last = f64.NaN;
  for (let i = 0; i < 20; i++) {
    const t = (near * atFar - far * atNear) / (atFar - atNear);
    if (abs(last) < ONE_STEP_AWAY) return t;
    last = doseAt(spline, x + t * dx, y + t * dy) - threshold;
    if (last === 0) return t;
    if (last > 0 === atFar > 0) atNear *= last / atFar < 1 ? 1 - last / atFar : 0.5;
    else {
      near = far;
      atNear = atFar;
    }
    far = t;
    atFar = last;
  }
  return far;
}
