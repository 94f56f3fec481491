// Exact coverage where a pixel holds a great many copies of the same thing, without visiting each.
//
// Areas add up over regions that do not overlap, and over shapes that do not. So a region is cut, and the hierarchy in it
// opened, until one of these applies:
//
//   - It holds few shapes. They are merged and added.
//   - It repeats. One period is measured: see periods.ts.
//   - Nothing overlaps a cell. Each copy that lies within one pixel adds the cell's area, which is measured once.
import type {Box, Grid} from "../../../layout/grid.js";
import {intersect, unite} from "../../../layout/query/boxes.js";
import {Pen} from "../../../layout/query/draw.js";
import {type LayerIndex, NONE} from "../../../layout/query/layer-index.js";
import type {Frame} from "../../../layout/query/walk.js";
import {Budget, checkRoom, STEPS_TO_MERGE} from "./budget.js";
import {copiesAreApart, loneParts, relationTo} from "./contact.js";
import {mergeParts} from "./merge.js";
import {copiesOf, type Motif, openPart, type Part, partOf, partsWithin, weightOf, wholeLayer} from "./parts.js";
import {addPeriods, periodicSpan, slice} from "./periods.js";
import {AreaTable, type Axis} from "./table.js";

/** A region with up to this many pieces is merged as it is. */
const LIGHT_REGION = 512;
/** A small motif with up to this many pieces is merged once, and its trapezoids kept. */
const LIGHT_MOTIF = 1024;
/** A motif with up to this many pieces is not opened to look for periods or lone cells. */
const PLAIN_MOTIF = 32;
/** A motif with up to this many parts that do not overlap has those kept. */
const FEW_MEMBERS = 32;
/** Up to this many parts are compared with one another. A region with more is cut first. */
const FEW_PARTS = 2048;
/** Past this depth of calls, cells are opened in a loop and no longer measured by themselves. */
const DEEPEST = 200;

/** The coverage of the union of some layers, in rows from the top. It may throw GaveUp. */
export function measureUnion(layers: readonly LayerIndex[], grid: Grid, frame: Frame): Float64Array {
  const {left, bottom, width, height} = grid;
  const {pixel} = frame;
  const lines = (first: number, count: number) => Float64Array.from({length: count + 1}, (_, i) => (first + i) * pixel);
  const [xs, ys] = [lines(left, width), lines(bottom, height)];
  const table = new AreaTable([xs, ys]);
  const parts = layers.flatMap((index) => wholeLayer({index, pen: new Pen(index)}, frame));
  new Measurement(pixel).add(parts, [xs[0], ys[0], xs[width], ys[height]], table, 0);
  const coverage = new Float64Array(width * height);
  for (let row = 0; row < height; row++) {
    const first = (height - 1 - row) * width;
    for (let i = 0; i < width; i++) coverage[first + i] = table.areas[row * width + i] / (pixel * pixel);
  }
  return coverage;
}

/** What has been found out about a motif. */
interface Known {
  area?: number;
  /** Six numbers for each, as a TrapezoidSink takes them. */
  trapezoids?: number[];
  /** What it holds, if that is a few parts of which none overlap. Otherwise empty. */
  members?: Member[];
}

/** Where areas are added, and how deep the calls are. */
interface Place {
  readonly region: Box;
  readonly table: AreaTable;
  readonly depth: number;
}

/** A part that nothing overlaps. */
interface Member {
  readonly part: Part;
  readonly known: Known;
}

class Measurement {
  private readonly known = new Map<LayerIndex, Map<string, Known>>();
  private readonly budget = new Budget();

  constructor(private readonly pixel: number) {}

  /** Adds to a table the area of the parts' union within a region. */
  add(candidates: readonly Part[], bounds: Box, table: AreaTable, depth: number): void {
    let parts = candidates;
    let region = bounds;
    // Each round adds what it can, and opens some of the rest.
    for (;;) {
      this.budget.spend(2 * parts.length);
      parts = hasArea(region) ? partsWithin(parts, region) : [];
      if (parts.length === 0) return;
      region = intersect(region, parts.map((part) => part.box).reduce(unite));
      if (!hasArea(region)) return;
      parts = this.addIfFilled(parts, region, table);
      if (weightOf(parts) > LIGHT_REGION && this.addIfPeriodic(parts, region, table, depth)) return;
      const few = parts.length <= FEW_PARTS;
      if (few && depth < DEEPEST) parts = this.addLoneParts(parts, region, table, depth);
      if (weightOf(parts) <= LIGHT_REGION) break;
      let opened = few ? open(parts, region, mayHideArrays) : undefined;
      if (!opened && this.addInHalves(parts, region, table, depth)) return;
      // Opening a long lattice loses its period, so that comes last.
      opened ??= open(parts, region, (part) => part.motif.weight > PLAIN_MOTIF);
      if (!opened) break;
      parts = opened;
    }
    if (parts.length > 0) this.addMerged(parts, region, table);
  }

  /** Returns the parts that still matter: none if one fills the region, and otherwise those that do not miss it. */
  private addIfFilled(parts: readonly Part[], region: Box, table: AreaTable): Part[] {
    const relations = parts.map((part) => (isLarge(part, region) ? relationTo(part, region) : "unknown"));
    if (!relations.includes("fills")) return parts.filter((_, i) => relations[i] !== "misses");
    const [x0, y0, x1, y1] = region;
    this.budget.spare(weightOf(parts));
    table.addTrapezoid(region, y0, y1, x0, x1, x0, x1);
    return [];
  }

  private addMerged(parts: readonly Part[], region: Box, table: AreaTable): void {
    checkRoom(weightOf(parts));
    this.budget.spend(STEPS_TO_MERGE * weightOf(parts));
    mergeParts(parts, region, this.pixel, (y0, y1, left0, right0, left1, right1) =>
      table.addTrapezoid(region, y0, y1, left0, right0, left1, right1),
    );
  }

  private addIfPeriodic(parts: readonly Part[], region: Box, table: AreaTable, depth: number): boolean {
    const span = periodicSpan(parts, region);
    if (!span) return false;
    const {axis, start, end} = span;
    addPeriods(table, region, span, (period, folded) => {
      this.budget.spare(
        weightOf(partsWithin(parts, slice(region, axis, start, end))) - weightOf(partsWithin(parts, period)),
      );
      this.add(parts, period, folded, depth + 1);
    });
    this.add(parts, slice(region, axis, region[axis], start), table, depth + 1);
    this.add(parts, slice(region, axis, end, region[axis + 2]), table, depth + 1);
    return true;
  }

  /** False if most of the weight would lie in both halves, whichever way the region is cut. */
  private addInHalves(parts: readonly Part[], region: Box, table: AreaTable, depth: number): boolean {
    const axes: Axis[] = region[2] - region[0] > region[3] - region[1] ? [0, 1] : [1, 0];
    for (const axis of axes) {
      const [start, end] = [region[axis], region[axis + 2]];
      const middle = (start + end) / 2;
      const halves = [slice(region, axis, start, middle), slice(region, axis, middle, end)];
      const shares = halves.map((half) => partsWithin(parts, half));
      if (!(start < middle && middle < end && weightOf(shares[0]) + weightOf(shares[1]) <= 1.5 * weightOf(parts)))
        continue;
      for (const [i, half] of halves.entries()) this.add(shares[i], half, table, depth + 1);
      return true;
    }
    return false;
  }

  /** Adds the cells and arrays that nothing overlaps, and returns the other parts. */
  private addLoneParts(parts: readonly Part[], region: Box, table: AreaTable, depth: number): readonly Part[] {
    if (parts.every(({motif}) => motif.piece !== NONE)) return parts;
    const lone = loneParts(parts);
    return parts.filter((part) => {
      const isAdded = part.motif.piece === NONE && lone.has(part) && copiesAreApart(part);
      if (!isAdded) return true;
      this.addCopies(this.memberOf(part), 0, 0, {region, table, depth});
      return false;
    });
  }

  /** Adds a part, moved by (dx, dy). */
  private addCopies(member: Member, dx: number, dy: number, place: Place): void {
    const {x, y, lattice} = member.part;
    this.addBlock(member, x + dx, y + dy, lattice.columns, lattice.rows, place);
  }

  /** Halves a lattice until a block of it lies within one cell of the table, or is one copy that lies across a line. */
  private addBlock(member: Member, x: number, y: number, columns: number, rows: number, place: Place): void {
    const {region, table} = place;
    const {part, known} = member;
    const {box} = part.motif;
    const {columnStep: u, rowStep: v} = part.lattice;
    this.budget.spend(1 / 4);
    const x0 = x + box[0] + (columns - 1) * Math.min(u[0], 0) + (rows - 1) * Math.min(v[0], 0);
    const y0 = y + box[1] + (columns - 1) * Math.min(u[1], 0) + (rows - 1) * Math.min(v[1], 0);
    const x1 = x + box[2] + (columns - 1) * Math.max(u[0], 0) + (rows - 1) * Math.max(v[0], 0);
    const y1 = y + box[3] + (columns - 1) * Math.max(u[1], 0) + (rows - 1) * Math.max(v[1], 0);
    if (x0 >= region[2] || y0 >= region[3] || x1 <= region[0] || y1 <= region[1]) return;
    const inside = x0 >= region[0] && y0 >= region[1] && x1 <= region[2] && y1 <= region[3];
    const cell = inside ? table.cellHolding(x0, y0, x1, y1) : -1;
    if (cell >= 0) {
      known.area ??= this.areaOf(member, place.depth);
      table.areas[cell] += columns * rows * known.area;
    } else if (columns * rows === 1) this.addCopy(member, x, y, place);
    else if ((columns - 1) * (Math.abs(u[0]) + Math.abs(u[1])) > (rows - 1) * (Math.abs(v[0]) + Math.abs(v[1]))) {
      const half = Math.floor(columns / 2);
      this.addBlock(member, x, y, half, rows, place);
      this.addBlock(member, x + half * u[0], y + half * u[1], columns - half, rows, place);
    } else {
      const half = Math.floor(rows / 2);
      this.addBlock(member, x, y, columns, half, place);
      this.addBlock(member, x + half * v[0], y + half * v[1], columns, rows - half, place);
    }
  }

  private addCopy({part: {motif}, known}: Member, x: number, y: number, {region, table, depth}: Place): void {
    const {box} = motif;
    // A large motif is better searched for periods, and merging it whole would round it too coarsely.
    const isSmall = Math.max(box[2] - box[0], box[3] - box[1]) <= 16 * this.pixel;
    if (isSmall && motif.weight > 4 && depth < DEEPEST) {
      known.members ??= this.membersOf(motif);
      const inner = {region, table, depth: depth + 1};
      for (const member of known.members) this.addCopies(member, x, y, inner);
      if (known.members.length > 0) return;
    }
    if (motif.piece === NONE && !(isSmall && motif.weight <= LIGHT_MOTIF)) {
      const contents: Part[] = [];
      openPart(partOf(motif, x, y), region, contents);
      this.add(contents, region, table, depth + 1);
      return;
    }
    known.trapezoids ??= this.trapezoidsOf(motif);
    const list = known.trapezoids;
    this.budget.spend(list.length / 24);
    for (let i = 0; i < list.length; i += 6) {
      table.addTrapezoid(
        region,
        y + list[i],
        y + list[i + 1],
        x + list[i + 2],
        x + list[i + 3],
        x + list[i + 4],
        x + list[i + 5],
      );
    }
  }

  private membersOf(motif: Motif): Member[] {
    const parts: Part[] = [];
    openPart(partOf(motif, 0, 0), motif.box, parts);
    this.budget.spend(parts.length);
    // Folding a lattice into one period costs more to begin with than visiting its copies, and less for many.
    const areFew = parts.length <= FEW_MEMBERS && parts.every((part) => copiesOf(part) <= 16_384);
    if (!(areFew && loneParts(parts).size === parts.length && parts.every(copiesAreApart))) return [];
    return parts.map((part) => this.memberOf(part));
  }

  private trapezoidsOf(motif: Motif): number[] {
    const list: number[] = [];
    this.budget.spend(STEPS_TO_MERGE * motif.weight);
    mergeParts([partOf(motif, 0, 0)], motif.box, this.pixel, (...trapezoid) => list.push(...trapezoid));
    return list;
  }

  private areaOf(member: Member, depth: number): number {
    const region = member.part.motif.box;
    const table = new AreaTable([Float64Array.of(region[0], region[2]), Float64Array.of(region[1], region[3])]);
    this.addCopy(member, 0, 0, {region, table, depth});
    return table.areas[0];
  }

  /** Every copy is counted as spared but the first of its motif. */
  private memberOf(part: Part): Member {
    const {layer, node, piece, linear, weight} = part.motif;
    const {a, b, c, d, orientation} = linear;
    const key = `${node} ${piece} ${orientation >= 0 ? orientation : [a, b, c, d]}`;
    const ofLayer = this.known.get(layer.index) ?? new Map<string, Known>();
    this.budget.spare(ofLayer.has(key) ? part.weight : part.weight - weight);
    const known = ofLayer.get(key) ?? {area: undefined, trapezoids: undefined, members: undefined};
    this.known.set(layer.index, ofLayer.set(key, known));
    return {part, known};
  }
}

function hasArea([x0, y0, x1, y1]: Box): boolean {
  return x0 < x1 && y0 < y1;
}

/** Whether a part is a few instances that may hold arrays or lone cells, or long wires that repeat with any array. */
function mayHideArrays(part: Part, region: Box): boolean {
  return copiesOf(part) <= 4 && (part.motif.weight > PLAIN_MOTIF || isLarge(part, region));
}

/** Whether a part's motif spans much of a region. */
function isLarge({motif: {box}}: Part, region: Box): boolean {
  return 8 * (box[2] - box[0]) > region[2] - region[0] || 8 * (box[3] - box[1]) > region[3] - region[1];
}

/**
 * Opens the chosen parts, unless there are none. In a chain of nested cells one level adds little, so it goes on down
 * until it has made as many parts as there were.
 */
function open(parts: readonly Part[], region: Box, isChosen: (part: Part, region: Box) => boolean): Part[] | undefined {
  const queue = [...parts];
  const kept: Part[] = [];
  let opened = false;
  for (let i = 0; i < queue.length; i++) {
    const part = queue[i];
    checkRoom(queue.length);
    if (part.motif.piece === NONE && i < 2 * parts.length && isChosen(part, region)) {
      openPart(part, region, queue);
      opened = true;
    } else kept.push(part);
  }
  return opened ? kept : undefined;
}
