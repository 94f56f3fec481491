import {CIRCLE, forEachShape, PATH, POLYGON, RECT, ROUND_PATH} from "../../src/lib/layout/model.js";

const KINDS = {[RECT]: "rect", [POLYGON]: "polygon", [PATH]: "path", [ROUND_PATH]: "round", [CIRCLE]: "circle"};

/** A cell's shapes on one layer as a reader stored them: the kind, the values, and the repetition if there is one. */
export function shapesIn(layout, cell = "TOP", layer = "1/0") {
  const geometry = layout.cells.get(cell).layers.get(layer);
  const shapes = [];
  forEachShape(geometry, (kind, start, end, repetition) =>
    shapes.push([KINDS[kind], ...geometry.data.subarray(start, end), ...(repetition ? [repetition] : [])]),
  );
  return shapes;
}

/** x, y of each copy. */
export function offsetsOf(repetition) {
  if (!repetition) return [[0, 0]];
  const {offsets, columns, rows, columnStep: u, rowStep: v} = repetition;
  if (offsets) return pairs([...offsets]);
  return Array.from({length: columns * rows}, (_, k) => {
    const [i, j] = [k % columns, Math.floor(k / columns)];
    return [i * u[0] + j * v[0], i * u[1] + j * v[1]];
  });
}

export const pairs = (values) => values.flatMap((x, i) => (i % 2 ? [] : [[x, values[i + 1]]]));

/** The shoelace area of the shapes of a query, with overlaps counted twice. */
export function summedArea({rects, points, starts}) {
  let area = 0;
  for (let i = 0; i < rects.length; i += 4) area += (rects[i + 2] - rects[i]) * (rects[i + 3] - rects[i + 1]);
  for (let i = 1; i < starts.length; i++) {
    const outline = pairs([...points.subarray(2 * starts[i - 1], 2 * starts[i])]);
    area +=
      Math.abs(outline.reduce((sum, [x, y], k) => sum + x * outline.at(k - 1)[1] - y * outline.at(k - 1)[0], 0)) / 2;
  }
  return area;
}
