import type {CellBuilder, PathOptions} from "../../cell-builder.js";
import {Doubles} from "../../doubles.js";
import {checkOutline} from "../../limits.js";
import type {Lattice} from "../../model.js";
import {blankPlacement} from "../../placements.js";
import {type Doubts, invalid, isSaneScale, layerKeys} from "../reading.js";
import {fixedBeamPath, raithCurve, unknownForm} from "./raith.js";
import {ABSOLUTE_ANGLE, ABSOLUTE_MAGNIFICATION, MIRROR, type Records, Type, typeName, typeSet} from "./records.js";

export const ELEMENTS: ReadonlySet<number> = new Set([
  ...typeSet("BOUNDARY PATH SREF AREF TEXT TEXTNODE NODE BOX"),
  Type.RAITH_CURVE,
  Type.RAITH_FIXED_BEAM_PATH,
  Type.RAITH_MODULATED_BEAM_PATH,
]);
const WITHOUT_GEOMETRY = typeSet(
  "TEXTTYPE PRESENTATION SPACING STRING UINTEGER USTRING ELFLAGS ELKEY LINKTYPE LINKKEYS NODETYPE PROPATTR PROPVALUE PLEX RESERVED",
);
const ENDS = ["flush", "round", "square"] as const;
const WITH_EXTENSIONS = 4;
const SHORT_LIST = 256;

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

/** Makes the function that reads the element at the cursor, up to its ENDEL, into a cell. */
export function elementReader(records: Records, readName: () => string, doubts: Doubts): (cell: CellBuilder) => void {
  const {view} = records;
  const keyOf = layerKeys();
  const coordinates = new Doubles();
  /** Views of the first so many coordinates, for the short lists that nearly all elements have. */
  let views: Float64Array[] = [];
  const placement = blankPlacement();
  const doubt = (kind: keyof typeof DOUBTS, offset: number): void =>
    doubts.add(DOUBTS[kind], () => `at byte ${offset}`);

  return (cell) => {
    const {type: kind, start: offset} = records;
    let layer = -1;
    let datatype = -1;
    let size = -1;
    let width = 0;
    let pathType = 0;
    let startExtension = 0;
    let endExtension = 0;
    let name: string | undefined;
    let flags = 0;
    let magnification = 1;
    let angle = 0;
    let counts = -1;
    for (let type = records.next(); type !== Type.ENDEL; type = records.next()) {
      if (type === Type.XY) {
        // Long outlines continue over several XY records.
        if ((records.end - records.start - 4) % 8) throw records.damaged("an XY record holds part of a point");
        size = Math.max(size, 0);
        checkOutline(size / 2);
        const before = coordinates.values;
        coordinates.length = size;
        const values = coordinates.reserve((records.end - records.start) / 4);
        if (values !== before) views = [];
        for (let at = records.start + 4; at < records.end; at += 4) values[size++] = view.getInt32(at);
      } else if (type === Type.LAYER) layer = records.layerNumber();
      else if (type === Type.DATATYPE || type === Type.BOXTYPE) datatype = records.layerNumber();
      else if (type === Type.WIDTH) width = records.integer();
      else if (type === Type.PATHTYPE) pathType = records.word();
      else if (type === Type.BGNEXTN) startExtension = records.integer();
      else if (type === Type.ENDEXTN) endExtension = records.integer();
      else if (type === Type.SNAME) name = readName();
      else if (type === Type.STRANS) flags = records.word();
      else if (type === Type.MAG) magnification = records.real();
      else if (type === Type.ANGLE) angle = records.real();
      else if (type === Type.COLROW) counts = view.getUint32(records.data(4));
      else if (!WITHOUT_GEOMETRY.has(type) && type !== Type.RAITH_BEAM_SETTINGS)
        throw records.misplaced(`in the ${typeName(kind)} that starts at byte ${offset}`);
    }
    if (kind === Type.TEXT || kind === Type.NODE || kind === Type.TEXTNODE) return;
    if (size < 0) throw faulty(kind, offset, "has no XY record");
    const points = views[size] ?? coordinates.values.subarray(0, size);
    if (size <= SHORT_LIST) views[size] = points;

    if (kind === Type.SREF || kind === Type.AREF) {
      const needed = kind === Type.SREF ? 1 : 3;
      if (name === undefined) throw faulty(kind, offset, "has no SNAME record");
      if (kind === Type.SREF && size > 2) doubt("extraPoints", offset);
      else if (size !== 2 * needed) throw faulty(kind, offset, `has ${size / 2} points, not ${needed}`);
      if (!isSaneScale(magnification)) throw faulty(kind, offset, `has the magnification ${magnification}`);
      if (kind === Type.AREF && counts < 0) throw faulty(kind, offset, "has no COLROW record");
      const columns = counts >>> 16;
      const rows = counts & 0xffff;
      if (kind === Type.AREF && columns * rows === 0) doubt("noCopies", offset);
      if (kind === Type.SREF && counts >= 0 && columns * rows > 1) doubt("strayCounts", offset);
      placement.cell = name;
      placement.x = points[0];
      placement.y = points[1];
      placement.mirror = (flags & MIRROR) !== 0;
      placement.magnification = magnification;
      placement.angle = angle;
      placement.repetition = kind === Type.AREF ? latticeOf(columns || 1, rows || 1, points) : undefined;
      placement.absoluteMagnification = (flags & ABSOLUTE_MAGNIFICATION) !== 0;
      placement.absoluteAngle = (flags & ABSOLUTE_ANGLE) !== 0;
      placement.offset = offset;
      cell.addPlacement(placement);
    } else if (layer < 0 || datatype < 0) {
      throw faulty(kind, offset, `has no ${layer < 0 ? "layer" : "datatype"}`);
    } else if (kind === Type.PATH || kind === Type.RAITH_MODULATED_BEAM_PATH) {
      const ends: PathOptions["ends"] = pathType === WITH_EXTENSIONS ? [startExtension, endExtension] : ENDS[pathType];
      if (!ends) doubt("endType", offset);
      if (pathType !== WITH_EXTENSIONS && (startExtension || endExtension)) doubt("extensions", offset);
      if (width < 0) doubt("negativeWidth", offset);
      if (kind !== Type.PATH) doubt("modulated", offset);
      cell.path(keyOf(layer, datatype), points, {width, ends});
    } else if (kind === Type.RAITH_CURVE || kind === Type.RAITH_FIXED_BEAM_PATH) {
      const outlines = kind === Type.RAITH_CURVE ? raithCurve(points, width, angle) : fixedBeamPath(points, width);
      if (!outlines) throw unknownForm(typeName(kind), offset);
      if (outlines.length === 0) doubt("noWidth", offset);
      for (const outline of outlines) cell.outline(keyOf(layer, datatype), outline);
    } else {
      cell.polygon(keyOf(layer, datatype), points);
    }
  };
}

function faulty(kind: number, offset: number, fault: string): Error {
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
