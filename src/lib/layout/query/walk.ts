import type {Box} from "../grid.js";
import {LIMITS, stampTooFull} from "../limits.js";
import type {Lattice, Repetition} from "../model.js";
import {boxTree, FEW, shareWithin, touches, treeSearcher} from "./boxes.js";
import type {LayerIndex} from "./layer-index.js";
import {boxOf, type Link, type Node} from "./nodes.js";
import {latticeWithin, scatterWithin} from "./repetitions.js";
import {compose, IDENTITY, type Linear, localBox} from "./transform.js";

/** A grid, in database units from its window's origin. */
export interface Frame {
  /** Where the layout's own origin lies. */
  readonly x: number;
  readonly y: number;
  readonly pixel: number;
  /** The stamp, with a little slack for rounding. */
  readonly area: Box;
}

export interface Visitor {
  /** Offered each instance that lies wholly in the area. Returns true if the walk need not enter it. */
  takeWhole?(node: Node, linear: Linear): boolean;
  /**
   * An instance's own pieces. `local` is the area in its coordinates, or undefined if it lies wholly inside. `near`
   * lists the pieces that touch it, or is undefined if all are worth a look.
   */
  takePieces(node: Node, linear: Linear, x: number, y: number, local?: Box, near?: Uint32Array): void;
}

/** Instances of a node that wait their turn: a block of a lattice, with its steps in the frame. */
interface Block {
  readonly node: Node;
  readonly linear: Linear;
  /** The node's box, transformed but not yet moved. */
  readonly box: Box;
  readonly x: number;
  readonly y: number;
  readonly lattice: Lattice;
  readonly firstColumn: number;
  readonly lastColumn: number;
  readonly lastRow: number;
  column: number;
  row: number;
}

const SINGLE: Lattice = {columns: 1, rows: 1, columnStep: [0, 0], rowStep: [0, 0]};

const searchPieces = treeSearcher();
const searchLinks = treeSearcher();

/**
 * Shows the visitor every instance whose box touches the frame's area. Nodes with links wait on an explicit stack, so
 * any depth is safe. The others, which are most, are entered at once.
 */
export function walk(index: LayerIndex, {x: originX, y: originY, area}: Frame, visitor: Visitor): void {
  const {links, linkBoxes, pieces, root} = index;
  const stack: Block[] = [];
  let visits = 0;

  function spend(count: number): void {
    visits += count;
    if (visits > LIMITS.stampVisits) throw stampTooFull(LIMITS.stampVisits, "cell instances");
  }

  function push(
    node: Node,
    linear: Linear,
    box: Box,
    x: number,
    y: number,
    lattice = SINGLE,
    i0 = 0,
    i1 = 0,
    j0 = 0,
    j1 = 0,
  ) {
    const count = (i1 - i0 + 1) * (j1 - j0 + 1);
    spend(Math.max(count, 1));
    if (count === 0) return;
    if (node.firstLink === node.endLink) {
      for (let j = j0; j <= j1; j++) {
        for (let i = i0; i <= i1; i++) enter(node, linear, box, xOf(x, lattice, i, j), yOf(y, lattice, i, j));
      }
      return;
    }
    if (stack.length === LIMITS.stampWaiting) throw stampTooFull(LIMITS.stampWaiting, "cell instances");
    stack.push({node, linear, box, x, y, lattice, firstColumn: i0, lastColumn: i1, lastRow: j1, column: i0, row: j0});
  }

  function follow(link: Link, outer: Linear, outerX: number, outerY: number): void {
    const {node, repetition} = link;
    const {a, b, c, d} = outer;
    const linear = compose(outer, link.linear);
    const box = boxOf(node, linear);
    const x = outerX + (a * link.x + c * link.y);
    const y = outerY + (b * link.x + d * link.y);
    if (repetition) followCopies(node, linear, box, x, y, repetition, outer);
    else push(node, linear, box, x, y);
  }

  function followCopies(
    node: Node,
    linear: Linear,
    box: Box,
    x: number,
    y: number,
    repetition: Repetition,
    outer: Linear,
  ) {
    const {a, b, c, d} = outer;
    // A copy touches the area when its offset lies in here.
    const reach: Box = [area[0] - x - box[2], area[1] - y - box[3], area[2] - x - box[0], area[3] - y - box[1]];
    if ("offsets" in repetition) {
      scatterWithin(repetition, outer === IDENTITY ? reach : localBox(outer, 0, 0, reach), (dx, dy) =>
        push(node, linear, box, x + (a * dx + c * dy), y + (b * dx + d * dy)),
      );
      return;
    }
    const {columns, rows, columnStep: u, rowStep: v} = repetition;
    const lattice: Lattice =
      outer === IDENTITY
        ? repetition
        : {
            columns,
            rows,
            columnStep: [a * u[0] + c * u[1], b * u[0] + d * u[1]],
            rowStep: [a * v[0] + c * v[1], b * v[0] + d * v[1]],
          };
    latticeWithin(lattice, reach, (i0, i1, j0, j1) => push(node, linear, box, x, y, lattice, i0, i1, j0, j1));
  }

  function enter(node: Node, linear: Linear, box: Box, x: number, y: number): void {
    if (x + box[0] > area[2] || y + box[1] > area[3] || x + box[2] < area[0] || y + box[3] < area[1]) return;
    const inside = x + box[0] >= area[0] && y + box[1] >= area[1] && x + box[2] <= area[2] && y + box[3] <= area[3];
    if (inside && visitor.takeWhole?.(node, linear)) return;
    const {firstPiece, endPiece, firstLink, endLink} = node;
    const local = inside ? undefined : localBox(linear, x, y, area);
    // Where much of the node is wanted, a scan beats a search.
    const search = local && shareWithin(node.box, local) < 0.4 ? local : undefined;
    if (search && endPiece - firstPiece > FEW) {
      node.pieceTree ??= boxTree(pieces.boxes, firstPiece, endPiece);
      visitor.takePieces(node, linear, x, y, local, searchPieces(node.pieceTree, search, firstPiece));
    } else if (endPiece > firstPiece) {
      visitor.takePieces(node, linear, x, y, local);
    }
    if (search && endLink - firstLink > FEW) {
      node.linkTree ??= boxTree(linkBoxes, firstLink, endLink);
      const near = searchLinks(node.linkTree, search, firstLink);
      for (let k = 0; k < near.length; k++) follow(links[near[k]], linear, x, y);
    } else {
      for (let i = firstLink; i < endLink; i++)
        if (!local || touches(linkBoxes, i, local)) follow(links[i], linear, x, y);
    }
  }

  if (root) enter(root, IDENTITY, root.box, originX, originY);
  while (stack.length > 0) {
    const block = stack[stack.length - 1];
    const {node, linear, box, x, y, lattice, column, row} = block;
    if (column < block.lastColumn) block.column++;
    else if (row < block.lastRow) {
      block.column = block.firstColumn;
      block.row++;
    } else stack.pop();
    enter(node, linear, box, xOf(x, lattice, column, row), yOf(y, lattice, column, row));
  }
}

// Each position comes from its own indices, never from a running sum, so it does not depend on the stamp.
function xOf(x: number, {columnStep, rowStep}: Lattice, column: number, row: number): number {
  return x + (column * columnStep[0] + row * rowStep[0]);
}

function yOf(y: number, {columnStep, rowStep}: Lattice, column: number, row: number): number {
  return y + (column * columnStep[1] + row * rowStep[1]);
}
