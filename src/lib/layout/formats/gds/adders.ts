// What each kind of element adds to its cell.
import type {CellBuilder, PathOptions} from "../../cell-builder.js";
import type {Lattice} from "../../model.js";
import {blankPlacement} from "../../placements.js";
import {type Doubts, invalid, isSaneScale, type LayerChoice} from "../reading.js";
import {fixedBeamPath, raithCurve, unknownForm} from "./raith.js";
import {ABSOLUTE_ANGLE, ABSOLUTE_MAGNIFICATION, MIRROR, Type, typeName} from "./records.js";

/** All that an element says but its points. A layer, a datatype or counts that it does not state are −1. */
export interface Head {
  readonly kind: number;
  /** Where the first element with this head starts in the file. */
  readonly start: number;
  layer: number;
  datatype: number;
  width: number;
  pathType: number;
  startExtension: number;
  endExtension: number;
  name: string | undefined;
  flags: number;
  magnification: number;
  angle: number;
  /** Columns in the high 16 bits, and rows in the low. */
  counts: number;
}

/** Adds an element with a given head and these points. `offset` is where it starts in the file. */
export type Adder = (cell: CellBuilder, points: Float64Array, offset: number) => void;

const ENDS = ["flush", "round", "square"] as const;
const WITH_EXTENSIONS = 4;

const DOUBTS = {
  endType: "A path whose end type is none of 0, 1, 2 and 4 is drawn with flush ends",
  extensions: "Extensions on a path that is not of type 4 are ignored, as GDSII has it. KLayout may apply them",
  negativeWidth:
    "A path of negative width is drawn with the positive width, as GDSII has it. KLayout draws it otherwise",
  extraPoints: "An SREF with several points is placed at the first",
  strayCounts: "An SREF that states columns and rows is placed once",
  noCopies: "An AREF with 0 columns or rows is drawn with 1, as in KLayout. Other tools leave it out",
  modulated: "A Raith modulated-beam path is drawn as a plain path, without the pattern that its beam repeats",
  noWidth: "A Raith line or curve of no width, which the beam writes one spot wide, has no area and is left out",
};

function doubt(doubts: Doubts, kind: keyof typeof DOUBTS, offset: number): void {
  doubts.add(DOUBTS[kind], () => `at byte ${offset}`);
}

export function isDrawn(kind: number): boolean {
  return kind !== Type.TEXT && kind !== Type.NODE && kind !== Type.TEXTNODE;
}

const ignore: Adder = () => {};

export function adderOf(head: Head, doubts: Doubts, {layerNumbers}: LayerChoice): Adder {
  const {kind, start, layer, datatype} = head;
  if (!isDrawn(kind)) return ignore;
  if (kind === Type.SREF || kind === Type.AREF) return placementAdder(head, doubts);
  if (layer < 0 || datatype < 0) throw faulty(kind, start, `has no ${layer < 0 ? "layer" : "datatype"}`);
  const key = `${layer}/${datatype}`;
  const isKept = layerNumbers?.has(layer) ?? true;
  if (kind === Type.PATH || kind === Type.RAITH_MODULATED_BEAM_PATH) return pathAdder(head, key, isKept, doubts);
  if (kind === Type.RAITH_CURVE || kind === Type.RAITH_FIXED_BEAM_PATH) return raithAdder(head, key, doubts);
  return isKept ? (cell, points) => cell.polygon(key, points) : (cell) => cell.listLayer(key);
}

function placementAdder({kind, start, name, flags, magnification, angle, counts}: Head, doubts: Doubts): Adder {
  if (name === undefined) throw faulty(kind, start, "has no SNAME record");
  if (!isSaneScale(magnification)) throw faulty(kind, start, `has the magnification ${magnification}`);
  const isArray = kind === Type.AREF;
  if (isArray && counts < 0) throw faulty(kind, start, "has no COLROW record");
  const needed = isArray ? 3 : 1;
  const [columns, rows] = [counts >>> 16, counts & 0xffff];
  const placement = blankPlacement();
  placement.cell = name;
  placement.mirror = (flags & MIRROR) !== 0;
  placement.magnification = magnification;
  placement.angle = angle;
  placement.absoluteMagnification = (flags & ABSOLUTE_MAGNIFICATION) !== 0;
  placement.absoluteAngle = (flags & ABSOLUTE_ANGLE) !== 0;
  return (cell, points, offset) => {
    if (!isArray && points.length > 2) doubt(doubts, "extraPoints", offset);
    else if (points.length !== 2 * needed) throw faulty(kind, offset, `has ${points.length / 2} points, not ${needed}`);
    if (isArray && columns * rows === 0) doubt(doubts, "noCopies", offset);
    if (!isArray && counts >= 0 && columns * rows > 1) doubt(doubts, "strayCounts", offset);
    if (isArray) placement.repetition = latticeOf(columns || 1, rows || 1, points);
    placement.x = points[0];
    placement.y = points[1];
    placement.offset = offset;
    cell.addPlacement(placement);
  };
}

function pathAdder(
  {kind, width, pathType, startExtension, endExtension}: Head,
  key: string,
  isKept: boolean,
  doubts: Doubts,
): Adder {
  const ends: PathOptions["ends"] = pathType === WITH_EXTENSIONS ? [startExtension, endExtension] : ENDS[pathType];
  const options = {width, ends};
  return (cell, points, offset) => {
    if (!ends) doubt(doubts, "endType", offset);
    if (pathType !== WITH_EXTENSIONS && (startExtension || endExtension)) doubt(doubts, "extensions", offset);
    if (width < 0) doubt(doubts, "negativeWidth", offset);
    if (kind !== Type.PATH) doubt(doubts, "modulated", offset);
    if (isKept) cell.path(key, points, options);
    else cell.listLayer(key);
  };
}

function raithAdder({kind, width, angle}: Head, key: string, doubts: Doubts): Adder {
  return (cell, points, offset) => {
    const outlines = kind === Type.RAITH_CURVE ? raithCurve(points, width, angle) : fixedBeamPath(points, width);
    if (!outlines) throw unknownForm(typeName(kind), offset);
    if (outlines.length === 0) doubt(doubts, "noWidth", offset);
    for (const outline of outlines) cell.outline(key, outline);
  };
}

export function faulty(kind: number, offset: number, fault: string): Error {
  return invalid("GDSII", `byte ${offset}`, `the ${typeName(kind)} there ${fault}`);
}

/** An AREF gives its origin, and the points one step past its last column and past its last row. */
function latticeOf(columns: number, rows: number, [x, y, columnX, columnY, rowX, rowY]: Float64Array): Lattice {
  return {
    columns,
    rows,
    columnStep: [(columnX - x) / columns, (columnY - y) / columns],
    rowStep: [(rowX - x) / rows, (rowY - y) / rows],
  };
}
