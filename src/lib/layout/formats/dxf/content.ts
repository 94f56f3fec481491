// What the entities of one block, or of the model space, draw.
import {
  type Affine,
  after,
  type Curve,
  chained,
  circularArc,
  direction,
  ellipticArc,
  mapped,
  NODE,
  through,
  transformed,
  UNMOVED,
} from "../../curves/curve.js";
import {joinCurves} from "../../curves/join.js";
import {evenOdd, withHoles} from "../../curves/nest.js";
import {type Leg, strokeOutlines} from "../../curves/stroke.js";
import {LIMITS, layoutTooLarge} from "../../limits.js";
import type {Lattice, Vector} from "../../model.js";
import {quote} from "../../names.js";
import {tidy} from "../../window.js";
import {type Doubts, invalid, isSaneScale} from "../reading.js";
import {Code, type Entity, EntityFault, type Groups, Y_CODE, Z_CODE} from "./groups.js";
import {boundariesOf} from "./hatch.js";
import {curveOfLegs, legsOf, radians, splineOf, sweepBetween, TURN} from "./lines.js";
import {type Drawing, nameKey, unescaped} from "./syntax.js";

/** What lies on one layer, in nanometres. */
export interface Figures {
  /** Closed lines of no width, which may be holes. */
  readonly outlines: Curve[];
  /** Solids, hatches and wide lines, which are filled wherever they lie. */
  readonly fills: Curve[];
}

export interface Insert {
  readonly block: string;
  readonly layer: string;
  readonly affine: Affine;
  readonly lattice?: Lattice;
}

export interface Content {
  readonly layers: Map<string, Figures>;
  readonly inserts: Insert[];
}

export interface Context {
  readonly drawing: Drawing;
  /** Nanometres in the drawing's unit. */
  readonly unit: number;
  /** The widest gap that is bridged, in nanometres. */
  readonly joinWithin: number;
  readonly doubts: Doubts;
  /** The first spelling of each layer's name. */
  readonly layerNames: Map<string, string>;
}

const PolylineFlag = {CLOSED: 1, IN_SPACE: 8, MESH: 16 | 64} as const;
/** A vertex of the frame that shapes a smoothed polyline, and not of the line itself. */
const FRAME_VERTEX = 16;
const CLOSED_SPLINE = 1;
/** How deep a hatch looks for islands, in each of its styles: "normal", "outer" and "ignore". */
const DEEPEST_ISLAND = [Infinity, 1, 0];
const TEXTS = ["TEXT", "MTEXT", "ATTRIB", "ATTDEF"];
/** No mask reaches a kilometre, and products of larger numbers could overflow. */
const FARTHEST = 1e12;

/** `block` is the name of the block that holds the entities, if any does. */
export function contentOf(entities: readonly Entity[], context: Context, block?: string): Content {
  const reader = new ContentReader(context, block);
  for (const entity of entities) reader.read(entity);
  return reader.finish();
}

export function figuresOn(layers: Content["layers"], layer: string): Figures {
  if (!layers.has(layer)) layers.set(layer, {outlines: [], fills: []});
  return layers.get(layer) as Figures;
}

class ContentReader {
  private readonly content: Content = {layers: new Map(), inserts: []};
  private readonly loose = new Map<string, Curve[]>();
  /** Those of the entity in hand. */
  private layer = "0";
  private entity!: Entity;

  constructor(
    private readonly context: Context,
    private readonly block: string | undefined,
  ) {}

  read(entity: Entity): void {
    const {type, groups} = entity;
    const {layerNames} = this.context;
    const name = groups.text(Code.LAYER) || "0";
    if (!layerNames.has(nameKey(name))) layerNames.set(nameKey(name), unescaped(name));
    this.layer = layerNames.get(nameKey(name)) as string;
    this.entity = entity;
    if (type === "VIEWPORT") return;
    try {
      if (groups.number(Code.PAPER_SPACE, 0) && !this.block) this.doubt("An entity in paper space is left out");
      else if (groups.number(Code.INVISIBLE, 0)) this.doubt("An entity that is marked invisible is left out");
      else this.draw(entity);
    } catch (error) {
      if (!(error instanceof EntityFault)) throw error;
      const handle = groups.text(Code.HANDLE);
      throw invalid(
        "DXF",
        `the ${type}${handle ? ` with handle ${quote(handle)}` : ""} ${this.place()}`,
        `it ${error.message}`,
      );
    }
  }

  finish(): Content {
    const {doubts, joinWithin, unit} = this.context;
    for (const [layer, curves] of this.loose) {
      this.layer = layer;
      const {outlines, open, forks} = joinCurves(curves, joinWithin);
      const figures = figuresOn(this.content.layers, layer);
      for (const outline of outlines) figures.outlines.push(outline);
      const place =
        ([x, y]: Vector) =>
        () =>
          this.place([x / unit, y / unit]);
      const gap = `${tidy(joinWithin)} nm`;
      for (const {end} of open)
        doubts.add(`An open outline, with a gap of over ${gap}, has no area and is left out`, place(end));
      for (const fork of forks)
        doubts.add("At a fork of loose lines, every area that they enclose is filled", place(fork));
    }
    return this.content;
  }

  private draw({type, groups, vertices}: Entity): void {
    if (type === "LINE") this.addLoose(through(groups.point(), groups.point(Code.SECOND_POINT)), UNMOVED);
    else if (type === "CIRCLE")
      this.add("outlines", [circularArc(groups.point(), groups.number(Code.RADIUS), 0, TURN)]);
    else if (type === "ARC") this.arc(groups);
    else if (type === "ELLIPSE") this.ellipse(groups);
    else if (type === "SPLINE") this.spline(groups);
    else if (type === "LWPOLYLINE") this.lightPolyline(groups);
    else if (type === "POLYLINE") this.polyline(groups, vertices);
    else if (type === "SOLID" || type === "TRACE") this.solid(groups);
    else if (type === "HATCH") this.hatch(groups);
    else if (type === "INSERT") this.insert(groups);
    else if (TEXTS.includes(type)) this.doubt("Text is left out: explode it into outlines to have it drawn");
    else this.doubt(`An entity of type ${quote(type)} is not drawn`);
  }

  private arc(groups: Groups): void {
    const [start, end] = [Code.START_ANGLE, Code.END_ANGLE].map((code) => radians(groups.number(code)));
    this.addLoose(circularArc(groups.point(), groups.number(Code.RADIUS), start, sweepBetween(start, end)));
  }

  /** Its centre and major axis are in world coordinates. The minor axis is at right angles to that and to the extrusion. */
  private ellipse(groups: Groups): void {
    const [x, y] = groups.point(Code.SECOND_POINT);
    const [minorX, minorY] = cross(extrusionOf(groups), [x, y, groups.number(Code.SECOND_POINT + Z_CODE, 0)]);
    const ratio = groups.number(Code.AXIS_RATIO);
    const start = groups.number(Code.START_PARAMETER, 0);
    const sweep = sweepBetween(start, groups.number(Code.END_PARAMETER, TURN)) || TURN;
    this.addLoose(ellipticArc(groups.point(), [x, y], [ratio * minorX, ratio * minorY], start, sweep), UNMOVED);
  }

  private spline(groups: Groups): void {
    const closed = (groups.number(Code.FLAGS, 0) & CLOSED_SPLINE) !== 0;
    if (!groups.has(Code.POINT)) {
      this.doubt("A spline that has only fit points is drawn as AutoCAD fits it, and other programs differ");
    }
    this.addLoose(splineOf(groups, groups.number(Code.DEGREE, 3), groups.numbers(Code.WEIGHT), closed), UNMOVED);
  }

  private lightPolyline(groups: Groups): void {
    const closed = (groups.number(Code.FLAGS, 0) & PolylineFlag.CLOSED) !== 0;
    const width = Math.abs(groups.number(Code.CONSTANT_WIDTH, 0));
    const legs = legsOf(groups.runs(Code.POINT), closed);
    const constant = legs.every(({startWidth, endWidth}) => startWidth === 0 && endWidth === 0);
    this.addLegs(constant ? legs.map((leg) => ({...leg, startWidth: width, endWidth: width})) : legs, closed);
  }

  private polyline(groups: Groups, vertices: readonly Groups[]): void {
    const flags = groups.number(Code.FLAGS, 0);
    if (flags & PolylineFlag.MESH) {
      this.doubt("A mesh is not drawn");
      return;
    }
    const closed = (flags & PolylineFlag.CLOSED) !== 0;
    const onLine = vertices.filter((vertex) => !(vertex.number(Code.FLAGS, 0) & FRAME_VERTEX));
    const legs = legsOf(onLine, closed, [groups.number(Code.START_WIDTH, 0), groups.number(Code.END_WIDTH, 0)]);
    this.addLegs(legs, closed, flags & PolylineFlag.IN_SPACE ? UNMOVED : this.plane());
  }

  private addLegs(legs: readonly Leg[], closed: boolean, plane = this.plane()): void {
    const isWide = ({startWidth, endWidth}: Leg): boolean => startWidth > 0 || endWidth > 0;
    if (legs.length === 0) this.doubt("A polyline of fewer than two vertices is left out");
    else if (legs.some(isWide)) {
      if (!legs.every(isWide)) this.doubt("Of a polyline that is wide in parts, the rest has no area and is left out");
      this.add("fills", strokeOutlines(legs, closed), plane);
    } else if (closed) this.add("outlines", [curveOfLegs(legs)], plane);
    else this.addLoose(curveOfLegs(legs), plane);
  }

  /** Its corners come in the order of a Z. */
  private solid(groups: Groups): void {
    const fourth = groups.has(Code.FOURTH_POINT) ? Code.FOURTH_POINT : Code.THIRD_POINT;
    const corners = [Code.POINT, Code.SECOND_POINT, fourth, Code.THIRD_POINT].map((code) => groups.point(code));
    this.add("fills", [through(...corners)]);
  }

  private hatch(groups: Groups): void {
    if (!groups.number(Code.SOLID_FILL, 1)) this.doubt("A hatch with a pattern is filled solid");
    const plane = this.plane();
    const loops = boundariesOf(groups).flatMap((edges) => {
      const {outlines, open} = joinCurves(
        edges.map((edge) => this.placed(edge, plane)),
        this.context.joinWithin,
      );
      if (open.length === 0) return outlines;
      this.doubt("A hatch's boundary that has gaps is closed with straight lines");
      return [this.placed(chained(edges), plane)];
    });
    if (loops.length === 0) {
      this.doubt("A hatch without a boundary is left out");
      return;
    }
    const deepest = DEEPEST_ISLAND[groups.number(Code.ISLAND_STYLE, 0)] ?? Infinity;
    const {fills} = figuresOn(this.content.layers, this.layer);
    for (const fill of deepest === Infinity ? evenOdd(loops) : withHoles(loops, deepest)) fills.push(fill);
  }

  /** A block is scaled about its base point, turned and moved. The steps of an array are turned too, but not scaled. */
  private insert(groups: Groups): void {
    const {drawing, unit} = this.context;
    const block = groups.text(Code.NAME);
    if (!block) throw new EntityFault("names no block");
    const [xScale, yScale] = [groups.number(Code.X_SCALE, 1), groups.number(Code.Y_SCALE, 1)];
    if (![xScale, yScale].map(Math.abs).every(isSaneScale))
      throw new EntityFault(`has the scales ${xScale} and ${yScale}`);
    const [baseX, baseY] = drawing.blocks.get(nameKey(block))?.base ?? [0, 0];
    const [cos, sin] = direction(radians(groups.number(Code.ROTATION, 0)));
    const [x, y] = [groups.number(Code.POINT, 0), groups.number(Code.POINT + Y_CODE, 0)];
    const turned = after(this.plane(), {a: cos, b: sin, c: -sin, d: cos, e: x, f: y});
    const whole = after(turned, {a: xScale, b: 0, c: 0, d: yScale, e: -baseX * xScale, f: -baseY * yScale});
    const [columns, rows] = [Code.COLUMNS, Code.ROWS].map((code) => Math.max(1, groups.number(code, 1)));
    if (Math.max(columns, rows) > LIMITS.arraySide)
      throw layoutTooLarge(LIMITS.arraySide, "copies in one direction of an array");
    const step = (dx: number, dy: number): Vector => mapped({...turned, e: 0, f: 0}, dx * unit, dy * unit);
    const columnStep = step(groups.number(Code.COLUMN_SPACING, 0), 0);
    const rowStep = step(0, groups.number(Code.ROW_SPACING, 0));
    this.content.inserts.push({
      block,
      layer: this.layer,
      affine: {...whole, e: whole.e * unit, f: whole.f * unit},
      lattice: columns * rows > 1 ? {columns, rows, columnStep, rowStep} : undefined,
    });
  }

  /**
   * From the plane that the entity is drawn in to the drawing as seen from above, by DXF's "arbitrary axis algorithm".
   * For the extrusion (0, 0, −1) it mirrors x.
   */
  private plane(): Affine {
    const {groups} = this.entity;
    if (!groups.has(Code.EXTRUSION + Z_CODE)) return UNMOVED;
    const normal = extrusionOf(groups);
    const isUpright = Math.abs(normal[0]) < 1 / 64 && Math.abs(normal[1]) < 1 / 64;
    const xAxis = normalized(cross(isUpright ? [0, 1, 0] : [0, 0, 1], normal));
    const yAxis = cross(normal, xAxis);
    if (Math.hypot(normal[0], normal[1]) > 1e-6) this.doubt("An entity in a tilted plane is drawn as seen from above");
    const height = groups.number(Code.ELEVATION, groups.number(Code.POINT + Z_CODE, 0));
    return {a: xAxis[0], b: xAxis[1], c: yAxis[0], d: yAxis[1], e: height * normal[0], f: height * normal[1]};
  }

  private placed(curve: Curve, plane: Affine): Curve {
    const {unit} = this.context;
    const placed = transformed(curve, after({...UNMOVED, a: unit, d: unit}, plane));
    if (!placed.every((value) => Math.abs(value) < FARTHEST))
      throw new EntityFault("reaches over a kilometre from the origin");
    return placed;
  }

  private add(kind: keyof Figures, curves: readonly Curve[], plane = this.plane()): void {
    const list = figuresOn(this.content.layers, this.layer)[kind];
    for (const curve of curves) {
      if (curve.length > 2 * NODE) list.push(this.placed(curve, plane));
      else this.doubt("A closed polyline that encloses nothing is left out");
    }
  }

  private addLoose(curve: Curve, plane = this.plane()): void {
    if (!this.loose.has(this.layer)) this.loose.set(this.layer, []);
    this.loose.get(this.layer)?.push(this.placed(curve, plane));
  }

  private doubt(doubt: string): void {
    this.context.doubts.add(doubt, () => this.place());
  }

  /** Coordinates are in the drawing's unit, as its author sees them. */
  private place(point = pointOf(this.entity)): string {
    const at = point ? `at (${point.map((value) => Number(value.toPrecision(9))).join(", ")}) ` : "";
    return `${at}on layer ${quote(this.layer)}${this.block ? ` in block ${quote(this.block)}` : ""}`;
  }
}

/** The first point of what an entity draws, if it has any. */
function pointOf({type, groups, vertices}: Entity): Vector | undefined {
  const part = type === "HATCH" ? groups.runs(Code.BOUNDARY_FLAGS)[0] : (vertices[0] ?? groups);
  const code = [Code.POINT, Code.FIT_POINT].find((x) => part?.has(x) && part.has(x + Y_CODE));
  return code && part.point(code);
}

type Vector3 = readonly [x: number, y: number, z: number];

function cross([ax, ay, az]: Vector3, [bx, by, bz]: Vector3): Vector3 {
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
}

/** A vector of no length stands for the z axis, as it does in AutoCAD. */
function normalized([x, y, z]: Vector3): Vector3 {
  const length = Math.hypot(x, y, z);
  return length > 0 ? [x / length, y / length, z / length] : [0, 0, 1];
}

function extrusionOf(groups: Groups): Vector3 {
  const part = (offset: number, usual: number): number => groups.number(Code.EXTRUSION + offset, usual);
  return normalized([part(0, 0), part(Y_CODE, 0), part(Z_CODE, 1)]);
}
