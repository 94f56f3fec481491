import {type CellBuilder, LayoutBuilder} from "../builder.js";
import type {Layout} from "../model.js";
import {between, LAYER, type Random, trapezoid, UNIT} from "./drawing.js";

/** A stamp holds 2×8 square panels: two of each kind. Lengths are in nanometres. */
const PANEL = 25_600;
const MARGIN = 800;
const INNER = PANEL - 2 * MARGIN;

/** Draws one panel. `copy` counts the panels of its kind, from 0 to 7. */
type Panel = (cell: CellBuilder, random: Random, copy: number) => void;

/** A test mask of the cases that rasterizers get wrong. */
export function stressLayout(random: Random): Layout {
  const builder = new LayoutBuilder(UNIT);
  const top = builder.cell("stress");
  const panels = Object.entries<Panel>({star, triangles, slivers, abutments, phases, spokes, wedges, rings});
  for (let copy = 0; copy < 8; copy++) {
    for (const [k, [kind, draw]] of panels.entries()) {
      draw(builder.cell(`${kind}_${copy}`), random, copy);
      const stamp = copy >> 1;
      const [column, row] = [2 * (stamp % 2) + (k % 2), 8 * (stamp >> 1) + 4 * (copy % 2) + (k >> 1)];
      top.place(`${kind}_${copy}`, {x: column * PANEL, y: row * PANEL});
    }
  }
  return builder.finish();
}

/** Points by radius and turns about a centre near the panel's, from a seeded first angle. */
function polar(random: Random): (radius: number, turns: number, aside?: number) => number[] {
  const [x, y, first] = [PANEL / 2 + between(random, 0, 99), PANEL / 2 + between(random, 0, 99), random()];
  return (radius, turns, aside = 0) => {
    const [cos, sin] = [Math.cos(2 * Math.PI * (first + turns)), Math.sin(2 * Math.PI * (first + turns))];
    return [x + Math.round(radius * cos - aside * sin), y + Math.round(radius * sin + aside * cos)];
  };
}

/** A Siemens star: acute triangles that meet in one point. */
function star(cell: CellBuilder, random: Random, copy: number): void {
  const at = polar(random);
  const n = 36 + 12 * copy;
  for (let i = 0; i < n; i++) {
    cell.polygon(LAYER, [...at(0, 0), ...at(INNER / 2, i / n), ...at(INNER / 2, (i + 0.5) / n)]);
  }
}

/** Lines of one width at every second degree. The finest are thinner than a micropixel, which is 12.5 nm. */
function spokes(cell: CellBuilder, random: Random, copy: number): void {
  const at = polar(random);
  const half = [70, 5, 45, 15, 60, 3, 30, 10][copy];
  for (let i = 0; i < 180; i++) {
    const side = (radius: number, aside: number) => at(radius, i / 180, aside);
    const inner = i % 4 === 0 ? 2000 : i % 2 === 0 ? 4000 : 7000;
    cell.polygon(LAYER, [side(inner, -half), side(INNER / 2, -half), side(INNER / 2, half), side(inner, half)].flat());
  }
}

/** A zone plate of abutting quads. */
function rings(cell: CellBuilder, random: Random, copy: number): void {
  const at = polar(random);
  const [zones, n] = [12 + 2 * copy, 32 + 4 * copy];
  for (let zone = 1; zone < zones; zone += 2) {
    const [r0, r1] = [zone, zone + 1].map((k) => (INNER / 2) * Math.sqrt(k / zones));
    for (let i = 0; i < n; i++) {
      const [a, b] = [i / n, ((i + 1) % n) / n];
      cell.polygon(LAYER, [at(r0, a), at(r1, a), at(r1, b), at(r0, b)].flat());
    }
  }
}

/** Triangles that point down, up, left and right, from needles of under 2° to 50°, leaning further row by row. */
function triangles(cell: CellBuilder, random: Random): void {
  const n = 20;
  const step = INNER / n;
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) {
      const [x, y] = [i, j].map((k) => MARGIN + k * step + between(random, 0, 99));
      const [half, apex] = [12 + 23 * i, 100 + 200 * (j >> 2)];
      const [tip, base] = j % 2 ? [1000, 0] : [0, 1000];
      const [along, across] = [
        [tip, base, base],
        [apex, 500 - half, 500 + half],
      ];
      const [xs, ys] = j % 4 < 2 ? [across, along] : [along, across];
      const points = xs.flatMap((dx, k) => [x + dx, y + ys[k]]);
      cell.polygon(LAYER, points);
    }
  }
}

/** Vertical, horizontal and slanted lines from 1 nm to a pixel and a quarter wide, then gaps of the same widths. */
function slivers(cell: CellBuilder, random: Random, copy: number): void {
  const band = INNER / 4;
  for (let i = 0; i < 48; i++) {
    const width = i < 16 ? i + 1 : Math.round(16 + (i - 15) * 3.4);
    const x = MARGIN + i * 487 + between(random, 0, 99);
    const y = MARGIN + between(random, 0, 99);
    cell.rect(LAYER, x, y, x + width, y + band - 500);
    const lean = 40 + 90 * copy;
    trapezoid(cell, y + band, y + 2 * band - 500, x, x + width, x + lean, x + lean + width);
    const [left, level] = [MARGIN + (i >> 3) * 4000 + (x % 100), y + 2 * band + (i % 8) * 700];
    cell.rect(LAYER, left, level, left + 3500, level + width);
    const block = MARGIN + i * 487;
    cell.rect(LAYER, block, MARGIN + 3 * band, block + 487 - width, MARGIN + INNER);
  }
}

/** Solid blocks that are cut into bricks or into a mesh of triangles. No cut should show. */
function abutments(cell: CellBuilder, random: Random): void {
  const [n, step] = [8, 650];
  for (let block = 0; block < 16; block++) {
    const [x, y] = [block % 4, block >> 2].map((k) => MARGIN + k * 6100 + between(random, 0, 99));
    const cut = (k: number) => k * step + (k % n ? between(random, -140, 140) : 0);
    const line = () => Array.from({length: n + 1}, (_, k) => cut(k));
    const bricks = (block + (block >> 2)) % 2 === 0;
    const levels = line();
    const mesh = levels.map((level, j) => line().map((dx) => [x + dx, y + (bricks ? level : cut(j))]));
    for (let j = 0; j < n; j++) {
      for (let i = 0; i < n; i++) {
        const [a, b, c, d] = [mesh[j][i], mesh[j][i + 1], mesh[j + 1][i + 1], mesh[j + 1][i]];
        if (bricks) cell.rect(LAYER, a[0], a[1], b[0], c[1]);
        else for (const half of [[a, b, c].flat(), [a, c, d].flat()]) cell.polygon(LAYER, half);
      }
    }
  }
}

/**
 * One small shape at a pitch of five pixels and 1 nm. The four panels of squares, and the four of triangles, each put
 * a corner on every one of a pixel's 100×100 places.
 */
function phases(cell: CellBuilder, _random: Random, copy: number): void {
  const [x0, y0] = [(copy >> 1) % 2, copy >> 2].map((half) => 300 + 50 * half);
  for (let i = 0; i < 50; i++) {
    for (let j = 0; j < 50; j++) {
      const [x, y] = [x0 + 501 * i, y0 + 501 * j];
      if (copy % 2 === 0) cell.rect(LAYER, x, y, x + 237, y + 263);
      else trapezoid(cell, y, y + 311, x, x, x - 83, x + 171);
    }
  }
}

/** Long edges that are almost horizontal or, in odd copies, almost vertical: slopes from 1 in 24,000 to 1 in 70. */
function wedges(cell: CellBuilder, random: Random, copy: number): void {
  for (let i = 0; i < 30; i++) {
    const v = MARGIN + 800 * i + between(random, 0, 99);
    const [rise, thick] = [Math.ceil(1.2 ** i + 5 * i), between(random, 20, 300)];
    const [u0, u1] = i % 2 ? [MARGIN, MARGIN + INNER] : [MARGIN + INNER, MARGIN];
    const points = [u0, v, u1, v + rise, u1, v + rise + thick];
    if (i % 3) points.push(u0, v + thick);
    cell.polygon(LAYER, copy % 2 ? points.reverse() : points);
  }
}
