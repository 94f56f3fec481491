import {Doubles} from "../doubles.js";
import type {Box} from "../grid.js";
import {copyCount, type Repetition} from "../model.js";
import {pointBounds, unite} from "./boxes.js";
import {curveLoad} from "./curved.js";
import {FEWEST_SIDES} from "./discs.js";
import {LATTICE, type LayerIndex} from "./layer-index.js";
import {Outline} from "./outline.js";
import {curveAt, DISC_SIZE, isCurved, PieceList} from "./pieces.js";
import {distinctCopies, offsetBounds} from "./repetitions.js";
import {keepsAxes, type Linear, ORIENTATIONS, scaleOf, turnBox} from "./transform.js";

/** A node's own pieces, and the box around all that it holds. */
export interface Node {
  readonly box: Box;
  readonly firstPiece: number;
  readonly endPiece: number;
}

/** What a node or a link holds, as in `Nodes`. */
interface Load {
  flatPieces: number;
  flatVertices: number;
  flatCurves: number;
  grain: number;
}

/** A node while its layer is being indexed. */
export interface NewNode extends Node, Load {
  readonly index: number;
  /** Whether it has rectangles of its own, and nothing else. */
  readonly onlyRects: boolean;
  /** Only for nodes that are placed, at some level, at an angle that is no multiple of 90°. */
  readonly outline: Outline | undefined;
}

/** All of a link but its position. */
export interface Link extends Load {
  readonly node: NewNode;
  readonly linear: Linear;
  readonly repetition: Repetition | undefined;
  readonly linearIndex: number;
  readonly repetitionIndex: number;
  /** The node's box under the transform, and the box around the repetition's offsets. */
  readonly box: Box;
  readonly spread: Box;
  /** Whether the node's outline is nested in its parent's, and not copied into it. */
  readonly nests: boolean;
}

/** The box around a node's transformed box. */
export function boxOf({box}: Pick<Node, "box">, linear: Linear): Box {
  return linear.orientation === 0 ? box : turnBox(linear, box);
}

const NO_SPREAD: Box = [0, 0, 0, 0];
const NO_LATTICE = new Float64Array(LATTICE);

/** Collects the nodes of one layer, children first. Each gets its pieces and links between `begin` and `end`. */
export class NodeList {
  readonly pieces = new PieceList();
  private readonly nodes = columns("boxes", "firstPiece", "firstLink", "pieces", "vertices", "curves", "grain");
  private readonly links = columns("boxes", "node", "linear", "x", "y", "repetition");
  private readonly repetitions = columns("lattices", "firstOffset", "offsets");
  private readonly linears = new Doubles();
  /** OASIS lets any number of shapes share one list of offsets. */
  private readonly scatters = new Map<Repetition, number>();
  /** Absorbing saves time at the cost of memory, so it stops after this many rectangles. */
  private roomToAbsorb = 2 ** 21;
  private readonly hullWork = {vertices: 0};
  /** Of the node in hand. */
  private load: Load = {flatPieces: 0, flatVertices: 0, flatCurves: 0, grain: 0};
  private outline: Outline | undefined;

  constructor() {
    for (const starts of [this.nodes.firstPiece, this.nodes.firstLink, this.repetitions.firstOffset]) starts.push(0);
  }

  begin(rotated: boolean): void {
    this.load = {flatPieces: 0, flatVertices: 0, flatCurves: 0, grain: 0};
    this.outline = rotated ? new Outline(this.hullWork) : undefined;
  }

  /** `mayNest` says that this is the only placement of the node, and that its parent has an outline too. */
  linkTo(node: NewNode, linear: Linear, stated: Repetition | undefined, mayNest: boolean): Link {
    const repetition = distinctCopies(stated);
    const copies = copyCount(repetition);
    const {outline, flatPieces, flatVertices} = node;
    const nests = mayNest && !repetition && outline?.isLong() === true;
    let box = boxOf(node, linear);
    if (outline && nests) box = outline.looseBounds(linear, box);
    else if (outline && (outline.isLoose || !keepsAxes(linear))) box = outline.bounds(linear);
    return {
      node,
      linear,
      repetition,
      linearIndex: this.addLinear(linear),
      repetitionIndex: repetition ? this.addRepetition(repetition) : -1,
      box,
      spread: repetition ? offsetBounds(repetition) : NO_SPREAD,
      nests,
      flatPieces: copies * flatPieces,
      flatVertices: copies * (keepsAxes(linear) ? flatVertices : Math.max(flatVertices, 3 * flatPieces)),
      flatCurves: copies * node.flatCurves * Math.sqrt(scaleOf(linear)),
      grain: node.grain,
    };
  }

  addLink(link: Link, x: number, y: number): void {
    const {links, load, outline} = this;
    const {node, box, spread} = link;
    load.flatPieces += link.flatPieces;
    load.flatVertices += link.flatVertices;
    load.flatCurves += link.flatCurves;
    load.grain = Math.max(load.grain, link.grain);
    links.boxes.pushPair(x + spread[0] + box[0], y + spread[1] + box[1]);
    links.boxes.pushPair(x + spread[2] + box[2], y + spread[3] + box[3]);
    links.node.push(node.index);
    links.linear.push(link.linearIndex);
    links.x.push(x);
    links.y.push(y);
    links.repetition.push(link.repetitionIndex);
    if (!outline || !node.outline) return;
    if (link.nests) outline.nest(node.outline, link.linear, x, y);
    else outline.copy(node.outline, link.linear, x, y, link.repetition);
  }

  /**
   * Copies a node that has only rectangles to the pieces of the cell that places it, unless there is no more room for
   * that. Vias and bit cells are most of a chip's placements, and cost more to visit than to draw.
   */
  absorb(node: NewNode, linear: Linear, x: number, y: number): boolean {
    const count = node.endPiece - node.firstPiece;
    if (count > this.roomToAbsorb) return false;
    this.roomToAbsorb -= count;
    this.pieces.addMovedRects(node.firstPiece, node.endPiece, linear, x, y);
    return true;
  }

  /** Makes a node of what was added since `begin`, unless that is nothing. */
  end(): NewNode | undefined {
    const {nodes, links, load, outline} = this;
    const index = nodes.grain.length;
    const firstPiece = nodes.firstPiece.values[index] | 0;
    const firstLink = nodes.firstLink.values[index] | 0;
    const endLink = links.node.length;
    const {count: endPiece, boxes, starts, values} = this.pieces;
    if (endPiece === firstPiece && endLink === firstLink) return undefined;
    const hasOutlines = starts.values[firstPiece] < starts.values[endPiece];
    const onlyRects = endLink === firstLink && !hasOutlines;
    let {flatVertices, flatCurves} = load;
    for (let i = firstPiece; i < endPiece && hasOutlines; i++) {
      const size = starts.values[i + 1] - starts.values[i];
      flatVertices += size === DISC_SIZE ? FEWEST_SIDES / 2 : size / 2;
      if (size === DISC_SIZE) flatCurves += Math.sqrt(values.values[starts.values[i] + 2]) / 2;
      if (!isCurved(size)) continue;
      const {vertices, rootRadii} = curveLoad(curveAt(values.values, starts.values[i], size));
      flatVertices += vertices;
      flatCurves += rootRadii;
    }
    const flatPieces = load.flatPieces + endPiece - firstPiece;
    const grain = Math.max(load.grain, endPiece - firstPiece);
    outline?.finish(this.pieces, firstPiece, endPiece);
    const box = unite(
      pointBounds(boxes.values, 4 * firstPiece, 4 * endPiece),
      pointBounds(links.boxes.values, 4 * firstLink, 4 * endLink),
    );
    nodes.boxes.append(box);
    nodes.firstPiece.push(endPiece);
    nodes.firstLink.push(endLink);
    nodes.pieces.push(flatPieces);
    nodes.vertices.push(flatVertices);
    nodes.curves.push(flatCurves);
    nodes.grain.push(grain);
    return {index, box, firstPiece, endPiece, onlyRects, outline, flatPieces, flatVertices, flatCurves, grain};
  }

  /** The root is the last node: a cell has one whenever anything under it does. */
  finish(): Omit<LayerIndex, "shapeCount"> {
    const {nodes, links, repetitions} = this;
    return {
      root: nodes.grain.length - 1,
      nodes: {
        boxes: nodes.boxes.view(),
        firstPiece: new Uint32Array(nodes.firstPiece.view()),
        firstLink: new Uint32Array(nodes.firstLink.view()),
        flatPieces: nodes.pieces.view(),
        flatVertices: nodes.vertices.view(),
        flatCurves: nodes.curves.view(),
        grain: new Uint32Array(nodes.grain.view()),
      },
      links: {
        boxes: links.boxes.view(),
        node: new Uint32Array(links.node.view()),
        linear: new Uint32Array(links.linear.view()),
        x: links.x.view(),
        y: links.y.view(),
        repetition: new Int32Array(links.repetition.view()),
      },
      pieces: this.pieces.finish(),
      linears: this.linears.view(),
      repetitions: {
        lattices: repetitions.lattices.view(),
        firstOffset: new Uint32Array(repetitions.firstOffset.view()),
        offsets: repetitions.offsets.view(),
      },
    };
  }

  private addLinear({a, b, c, d, orientation}: Linear): number {
    if (orientation >= 0) return orientation;
    this.linears.pushPair(a, b);
    this.linears.pushPair(c, d);
    return ORIENTATIONS.length + this.linears.length / 4 - 1;
  }

  private addRepetition(repetition: Repetition): number {
    const {lattices, firstOffset, offsets} = this.repetitions;
    const known = this.scatters.get(repetition);
    if (known !== undefined) return known;
    const index = firstOffset.length - 1;
    if ("offsets" in repetition) {
      this.scatters.set(repetition, index);
      lattices.append(NO_LATTICE);
      offsets.append(repetition.offsets);
    } else {
      lattices.pushPair(repetition.columns, repetition.rows);
      lattices.pushPair(...repetition.columnStep);
      lattices.pushPair(...repetition.rowStep);
    }
    firstOffset.push(offsets.length);
    return index;
  }
}

function columns<Name extends string>(...names: Name[]): Record<Name, Doubles> {
  return Object.fromEntries(names.map((name) => [name, new Doubles()])) as Record<Name, Doubles>;
}
