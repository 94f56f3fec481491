// A DXF file is a list of groups, each a code and a value.
import type {Vector} from "../../model.js";

/** The group codes that are read. Some mean one thing in one entity and another in the next. */
export const Code = {
  TYPE: 0,
  NAME: 2,
  HANDLE: 5,
  LAYER: 8,
  /** The x of an entity's points. Each y has a code 10 higher, and each z 20 higher. */
  POINT: 10,
  SECOND_POINT: 11,
  THIRD_POINT: 12,
  FOURTH_POINT: 13,
  FIT_POINT: 11,
  START_TANGENT: 12,
  END_TANGENT: 13,
  ELEVATION: 38,
  RADIUS: 40,
  AXIS_RATIO: 40,
  KNOT: 40,
  START_WIDTH: 40,
  END_WIDTH: 41,
  WEIGHT: 41,
  START_PARAMETER: 41,
  END_PARAMETER: 42,
  BULGE: 42,
  EDGE_WEIGHT: 42,
  X_SCALE: 41,
  Y_SCALE: 42,
  CONSTANT_WIDTH: 43,
  COLUMN_SPACING: 44,
  ROW_SPACING: 45,
  ROTATION: 50,
  START_ANGLE: 50,
  END_ANGLE: 51,
  INVISIBLE: 60,
  PAPER_SPACE: 67,
  FLAGS: 70,
  SOLID_FILL: 70,
  COLUMNS: 70,
  ROWS: 71,
  DEGREE: 71,
  EDGE_TYPE: 72,
  ANTICLOCKWISE: 73,
  ISLAND_STYLE: 75,
  BOUNDARY_FLAGS: 92,
  EDGE_DEGREE: 94,
  EXTRUSION: 210,
} as const;

export const Y_CODE = 10;
export const Z_CODE = 20;

/** Thrown by what reads an entity, for whoever can say where it stands. */
export class EntityFault extends Error {}

/** A run of groups, such as an entity or one vertex of it. */
export class Groups {
  /** `items` holds a code, its value, the next code, and so on. */
  constructor(private readonly items: readonly unknown[]) {}

  private find(code: number): unknown {
    for (let at = 0; at < this.items.length; at += 2) if (this.items[at] === code) return this.items[at + 1];
    return undefined;
  }

  has(code: number): boolean {
    return this.find(code) !== undefined;
  }

  /** The first value with that code. Without a fallback it must be there. */
  number(code: number, fallback?: number): number {
    const value = this.find(code) ?? fallback;
    if (value === undefined) throw new EntityFault(`lacks its group ${code}`);
    return value as number;
  }

  text(code: number): string | undefined {
    return this.find(code) as string | undefined;
  }

  point(code: number = Code.POINT): Vector {
    return [this.number(code), this.number(code + Y_CODE)];
  }

  numbers(code: number): number[] {
    return this.items.filter((_, i) => i % 2 === 1 && this.items[i - 1] === code) as number[];
  }

  points(code: number): Vector[] {
    return this.runs(code).map((run) => run.point(code));
  }

  /** The groups before the first with that code. */
  before(code: number): Groups {
    const end = this.items.findIndex((item, i) => i % 2 === 0 && item === code);
    return end < 0 ? this : new Groups(this.items.slice(0, end));
  }

  /** The runs that each begin with that code. */
  runs(code: number): Groups[] {
    const starts: number[] = [];
    for (let at = 0; at < this.items.length; at += 2) if (this.items[at] === code) starts.push(at);
    return starts.map((start, i) => new Groups(this.items.slice(start, starts[i + 1])));
  }
}

export interface Entity {
  readonly type: string;
  readonly groups: Groups;
  /** Of a POLYLINE: the VERTEX entities that follow it. */
  readonly vertices: Groups[];
}
