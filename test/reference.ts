// The tests' reference for coverage: plain, slow and in float64. It shares no code with the renderers.
//
// Each pixel is cut into horizontal slabs at every vertex and every crossing of two edges or of an edge and the pixel's
// sides. Inside a slab no edges cross, so the covered width is linear in y, and its value half-way up gives the area.

function outlines({rects, points, starts}) {
  const all = [];
  for (let i = 0; i < rects.length; i += 4) {
    const [x0, y0, x1, y1] = rects.subarray(i, i + 4);
    all.push([x0, y0, x1, y0, x1, y1, x0, y1]);
  }
  for (let i = 0; i + 1 < starts.length; i++) all.push([...points.subarray(2 * starts[i], 2 * starts[i + 1])]);
  return all;
}

function edgesOf(shapes, operand) {
  return outlines(shapes).flatMap((outline, index) => {
    const edges = [];
    for (let i = 0; i < outline.length; i += 2) {
      const j = (i + 2) % outline.length;
      const [x0, y0, x1, y1] = [outline[i], outline[i + 1], outline[j], outline[j + 1]];
      if (y0 === y1) continue;
      const xAt = (y) => x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);
      const [low, high] = [Math.min(y0, y1), Math.max(y0, y1)];
      edges.push({low, high, xAt, sloped: x0 !== x1, turn: Math.sign(y1 - y0), operand, shape: `${operand} ${index}`});
    }
    return edges;
  });
}

/** The heights between y and y + 1 at which anything happens. */
function cuts(edges, y, width) {
  const heights = new Set([y, y + 1]);
  const sides = Array.from({length: width + 1}, (_, x) => ({low: y, high: y + 1, xAt: () => x}));
  for (const [i, a] of edges.entries()) {
    heights.add(Math.max(a.low, y)).add(Math.min(a.high, y + 1));
    // Two vertical edges never cross.
    if (!a.sloped) continue;
    for (const b of [...edges.filter(({sloped}, j) => j < i || !sloped), ...sides]) {
      const [low, high] = [Math.max(a.low, b.low, y), Math.min(a.high, b.high, y + 1)];
      const [below, above] = [a.xAt(low) - b.xAt(low), a.xAt(high) - b.xAt(high)];
      if (low < high && below * above < 0) heights.add(low + ((high - low) * below) / (below - above));
    }
  }
  return [...heights].sort((a, b) => a - b);
}

/**
 * Each pixel's area where `rule` holds, top row first. The rule is given, for each operand, whether any of its shapes
 * covers the point.
 */
export function referenceOf(operands, rule) {
  const {width, height} = operands[0];
  const edges = operands.flatMap(edgesOf);
  const area = new Float64Array(width * height);
  for (let y = 0; y < height; y++) {
    const inRow = edges.filter(({low, high}) => low < y + 1 && high > y);
    const heights = cuts(inRow, y, width);
    for (let slab = 1; slab < heights.length; slab++) {
      const middle = (heights[slab - 1] + heights[slab]) / 2;
      const crossings = inRow
        .filter(({low, high}) => low < middle && middle < high)
        .map(({xAt, shape, turn, operand}) => ({x: xAt(middle), shape, turn, operand}));
      const winding = new Map();
      const depth = operands.map(() => 0);
      let from = -Infinity;
      for (const {x: to, shape, turn, operand} of [...crossings.sort((a, b) => a.x - b.x), {x: Infinity, operand: 0}]) {
        if (rule(...depth.map((count) => count > 0))) {
          for (let x = Math.max(0, Math.floor(from)); x < Math.min(to, width); x++) {
            const covered = Math.min(to, x + 1) - Math.max(from, x);
            area[(height - 1 - y) * width + x] += covered * (heights[slab] - heights[slab - 1]);
          }
        }
        const before = winding.get(shape) ?? 0;
        winding.set(shape, before + turn);
        depth[operand] += Number(before + turn !== 0) - Number(before !== 0);
        from = to;
      }
    }
  }
  return area;
}

/** Each pixel's area of the union of the shapes. */
export const reference = (shapes) => referenceOf([shapes], (covered) => covered);

/** The greatest difference between two lists of coverage, in grey levels. */
export function worstError(a, b) {
  if (a.length !== b.length) throw new Error(`The lengths differ: ${a.length} and ${b.length}.`);
  let worst = 0;
  for (let i = 0; i < a.length; i++) worst = Math.max(worst, 64 * Math.abs(a[i] - b[i]));
  return worst;
}

/** Each pixel's summed area of the rectangles, however they overlap: width times height inside the pixel. */
export function summedAreas({width, height, rects}) {
  const area = new Float64Array(width * height);
  for (let i = 0; i < rects.length; i += 4) {
    const [x0, y0, x1, y1] = rects.subarray(i, i + 4);
    for (let y = Math.max(0, Math.floor(y0)); y < Math.min(y1, height); y++) {
      const up = Math.min(y1, y + 1) - Math.max(y0, y);
      for (let x = Math.max(0, Math.floor(x0)); x < Math.min(x1, width); x++) {
        area[(height - 1 - y) * width + x] += up * (Math.min(x1, x + 1) - Math.max(x0, x));
      }
    }
  }
  return area;
}

/**
 * The indices at which grey levels are not the coverage, rounded half up and held to 64. Within `slack` grey level of a
 * half, but not exactly on it, either neighbour will do.
 */
export function wrongLevels(levels, coverage, slack = 1e-5) {
  if (levels.length !== coverage.length)
    throw new Error(`The lengths differ: ${levels.length} and ${coverage.length}.`);
  const wrong = [];
  for (const [i, level] of levels.entries()) {
    const error = level - Math.min(64, 64 * coverage[i]);
    if (Math.abs(error) > 0.5 + slack || error === -0.5) wrong.push(i);
  }
  return wrong;
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
