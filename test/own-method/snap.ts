// A user's method whose errors have a closed form: it moves each edge of a rectangle to the nearest 1/steps pixel.

export const SNAP = `export default {
  name: "snap", accepts: "rectangles",
  parameters: {steps: {values: [2, 8, 32], default: 2}},
  render({width, height, rects}, {steps}, coverage) {
    for (let i = 0; i < rects.length; i += 4) {
      const [x0, y0, x1, y1] = rects.subarray(i, i + 4).map((edge) => Math.round(edge * steps) / steps);
      for (let y = Math.floor(y0); y < y1; y++) {
        for (let x = Math.floor(x0); x < x1; x++) {
          const area = (Math.min(x1, x + 1) - Math.max(x0, x)) * (Math.min(y1, y + 1) - Math.max(y0, y));
          coverage[(height - 1 - y) * width + x] += area;
        }
      }
    }
  },
};`;

/** At 100 nm its top edge lies 0.3 into a pixel, and its other edges on the grid. */
export const BAR = [{rect: [0, 0, 2, 1.03]}];

/** The error that `snap` makes along that edge, in grey levels. */
export const errorAt = (steps) => 64 * (Math.round(0.3 * steps) / steps - 0.3);

export const snap = (await import(`data:text/javascript,${encodeURIComponent(SNAP)}`)).default;
