// #region coverage
/**
 * The share of a box that lies on the inner side of a line. The box's centre is `distance` inside the line, and its two
 * half sides measure `a` and `b` along the line's normal.
 *
 * Seen along the normal, the box's area is spread as a trapezoid: flat out to |a − b|, and falling to nothing at a + b.
 * Its integral is linear while the line crosses two opposite sides, and quadratic while it cuts off a corner.
 */
export function halfPlaneCoverage(distance: number, a: number, b: number): number {
  const corner = a + b - Math.abs(distance);
  if (corner <= 0) return distance > 0 ? 1 : 0;
  if (corner >= 2 * Math.min(a, b)) return 0.5 + distance / (2 * Math.max(a, b));
  const triangle = (corner * corner) / (8 * a * b);
  return distance > 0 ? 1 - triangle : triangle;
}
// #endregion

export const HALF_PLANE_GLSL = `
float halfPlaneCoverage(float distance, float a, float b) {
  float corner = a + b - abs(distance);
  if (corner <= 0.0) return distance > 0.0 ? 1.0 : 0.0;
  if (corner >= 2.0 * min(a, b)) return 0.5 + distance / (2.0 * max(a, b));
  float triangle = corner * corner / (8.0 * a * b);
  return distance > 0.0 ? 1.0 - triangle : triangle;
}
`;
