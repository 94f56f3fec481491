/** A path, ready to outline. */
export interface Stroke {
  /** x, y of each point where the path starts, turns or ends. */
  readonly spine: readonly number[];
  readonly halfWidth: number;
  readonly startExtension: number;
  readonly endExtension: number;
}

/** The points of a path without repeats, and without those where it runs straight on. */
export function spineOf(data: ArrayLike<number>, start: number, end: number): number[] {
  const spine: number[] = [];
  for (let i = start; i < end; i += 2) {
    const n = spine.length;
    if (n > 0) {
      const dx = data[i] - spine[n - 2];
      const dy = data[i + 1] - spine[n - 1];
      if (dx === 0 && dy === 0) continue;
      if (n > 2) {
        const px = spine[n - 2] - spine[n - 4];
        const py = spine[n - 1] - spine[n - 3];
        if (px * dy === py * dx && px * dx + py * dy > 0) spine.length -= 2;
      }
    }
    spine.push(data[i], data[i + 1]);
  }
  return spine;
}

/** The unit direction and the length of the segment from `spine[at]`. A lone point heads along x, as in KLayout. */
export function heading(spine: readonly number[], at: number): [dx: number, dy: number, length: number] {
  if (spine.length < 4) return [1, 0, 0];
  const dx = spine[at + 2] - spine[at];
  const dy = spine[at + 3] - spine[at + 1];
  const length = dx === 0 || dy === 0 ? Math.abs(dx + dy) : Math.sqrt(dx * dx + dy * dy);
  return [dx / length, dy / length, length];
}

/**
 * Calls back with one rectangle a segment (two opposite corners), if the path is axis-aligned and turns only by right
 * angles. Each corner's square goes to one of its two segments, so neighbours abut and together fill the outline.
 * Returns false, having done nothing, for any other path and for one whose end segments are too short for that.
 */
export function strokeRects(
  {spine, halfWidth, startExtension, endExtension}: Stroke,
  rect: (x0: number, y0: number, x1: number, y1: number) => void,
): boolean {
  const last = spine.length - 4;
  if (last < 0) return false;
  for (let at = 0; at <= last; at += 2) {
    const vertical = spine[at] === spine[at + 2];
    if (!vertical && spine[at + 1] !== spine[at + 3]) return false;
    if (at > 0 && vertical === (spine[at - 2] === spine[at])) return false;
  }
  const firstLength = heading(spine, 0)[2] + startExtension;
  const lastLength = heading(spine, last)[2] + endExtension;
  const shift = lastLength >= halfWidth ? halfWidth : -halfWidth;
  if (last > 0 && (firstLength + shift < 0 || lastLength - shift < 0)) return false;
  for (let at = 0; at <= last; at += 2) {
    const dx = Math.sign(spine[at + 2] - spine[at]);
    const dy = Math.sign(spine[at + 3] - spine[at + 1]);
    const from = at === 0 ? -startExtension : shift;
    const to = at === last ? endExtension : shift;
    rect(
      spine[at] + dx * from - dy * halfWidth,
      spine[at + 1] + dy * from - dx * halfWidth,
      spine[at + 2] + dx * to + dy * halfWidth,
      spine[at + 3] + dy * to + dx * halfWidth,
    );
  }
  return true;
}

/** One side of a path's outline. */
export interface PathSide {
  readonly points: number[];
  /** For each segment, in the side's own order: where in `points` the edge beside it ends. */
  readonly edgeEnds: number[];
}

/** The outline of a path, to be filled by the non-zero rule: along its left side, and back along its right. */
export function strokeOutline(stroke: Stroke): number[] {
  const {left, right} = strokeSides(stroke);
  return left.points.concat(right.points);
}

export function strokeSides({
  spine,
  halfWidth,
  startExtension,
  endExtension,
}: Stroke): Record<"left" | "right", PathSide> {
  const reversed = spine.map((_, i) => spine[spine.length - 2 - i + 2 * (i & 1)]);
  // A lone point has no direction to reverse, so its other side comes from negating the distances.
  const sign = spine.length < 4 ? -1 : 1;
  return {
    left: leftSide(spine, halfWidth, startExtension, endExtension),
    right: leftSide(reversed, sign * halfWidth, sign * endExtension, sign * startExtension),
  };
}

/**
 * At a turn by θ, the two offset edges meet half · tan(θ/2) past the vertex on the outside, and as far before it on
 * the inside. Outside, a mitre that would reach further than at a right angle is cut off there. Inside, where a segment
 * is too short to hold the meeting point, the outline loops through the vertex and so stays within the path's width.
 */
function leftSide(spine: readonly number[], half: number, start: number, end: number): PathSide {
  const outline: number[] = [];
  const edgeEnds: number[] = [];
  const add = (at: number, dx: number, dy: number, along: number) =>
    outline.push(spine[at] + (dx * along - dy * half), spine[at + 1] + (dy * along + dx * half));
  let [dx, dy, length] = heading(spine, 0);
  add(0, dx, dy, -start);
  for (let at = 2; at < spine.length - 2; at += 2) {
    const [ex, ey, nextLength] = heading(spine, at);
    edgeEnds.push(outline.length);
    const cross = dx * ey - dy * ex;
    const dot = dx * ex + dy * ey;
    const reach = Math.abs(cross) < 1e-10 && dot < 0 ? Infinity : (-half * cross) / Math.max(1 + dot, 1e-300);
    if (reach > half * (1 + 1e-12)) {
      add(at, dx, dy, half);
      add(at, ex, ey, -half);
    } else if (-reach > (Math.min(length, nextLength) + half) * (1 + 1e-12)) {
      add(at, dx, dy, 0);
      outline.push(spine[at], spine[at + 1]);
      add(at, ex, ey, 0);
    } else {
      add(at, dx, dy, reach);
    }
    [dx, dy, length] = [ex, ey, nextLength];
  }
  edgeEnds.push(outline.length);
  add(spine.length - 2, dx, dy, end);
  return {points: outline, edgeEnds};
}
