// Reads the records of an element. Most elements differ from an earlier one only in their points, and are added as that one was.
import type {CellBuilder} from "../../cell-builder.js";
import {Doubles} from "../../doubles.js";
import {checkOutline} from "../../limits.js";
import {type Adder, faulty, type Head, isDrawn} from "./adders.js";
import {Recent} from "./recent.js";
import {type Records, Type, typeName, typeSet} from "./records.js";

export const ELEMENTS: ReadonlySet<number> = new Set([
  ...typeSet("BOUNDARY PATH SREF AREF TEXT TEXTNODE NODE BOX"),
  Type.RAITH_CURVE,
  Type.RAITH_FIXED_BEAM_PATH,
  Type.RAITH_MODULATED_BEAM_PATH,
]);
const WITHOUT_GEOMETRY = new Set([
  ...typeSet(`TEXTTYPE PRESENTATION SPACING STRING UINTEGER USTRING ELFLAGS ELKEY LINKTYPE LINKKEYS NODETYPE PROPATTR
    PROPVALUE PLEX RESERVED`),
  Type.RAITH_BEAM_SETTINGS,
]);
const SHORT_LIST = 256;
/** More bytes before an element's points are not worth remembering. */
const LONGEST_HEAD = 512;

export class ElementReader {
  /** By the bytes from an element's start to its points. */
  private readonly adders: Recent<Adder>;
  private readonly coordinates = new Doubles();
  /** Views of the first so many coordinates, for the short lists that nearly all elements have. */
  private views: Float64Array[] = [];

  constructor(
    private readonly records: Records,
    private readonly readName: () => string,
    private readonly adderOf: (head: Head) => Adder,
  ) {
    this.adders = new Recent(records.view);
  }

  /** Reads the element at the cursor, up to its ENDEL, into a cell. */
  read(cell: CellBuilder): void {
    const {records} = this;
    const {type: kind, start, end} = records;
    const pointsAt = records.find(Type.XY, LONGEST_HEAD);
    const known = pointsAt < 0 ? undefined : this.adders.get(start, pointsAt);
    const add = known && this.readRest(pointsAt) ? known : this.readWhole(kind, start, end);
    const size = this.coordinates.length;
    const points = this.views[size] ?? this.coordinates.view();
    if (size <= SHORT_LIST) this.views[size] = points;
    add(cell, points, start);
  }

  /** From an element's points on. False if anything that follows them adds to its geometry. */
  private readRest(pointsAt: number): boolean {
    const {records} = this;
    records.end = pointsAt;
    records.next();
    this.coordinates.length = 0;
    this.readPoints();
    while (records.next() !== Type.ENDEL) if (!WITHOUT_GEOMETRY.has(records.type)) return false;
    return true;
  }

  /** The element's first record lies from `start` to `end`. */
  private readWhole(kind: number, start: number, end: number): Adder {
    const {records} = this;
    const head = blankHead(kind, start);
    let pointsAt = -1;
    /** Whether all that the head says comes before the points. */
    let isInOrder = true;
    records.end = end;
    this.coordinates.length = 0;
    for (let type = records.next(); type !== Type.ENDEL; type = records.next()) {
      if (type === Type.XY) {
        if (pointsAt < 0) pointsAt = records.start;
        // Long outlines continue over several XY records.
        this.readPoints();
      } else if (this.readField(head)) isInOrder &&= pointsAt < 0;
      else if (!WITHOUT_GEOMETRY.has(type))
        throw records.misplaced(`in the ${typeName(kind)} that starts at byte ${start}`);
    }
    if (pointsAt < 0 && isDrawn(kind)) throw faulty(kind, start, "has no XY record");
    const add = this.adderOf(head);
    return pointsAt >= 0 && isInOrder ? this.adders.set(start, pointsAt, add) : add;
  }

  /** False if the record at the cursor is no field of a head. */
  private readField(head: Head): boolean {
    const {records} = this;
    const {type} = records;
    if (type === Type.LAYER) head.layer = records.layerNumber();
    else if (type === Type.DATATYPE || type === Type.BOXTYPE) head.datatype = records.layerNumber();
    else if (type === Type.WIDTH) head.width = records.integer();
    else if (type === Type.PATHTYPE) head.pathType = records.word();
    else if (type === Type.BGNEXTN) head.startExtension = records.integer();
    else if (type === Type.ENDEXTN) head.endExtension = records.integer();
    else if (type === Type.SNAME) head.name = this.readName();
    else if (type === Type.STRANS) head.flags = records.word();
    else if (type === Type.MAG) head.magnification = records.real();
    else if (type === Type.ANGLE) head.angle = records.real();
    else if (type === Type.COLROW) head.counts = records.view.getUint32(records.data(4));
    else return false;
    return true;
  }

  /** Adds the XY record at the cursor to the coordinates. */
  private readPoints(): void {
    const {records, coordinates} = this;
    const {view, start, end} = records;
    if ((end - start - 4) % 8) throw records.damaged("an XY record holds part of a point");
    let size = coordinates.length;
    checkOutline(size / 2);
    const before = coordinates.values;
    const values = coordinates.reserve((end - start) >> 2);
    if (values !== before) this.views = [];
    for (let at = start + 4; at < end; at += 4) values[size++] = view.getInt32(at);
    coordinates.length = size;
  }
}

function blankHead(kind: number, start: number): Head {
  return {
    kind,
    start,
    layer: -1,
    datatype: -1,
    width: 0,
    pathType: 0,
    startExtension: 0,
    endExtension: 0,
    name: undefined,
    flags: 0,
    magnification: 1,
    angle: 0,
    counts: -1,
  };
}
