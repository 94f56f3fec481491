import type {CellBuilder, PathOptions} from "../../cell-builder.js";
import {Doubles} from "../../doubles.js";
import {checkOutline} from "../../limits.js";
import type {Lattice} from "../../model.js";
import {isSaneScale, layerKeys} from "../reading.js";
import {ABSOLUTE_ANGLE, ABSOLUTE_MAGNIFICATION, MIRROR, type Records, Type, typeName, typeSet} from "./records.js";

export const ELEMENTS = typeSet("BOUNDARY PATH SREF AREF TEXT TEXTNODE NODE BOX");
const WITHOUT_GEOMETRY = typeSet(
  "TEXTTYPE PRESENTATION SPACING STRING UINTEGER USTRING ELFLAGS ELKEY LINKTYPE LINKKEYS NODETYPE PROPATTR PROPVALUE PLEX RESERVED",
);
const ENDS = ["flush", "round", "square"] as const;
const SHORT_LIST = 256;

/** Makes the function that reads the element at the cursor, up to its ENDEL, into a cell. */
export function elementReader(records: Records, readName: () => string): (cell: CellBuilder) => void {
  const {view} = records;
  const keyOf = layerKeys();
  const coordinates = new Doubles();
  /** Views of the first so many coordinates, for the short lists that nearly all elements have. */
  let views: Float64Array[] = [];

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
      } else if (type === Type.LAYER) layer = records.word();
      else if (type === Type.DATATYPE || type === Type.BOXTYPE) datatype = records.word();
      else if (type === Type.WIDTH) width = records.integer();
      else if (type === Type.PATHTYPE) pathType = records.word();
      else if (type === Type.BGNEXTN) startExtension = records.integer();
      else if (type === Type.ENDEXTN) endExtension = records.integer();
      else if (type === Type.SNAME) name = readName();
      else if (type === Type.STRANS) flags = records.word();
      else if (type === Type.MAG) magnification = records.real();
      else if (type === Type.ANGLE) angle = records.real();
      else if (type === Type.COLROW) counts = view.getUint32(records.data(4));
      else if (!WITHOUT_GEOMETRY.has(type))
        throw records.misplaced(`in the ${typeName(kind)} that starts at byte ${offset}`);
    }
    if (kind === Type.TEXT || kind === Type.NODE || kind === Type.TEXTNODE) return;
    if (size < 0) throw faulty(records, kind, offset, "has no XY record");
    const points = views[size] ?? coordinates.values.subarray(0, size);
    if (size <= SHORT_LIST) views[size] = points;

    if (kind === Type.SREF || kind === Type.AREF) {
      const needed = kind === Type.SREF ? 1 : 3;
      if (name === undefined) throw faulty(records, kind, offset, "has no SNAME record");
      if (size !== 2 * needed) throw faulty(records, kind, offset, `has ${size / 2} points, not ${needed}`);
      if (!isSaneScale(magnification)) throw faulty(records, kind, offset, `has the magnification ${magnification}`);
      if (kind === Type.AREF && !(counts > 0xffff && counts & 0xffff))
        throw faulty(records, kind, offset, "has no columns or no rows");
      cell.addPlacement({
        cell: name,
        x: points[0],
        y: points[1],
        mirror: (flags & MIRROR) !== 0,
        magnification,
        angle,
        repetition: kind === Type.AREF ? latticeOf(counts >>> 16, counts & 0xffff, points) : undefined,
        absoluteMagnification: (flags & ABSOLUTE_MAGNIFICATION) !== 0,
        absoluteAngle: (flags & ABSOLUTE_ANGLE) !== 0,
        offset,
      });
    } else if (layer < 0 || datatype < 0) {
      throw faulty(records, kind, offset, `has no ${layer < 0 ? "layer" : "datatype"}`);
    } else if (kind === Type.PATH) {
      const ends: PathOptions["ends"] = pathType === 4 ? [startExtension, endExtension] : ENDS[pathType];
      if (!ends) throw faulty(records, kind, offset, `has the unknown end type ${pathType}`);
      cell.path(keyOf(layer, datatype), points, {width, ends});
    } else {
      cell.polygon(keyOf(layer, datatype), points);
    }
  };
}

function faulty(records: Records, kind: number, offset: number, fault: string): Error {
  return records.damaged(`the ${typeName(kind)} there ${fault}`, offset);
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
