/**
 * Firefox skips a draw of over 30 million vertices, and a long draw risks the driver's watchdog. This is a whole number
 * of triangles.
 */
const MOST_VERTICES = 3 * 2 ** 21;

/** Cuts a draw into ranges that every browser takes. gl_VertexID runs on from one to the next. */
export function drawRanges(vertices: number): {first: number; count: number}[] {
  return Array.from({length: Math.ceil(vertices / MOST_VERTICES)}, (_, i) => {
    const first = i * MOST_VERTICES;
    return {first, count: Math.min(MOST_VERTICES, vertices - first)};
  });
}
