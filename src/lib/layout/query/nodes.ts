import type Flatbush from "flatbush";
import {Doubles} from "../doubles.js";
import type {Box} from "../grid.js";
import {copyCount, type Repetition} from "../model.js";
import {pointBounds, unite} from "./boxes.js";
import {type Hull, HullBuilder, hullBounds} from "./hull.js";
import {DISC_SIZE, PieceList} from "./pieces.js";
import {distinctCopies, offsetBounds} from "./repetitions.js";
import {keepsAxes, type Linear, scaleOf, turnBox} from "./transform.js";

/** How much a node holds once it is flattened. */
export interface Load {
  pieces: number;
  /** Vertices of the pieces, with a rectangle as none and a disc at its fewest. */
  vertices: number;
  /** The sum of √radius over the discs, to which their further vertices are proportional. */
  curves: number;
}

/** A cell on one layer, or one repeated shape. It owns a run of the layer's pieces and a run of its links. */
export interface Node extends Load {
  readonly box: Box;
  readonly firstPiece: number;
  readonly endPiece: number;
  readonly firstLink: number;
  readonly endLink: number;
  /** Only for nodes that are placed, at some level, at an angle that is no multiple of 90°. */
  readonly hull: Hull | undefined;
  /** The box in each of the eight orientations, as far as they have been needed. */
  readonly turnedBoxes: (Box | undefined)[];
  /** Built when a window first cuts through the node. */
  pieceTree: Flatbush | undefined;
  linkTree: Flatbush | undefined;
}

export interface Link {
  readonly node: Node;
  readonly linear: Linear;
  readonly x: number;
  readonly y: number;
  readonly repetition: Repetition | undefined;
}

/** The box around a node's transformed box. */
export function boxOf(node: Node, linear: Linear): Box {
  const {orientation} = linear;
  if (orientation <= 0) return orientation === 0 ? node.box : turnBox(linear, node.box);
  node.turnedBoxes[orientation] ??= turnBox(linear, node.box);
  return node.turnedBoxes[orientation];
}

/** The fewest sides that stand for a circle. */
export const FEWEST_SIDES = 32;

/** Collects the nodes of one layer, children first. */
export class NodeList {
  readonly pieces = new PieceList();
  readonly links: Link[] = [];
  readonly linkBoxes = new Doubles();
  /** Absorbing saves time at the cost of memory, so it stops after this many rectangles. */
  private roomToAbsorb = 2 ** 21;
  private readonly hullWork = {vertices: 0};
  private readonly hullBoxes = new Map<Node, Map<string, Box>>();

  /** Makes a node of the links and of the pieces added since `firstPiece`, unless there are none of either. */
  add(firstPiece: number, links: readonly Link[], needsHull: boolean): Node | undefined {
    const {count: endPiece, boxes, starts, values} = this.pieces;
    if (endPiece === firstPiece && links.length === 0) return undefined;
    let [pieces, vertices, curves] = [endPiece - firstPiece, 0, 0];
    for (let i = firstPiece; i < endPiece; i++) {
      const size = starts.values[i + 1] - starts.values[i];
      vertices += size === DISC_SIZE ? FEWEST_SIDES / 2 : size / 2;
      if (size === DISC_SIZE) curves += Math.sqrt(values.values[starts.values[i] + 2]) / 2;
    }
    const hull = needsHull ? new HullBuilder(this.hullWork) : undefined;
    hull?.addPieces(this.pieces, firstPiece, endPiece);
    const firstLink = this.links.length;
    for (const link of links) {
      const {node, linear, x, y} = link;
      const repetition = distinctCopies(link.repetition);
      const copies = copyCount(repetition);
      pieces += copies * node.pieces;
      vertices += copies * (keepsAxes(linear) ? node.vertices : Math.max(node.vertices, 3 * node.pieces));
      curves += copies * node.curves * Math.sqrt(scaleOf(linear));
      const box = this.turnedBox(node, linear);
      const spread = repetition ? offsetBounds(repetition) : NO_SPREAD;
      this.linkBoxes.pushPair(x + spread[0] + box[0], y + spread[1] + box[1]);
      this.linkBoxes.pushPair(x + spread[2] + box[2], y + spread[3] + box[3]);
      this.links.push(repetition === link.repetition ? link : {...link, repetition});
      if (node.hull) hull?.addPlaced(node.hull, linear, x, y, repetition);
    }
    const endLink = this.links.length;
    return {
      box: unite(
        pointBounds(boxes.values, 4 * firstPiece, 4 * endPiece),
        pointBounds(this.linkBoxes.values, 4 * firstLink, 4 * endLink),
      ),
      pieces,
      vertices,
      curves,
      firstPiece,
      endPiece,
      firstLink,
      endLink,
      hull: hull?.finish(),
      turnedBoxes: [],
      pieceTree: undefined,
      linkTree: undefined,
    };
  }

  /**
   * Copies a node's rectangles to the pieces of the cell that places it, if it has nothing else and at most `most` of
   * them. Vias and bit cells are most of a chip's placements, and cost more to visit than to draw.
   */
  absorb(node: Node, linear: Linear, x: number, y: number, most: number): boolean {
    const {firstPiece, endPiece} = node;
    const starts = this.pieces.starts.values;
    if (node.pieces > most || node.pieces > this.roomToAbsorb || linear.orientation < 0) return false;
    if (node.endLink > node.firstLink || starts[firstPiece] !== starts[endPiece]) return false;
    this.roomToAbsorb -= node.pieces;
    this.pieces.addMovedRects(firstPiece, endPiece, linear, x, y);
    return true;
  }

  private turnedBox(node: Node, linear: Linear): Box {
    if (!node.hull || keepsAxes(linear)) return boxOf(node, linear);
    const known = this.hullBoxes.get(node) ?? new Map<string, Box>();
    const key = `${linear.a} ${linear.b} ${linear.c}`;
    const box = known.get(key) ?? hullBounds(node.hull, linear);
    this.hullBoxes.set(node, known.set(key, box));
    return box;
  }
}

const NO_SPREAD: Box = [0, 0, 0, 0];
