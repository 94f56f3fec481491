// A chip places a few kinds of cell, such as vias, hundreds of thousands of times. Keeping the kinds apart from the
// positions spares an object for each placement, and lets questions about the hierarchy look at the kinds alone.
import {Doubles} from "./doubles.js";
import type {Cell, Placement} from "./model.js";

/** The placements of one cell, in the file's order. */
export interface PlacementTable {
  /** Placements of one kind differ only in their position. Each kind is given by the first of them. */
  readonly kinds: readonly Placement[];
  /** A record of PLACEMENT numbers for each placement. */
  readonly records: Float64Array;
}

/** The fields of a record: the index of its kind, its position, and its offset in the file or −1. */
export const KIND = 0;
export const X = 1;
export const Y = 2;
const OFFSET = 3;
export const PLACEMENT = 4;

/** A cell in a chip comes in at most eight orientations. Looking further back would only slow odd angles down. */
const KINDS_COMPARED = 8;

function isSameKind(a: Placement, b: Placement): boolean {
  return (
    a.angle === b.angle &&
    a.mirror === b.mirror &&
    a.magnification === b.magnification &&
    a.repetition === b.repetition &&
    a.absoluteMagnification === b.absoluteMagnification &&
    a.absoluteAngle === b.absoluteAngle
  );
}

type Writable = {-readonly [Field in keyof Placement]: Placement[Field]};

/** All placements that come from here have one hidden class, which keeps the code that compares them fast. */
function copyOf(placement: Placement): Writable {
  const {cell, x, y, mirror, magnification, angle, repetition, absoluteMagnification, absoluteAngle, offset} =
    placement;
  return {cell, x, y, mirror, magnification, angle, repetition, absoluteMagnification, absoluteAngle, offset};
}

/** Its numbers are not whole, so that V8 holds them as floats from the start. */
const BLANK: Placement = {
  cell: "",
  x: NaN,
  y: NaN,
  mirror: false,
  magnification: NaN,
  angle: NaN,
  repetition: undefined,
  absoluteMagnification: false,
  absoluteAngle: false,
  offset: 0,
};

/** For a reader to fill in again and again, which spares an object for each of a chip's placements. */
export function blankPlacement(): Writable {
  return copyOf(BLANK);
}

/** Collects a PlacementTable. It keeps no placement that it is given, only copies. */
export class PlacementList {
  private kinds: Placement[] = [];
  private latestKind = 0;
  private readonly records = new Doubles();
  private readonly kindsOfCell = new Map<string, number[]>();

  add(placement: Placement): void {
    const kind = this.kindOf(placement);
    this.latestKind = kind;
    const at = this.records.length;
    const records = this.records.reserve(PLACEMENT);
    records[at + KIND] = kind;
    records[at + X] = placement.x;
    records[at + Y] = placement.y;
    records[at + OFFSET] = placement.offset ?? -1;
    this.records.length += PLACEMENT;
  }

  /** Renames the cells that are placed, where `names` has them. */
  rename(names: ReadonlyMap<string, string>): void {
    this.kinds = this.kinds.map((kind) => ({...kind, cell: names.get(kind.cell) ?? kind.cell}));
    this.kindsOfCell.clear();
  }

  finish(): PlacementTable {
    return {kinds: this.kinds, records: this.records.view()};
  }

  private kindOf(placement: Placement): number {
    const latest = this.kinds[this.latestKind];
    if (latest?.cell === placement.cell && isSameKind(latest, placement)) return this.latestKind;
    const known = this.kindsOfCell.get(placement.cell);
    if (!known) this.kindsOfCell.set(placement.cell, [this.kinds.length]);
    else {
      for (let i = known.length - 1; i >= Math.max(0, known.length - KINDS_COMPARED); i--) {
        if (isSameKind(this.kinds[known[i]], placement)) return known[i];
      }
      known.push(this.kinds.length);
    }
    return this.kinds.push(copyOf(placement)) - 1;
  }
}

const NO_PLACEMENTS: PlacementTable = new PlacementList().finish();
const tables = new WeakMap<Cell, PlacementTable>();
const lists = new WeakMap<Cell, readonly Placement[]>();

/** Makes `cell.placements` when it is first read, which nothing on the way to a pixel does. */
const LISTED_ON_DEMAND = {
  enumerable: true,
  get(this: Cell): readonly Placement[] {
    if (!lists.has(this)) lists.set(this, listOf(placementTable(this)));
    return lists.get(this) as Placement[];
  },
};

function listOf({kinds, records}: PlacementTable): Placement[] {
  return Array.from({length: records.length / PLACEMENT}, (_, i) => {
    const at = i * PLACEMENT;
    const offset = records[at + OFFSET] < 0 ? undefined : records[at + OFFSET];
    return {...kinds[records[at + KIND]], x: records[at + X], y: records[at + Y], offset};
  });
}

export function cellOf(name: string, layers: Cell["layers"], table: PlacementTable | undefined): Cell {
  if (!table) return {name, layers, placements: []};
  const cell = Object.defineProperty({name, layers}, "placements", LISTED_ON_DEMAND) as Cell;
  tables.set(cell, table);
  return cell;
}

/** A cell that was cloned or written by hand has only its list, from which the table is then made. */
export function placementTable(cell: Cell): PlacementTable {
  const known = tables.get(cell);
  if (known) return known;
  if (cell.placements.length === 0) return NO_PLACEMENTS;
  const list = new PlacementList();
  for (const placement of cell.placements) list.add(placement);
  const table = list.finish();
  tables.set(cell, table);
  return table;
}

export function placementCount(cell: Cell): number {
  return placementTable(cell).records.length / PLACEMENT;
}
