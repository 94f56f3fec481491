// A method of your own. `micropixel fidelity pattern:logic --method ./src/methods/snap.js` measures it too.

export default {
  name: "snap",
  description: "Moves each edge to the nearest step of a finer grid, and then takes the true area.",
  accepts: "rectangles",
  parameters: {steps: {values: [2, 4, 8, 16, 32, 64], default: 4}},

  // #region render
  render({width, height, rects}, {steps}, coverage) {
    const snap = (coordinate) => Math.round(coordinate * steps) / steps;
    const overlap = (from, to, pixel) => Math.min(to, pixel + 1) - Math.max(from, pixel);
    for (let i = 0; i < rects.length; i += 4) {
      const [x0, y0, x1, y1] = rects.slice(i, i + 4).map(snap);
      for (let y = Math.floor(y0); y < y1; y++) {
        // y points up, but row 0 of the coverage is the top row.
        const row = (height - 1 - y) * width;
        for (let x = Math.floor(x0); x < x1; x++) coverage[row + x] += overlap(x0, x1, x) * overlap(y0, y1, y);
      }
    }
  },
  // #endregion
};
