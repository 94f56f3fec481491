// A method of your own: point sampling. docs/adding-a-method.md builds it step by step.

export default {
  name: "points",
  description: "Counts the points of a regular grid that fall inside the shapes.",
  parameters: {
    side: {values: [1, 2, 4, 8], default: 4, description: "sample points along a pixel's side"},
  },

  render(primitives, {side}, coverage) {
    const {width, height} = primitives;
    forEachRun(primitives, side, (row, from, to) => {
      // y points up, but row 0 of the coverage is the top row.
      const start = (height - 1 - Math.floor(row / side)) * width;
      for (let column = from; column < to; column++)
        coverage[start + Math.floor(column / side)] += 1 / side ** 2;
    });
  },

  cost(primitives, {side}) {
    let fragments = 0;
    forEachRun(primitives, side, (_, from, to) => {
      fragments += to - from;
    });
    return {fragments, tableBytes: 0};
  },
};

/** Visits each run of points inside a shape. Rows and columns count points from the lower left. */
function forEachRun({rects, traps}, side, visit) {
  // The first point at or past a coordinate. Points are the centres of a finer grid.
  const first = (coordinate) => Math.ceil(coordinate * side - 0.5);
  function sample(bottom, top, left0, right0, left1, right1) {
    for (let row = first(bottom); row < first(top); row++) {
      const share = ((row + 0.5) / side - bottom) / (top - bottom);
      visit(row, first(left0 + share * (left1 - left0)), first(right0 + share * (right1 - right0)));
    }
  }
  for (let i = 0; i < rects.length; i += 4) {
    const [x0, y0, x1, y1] = rects.subarray(i, i + 4);
    sample(y0, y1, x0, x1, x0, x1);
  }
  for (let i = 0; i < traps.length; i += 6) sample(...traps.subarray(i, i + 6));
}
