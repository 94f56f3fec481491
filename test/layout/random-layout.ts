// Random hierarchies, and their naive flattening. The flattening shares no code with the window query.

import {seededRandom} from "../../src/lib/base/random.js";
import {LayoutBuilder} from "../../src/lib/layout/builder.js";
import {offsetsOf, pairs} from "./contents.js";

/** Sides of a whole disc here. At a radius of 40 pixels the polygon is within 0.005 grey level of it. */
const SIDES = 2048;

function arc(x, y, radius, from, turn) {
  const sides = (SIDES * turn) / (2 * Math.PI);
  const angles = Array.from({length: sides + 1}, (_, i) => from + (turn * i) / sides);
  return angles.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);
}

/** A rectangle a segment, a mitre at each turn, and half discs. The turns are at most right angles. */
function pathOutlines(spine, half, ends) {
  const [start, end] = Array.isArray(ends) ? ends : ends === "square" ? [half, half] : [0, 0];
  const headings = spine.slice(1).map(([x, y], i) => Math.atan2(y - spine[i][1], x - spine[i][0]));
  const at = ([x, y], angle, along, left) => [
    x + along * Math.cos(angle) - left * Math.sin(angle),
    y + along * Math.sin(angle) + left * Math.cos(angle),
  ];
  const outlines = headings.flatMap((angle, i) => {
    const [p, q, from, to] = [spine[i], spine[i + 1], i === 0 ? -start : 0, i === headings.length - 1 ? end : 0];
    const segment = [
      at(p, angle, from, half),
      at(q, angle, to, half),
      at(q, angle, to, -half),
      at(p, angle, from, -half),
    ];
    if (i === 0) return [segment];
    const turn = angle - headings[i - 1];
    const outer = -half * Math.sign(Math.sin(turn));
    const tip = at(p, angle, -half * Math.abs(Math.tan(turn / 2)), outer);
    return [segment, [p, at(p, headings[i - 1], 0, outer), tip, at(p, angle, 0, outer)]];
  });
  if (ends !== "round") return outlines;
  const first = arc(...spine[0], half, headings[0] + Math.PI / 2, Math.PI);
  return [...outlines, first, arc(...spine.at(-1), half, headings.at(-1) - Math.PI / 2, Math.PI)];
}

/**
 * A layout in nanometres, and the outlines of layer 1/0 of its cell TOP. `axisAligned` keeps to mirrors and quarter turns,
 * `curves` adds circles and round ends, and `crowd` is the number of further rectangles and placements in one cell.
 */
export function randomLayout(seed, {axisAligned = false, curves = false, crowd = 0} = {}) {
  const random = seededRandom(seed);
  const whole = (low, high) => low + Math.floor(random() * (high - low + 1));
  const pick = (choices) => choices[whole(0, choices.length - 1)];
  const times = (count, make) => Array.from({length: count}, (_, i) => make(i));
  const vector = (reach) => [whole(-reach, reach), whole(-reach, reach)];
  const builder = new LayoutBuilder(0.001);

  function repetition() {
    const counts = {columns: whole(1, 3), rows: whole(1, 2)};
    return pick([
      undefined,
      undefined,
      {...counts, columnStep: [whole(-900, 900), 0], rowStep: [0, whole(-900, 900)]},
      {...counts, columnStep: vector(900), rowStep: pick([vector(900), [0, 0]])},
      {offsets: Float64Array.from([0, 0, ...vector(1500), ...vector(1500)])},
    ]);
  }
  const repeated = (outlines, copies) =>
    offsetsOf(copies).flatMap(([dx, dy]) => outlines.map((outline) => outline.map(([x, y]) => [x + dx, y + dy])));

  function addRect(cell, [x, y], side, copies) {
    const [right, top] = [x + whole(1, side), y + whole(1, side)];
    cell.rect("1/0", x, y, right, top, copies);
    return repeated([pairs([x, y, right, y, right, top, x, top])], copies);
  }

  function addShape(cell) {
    const [kind, [x, y], copies] = [
      pick(["rect", "polygon", "path", ...(curves ? ["circle"] : [])]),
      vector(800),
      repetition(),
    ];
    if (kind === "rect") return addRect(cell, [x, y], 400, copies);
    if (kind === "circle") {
      const radius = whole(5, 500);
      cell.circle("1/0", x, y, radius, copies);
      return repeated([arc(x, y, radius, 0, 2 * Math.PI)], copies);
    }
    if (kind === "polygon") {
      const points = times(whole(3, 6), () => [x + whole(0, 500), y + whole(0, 500)]);
      cell.polygon("1/0", points.flat(), copies);
      return repeated([points], copies);
    }
    const [square, spine] = [random() < 0.5, [[x, y]]];
    let angle = square ? (whole(0, 3) * Math.PI) / 2 : 7 * random();
    for (let i = whole(1, 3); i > 0; i--) {
      const [[px, py], length] = [spine.at(-1), whole(250, 600)];
      spine.push([px + Math.round(length * Math.cos(angle)), py + Math.round(length * Math.sin(angle))]);
      angle += square ? (whole(-1, 1) * Math.PI) / 2 : 3 * (random() - 0.5);
    }
    const [width, ends] = [whole(1, 150), pick(["flush", "square", vector(60), ...(curves ? ["round"] : [])])];
    cell.path("1/0", spine.flat(), {width, ends, repetition: copies});
    return repeated(pathOutlines(spine, width / 2, ends), copies);
  }

  function addPlacement(cell, {name, outlines}, [x, y], copies) {
    const [mirror, angle] = [
      random() < 0.5,
      axisAligned ? 90 * whole(-4, 4) : pick([0, 90, 45, -45, 720 * random() - 360]),
    ];
    const magnification = axisAligned ? 1 : pick([1, 1, 2, 0.3 + random()]);
    cell.place(name, {x, y, mirror, angle, magnification, repetition: copies});
    const [cos, sin] = [Math.cos, Math.sin].map((f) => magnification * f((angle * Math.PI) / 180));
    const flip = mirror ? -1 : 1;
    const move = ([px, py]) => [x + cos * px - sin * flip * py, y + sin * px + cos * flip * py];
    return repeated(
      outlines.map((outline) => outline.map(move)),
      copies,
    );
  }

  const via = {name: "VIA", outlines: times(2, () => addRect(builder.cell("VIA"), vector(100), 80)).flat()};
  const made = [via];
  for (const name of ["LEAF", "MIDDLE", "TOP"]) {
    const cell = builder.cell(name).rect("2/0", 0, 0, 9000, 9000);
    const children = [made.at(-1), pick(made)];
    const outlines = [
      times(curves ? 1 : 2, () => addShape(cell)),
      children.map((child) =>
        addPlacement(cell, child, vector(1000), curves && name !== "TOP" ? undefined : repetition()),
      ),
    ].flat(2);
    if (crowd && name === "MIDDLE") {
      const scatter = {offsets: Float64Array.from([0, 0, ...times(6 * crowd, () => vector(6000)).flat()])};
      outlines.push(...addRect(cell, [0, 0], 100, scatter));
      outlines.push(...times(crowd, () => addRect(cell, vector(6000), 300)).flat());
      outlines.push(...times(crowd, () => addPlacement(cell, via, vector(6000), repetition())).flat());
    }
    made.push({name, outlines});
  }
  return {layout: builder.finish(), outlines: made.at(-1).outlines};
}
