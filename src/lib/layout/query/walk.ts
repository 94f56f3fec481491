import type {Box} from "../grid.js";
import {LIMITS, stampTooFull} from "../limits.js";
import type {Lattice} from "../model.js";
import {type Arranged, searchArranged} from "./arranged-tree.js";
import {overlaps, shareWithin, touches} from "./boxes.js";
import {boxAt, type LayerIndex, linearAt, NONE, repetitionAt} from "./layer-index.js";
import {latticeWithin, turnLattice} from "./repetitions.js";
import {compose, IDENTITY, type Linear, localBox, turnBox} from "./transform.js";
import {FEW, FEW_OFFSETS, type Trees, treesOf} from "./trees.js";

/** A grid, in database units from its window's origin. */
export interface Frame {
  /** Where the layout's own origin lies. */
  readonly x: number;
  readonly y: number;
  readonly pixel: number;
  /** The stamp, with a little slack for rounding. */
  readonly area: Box;
  /** Without that slack. */
  readonly stamp?: Box;
}

/** Offered a link of an instance that is transformed by `outer` and lies at (x, y). True if the walk is to pass it by. */
export type SetAside = (link: number, outer: Linear, x: number, y: number) => boolean;

/** A link that flattens to fewer pieces is not worth setting aside. */
export const FEWEST_SET_ASIDE = 64;

export type TakeRun = (
  tree: Arranged,
  first: number,
  end: number,
  linear: Linear,
  x: number,
  y: number,
  local: Box,
) => void;

/** A search beats a scan where less than this share of a node is wanted. One for runs costs next to nothing. */
const SEARCHED_SHARE = 0.4;
const SEARCHED_SHARE_IN_RUNS = 0.8;
/** Where order means nothing, this many pieces or links are scanned, which spares building their tree. */
const FEW_IN_ANY_ORDER = {pieces: 128, links: 1024};

export interface Visitor {
  /** Set it to end the walk. */
  done: boolean;
  readonly setAside: SetAside | undefined;
  /** Whether it has any use for a search of a node's pieces. */
  readonly searches: boolean;
  /** If present, it takes the instances that lie wholly in the area, and the walk does not enter them. */
  readonly takeWhole: ((node: number, linear: Linear, copies: number) => void) | undefined;
  /** It also takes whole an instance that only touches the area, if that flattens to no more pieces than this. */
  readonly mostTakenWhole: number;
  /**
   * An instance's own pieces. `local` is the area in its coordinates, or undefined if it lies wholly inside. `near`
   * lists the pieces that touch it, or is undefined if all are worth a look.
   */
  readonly takePieces: (node: number, linear: Linear, x: number, y: number, local?: Box, near?: Uint32Array) => void;
  /**
   * Present if the order of pieces means nothing to the visitor, which makes them quicker to find. A search then gives
   * runs of a node's arranged boxes, and no `near`.
   */
  readonly takeRun: TakeRun | undefined;
}

/** Instances of a node: one at (x, y), or those of a lattice from there, with its steps in the frame. */
interface Copies {
  readonly node: number;
  readonly linear: Linear;
  /** The node's box, transformed but not yet moved. Undefined if all are known to lie wholly in the area. */
  readonly box: Box | undefined;
  readonly x: number;
  readonly y: number;
  readonly lattice: Lattice;
}

/** Columns and rows of copies that wait their turn. */
interface Block {
  readonly copies: Copies;
  readonly firstColumn: number;
  readonly lastColumn: number;
  readonly lastRow: number;
  column: number;
  row: number;
}

export const SINGLE: Lattice = {columns: 1, rows: 1, columnStep: [0, 0], rowStep: [0, 0]};

/** Shows the visitor every instance whose box touches the frame's area. */
export function walk(index: LayerIndex, frame: Frame, visitor: Visitor): void {
  if (index.root !== NONE) new Walk(index, frame.area, frame.stamp, visitor).run(index.root, frame.x, frame.y);
}

/** Nodes with links wait on an explicit stack, so any depth is safe. The others, which are most, are entered at once. */
class Walk {
  private readonly trees: Trees;
  private readonly stack: Block[] = [];
  private visits = 0;

  constructor(
    private readonly index: LayerIndex,
    private readonly area: Box,
    private readonly stamp: Box | undefined,
    private readonly visitor: Visitor,
  ) {
    this.trees = treesOf(index);
  }

  run(root: number, originX: number, originY: number): void {
    const {stack} = this;
    this.enter(root, IDENTITY, boxAt(this.index.nodes.boxes, root), originX, originY);
    while (stack.length > 0 && !this.visitor.done) {
      const block = stack[stack.length - 1];
      const {copies, column, row} = block;
      if (column < block.lastColumn) block.column++;
      else if (row < block.lastRow) {
        block.column = block.firstColumn;
        block.row++;
      } else stack.pop();
      this.enter(copies.node, copies.linear, copies.box, xOf(copies, column, row), yOf(copies, column, row));
    }
  }

  private enter(node: number, linear: Linear, box: Box | undefined, x: number, y: number): void {
    const {area, visitor} = this;
    const {firstPiece, firstLink, flatPieces} = this.index.nodes;
    this.spend();
    if (box && (x + box[0] > area[2] || y + box[1] > area[3] || x + box[2] < area[0] || y + box[3] < area[1])) return;
    const isSmall = flatPieces[node] <= visitor.mostTakenWhole;
    if (box && !isSmall && !this.holds(box, x, y)) this.enterPartly(node, linear, box, x, y);
    else if (this.takesWhole(node)) visitor.takeWhole?.(node, linear, 1);
    else {
      if (firstPiece[node] < firstPiece[node + 1]) visitor.takePieces(node, linear, x, y);
      for (let link = firstLink[node]; link < firstLink[node + 1] && !visitor.done; link++) {
        this.follow(link, linear, x, y, true);
      }
    }
  }

  private enterPartly(node: number, linear: Linear, box: Box, x: number, y: number): void {
    const {visitor, trees} = this;
    const {nodes, links} = this.index;
    const firstLink = nodes.firstLink[node];
    const endLink = nodes.firstLink[node + 1];
    const pieceCount = nodes.firstPiece[node + 1] - nodes.firstPiece[node];
    const local = localBox(linear, x, y, this.area);
    const {takeRun} = visitor;
    const large = pieceCount > FEW || endLink - firstLink > FEW;
    const share = large ? shareWithin(boxAt(nodes.boxes, node), local) : 1;
    if (visitor.searches && takeRun && pieceCount > FEW_IN_ANY_ORDER.pieces && share < SEARCHED_SHARE_IN_RUNS) {
      if (!this.onlyAbuts(box, x, y)) this.searchRuns(takeRun, node, linear, x, y, local);
    } else if (pieceCount > 0) {
      const search = visitor.searches && !takeRun && pieceCount > FEW && share < SEARCHED_SHARE;
      visitor.takePieces(node, linear, x, y, local, search ? trees.piecesNear(node, local) : undefined);
    }
    if (visitor.done) return;
    const searchLinks = endLink - firstLink > (takeRun ? FEW_IN_ANY_ORDER.links : FEW) && share < SEARCHED_SHARE;
    const near = searchLinks ? trees.linksNear(node, local) : undefined;
    const count = near ? near.length : endLink - firstLink;
    for (let k = 0; k < count && !visitor.done; k++) {
      const link = near ? near[k] : firstLink + k;
      if (near || touches(links.boxes, link, local)) this.follow(link, linear, x, y, false);
    }
  }

  private searchRuns(takeRun: TakeRun, node: number, linear: Linear, x: number, y: number, local: Box): void {
    const tree = this.trees.arranged(node);
    searchArranged(tree, local, (first, end) => {
      takeRun(tree, first, end, linear, x, y, local);
      return this.visitor.done;
    });
  }

  /** The neighbours in an array often do, and searching them would build their tree for nothing. */
  private onlyAbuts(box: Box, x: number, y: number): boolean {
    return this.stamp !== undefined && !overlaps([x + box[0], y + box[1], x + box[2], y + box[3]], this.stamp);
  }

  private holds(box: Box, x: number, y: number): boolean {
    const {area} = this;
    return x + box[0] >= area[0] && y + box[1] >= area[1] && x + box[2] <= area[2] && y + box[3] <= area[3];
  }

  /** A node that holds much may have links to set aside, so the walk must go in. */
  private takesWhole(node: number): boolean {
    const {takeWhole, setAside} = this.visitor;
    const {flatPieces, firstLink} = this.index.nodes;
    if (!takeWhole) return false;
    return !setAside || firstLink[node] === firstLink[node + 1] || flatPieces[node] < FEWEST_SET_ASIDE;
  }

  /** `inside` says that the instance which owns the link lies wholly in the area. */
  private follow(link: number, outer: Linear, outerX: number, outerY: number, inside: boolean): void {
    const {index} = this;
    const {links, nodes} = index;
    const node = links.node[link];
    const repetition = links.repetition[link];
    const mayBeMany = repetition !== NONE || nodes.flatPieces[node] >= FEWEST_SET_ASIDE;
    if (mayBeMany && this.visitor.setAside?.(link, outer, outerX, outerY)) return;
    const linear = compose(outer, linearAt(index, links.linear[link]));
    const box = inside ? undefined : turnBox(linear, boxAt(nodes.boxes, node));
    const x = outerX + (outer.a * links.x[link] + outer.c * links.y[link]);
    const y = outerY + (outer.b * links.x[link] + outer.d * links.y[link]);
    if (repetition === NONE) this.visitOne(node, linear, box, x, y);
    else this.followCopies({node, linear, box, x, y, lattice: SINGLE}, repetition, outer);
  }

  private followCopies(first: Copies, repetition: number, outer: Linear): void {
    const {area} = this;
    const {node, linear, box, x, y} = first;
    // A copy touches the area when its offset lies in here.
    const reach: Box | undefined = box && [
      area[0] - x - box[2],
      area[1] - y - box[3],
      area[2] - x - box[0],
      area[3] - y - box[1],
    ];
    const stated = repetitionAt(this.index, repetition);
    if (!("offsets" in stated)) {
      const lattice = turnLattice(stated, outer);
      const copies = {node, linear, box, x, y, lattice};
      if (reach) latticeWithin(lattice, reach, (i0, i1, j0, j1) => this.visitBlock(copies, i0, i1, j0, j1));
      else this.visitBlock(copies, 0, lattice.columns - 1, 0, lattice.rows - 1);
      return;
    }
    const {offsets} = stated;
    const {a, b, c, d} = outer;
    const local = reach && localBox(outer, 0, 0, reach);
    const near = local && offsets.length > 2 * FEW_OFFSETS ? this.trees.offsetsWithin(repetition, local) : undefined;
    const count = near ? near.length : offsets.length / 2;
    for (let k = 0; k < count && !this.visitor.done; k++) {
      const at = 2 * (near ? near[k] : k);
      const dx = offsets[at];
      const dy = offsets[at + 1];
      if (local && !(dx >= local[0] && dx <= local[2] && dy >= local[1] && dy <= local[3])) continue;
      this.visitOne(node, linear, box, x + (a * dx + c * dy), y + (b * dx + d * dy));
    }
  }

  private visitOne(node: number, linear: Linear, box: Box | undefined, x: number, y: number): void {
    const {firstLink} = this.index.nodes;
    const goesNoDeeper =
      firstLink[node] === firstLink[node + 1] || (this.takesWhole(node) && (!box || this.holds(box, x, y)));
    if (goesNoDeeper) this.enter(node, linear, box, x, y);
    else this.wait({node, linear, box, x, y, lattice: SINGLE}, 0, 0, 0, 0);
  }

  /** Columns i0 to i1 of rows j0 to j1. */
  private visitBlock(copies: Copies, i0: number, i1: number, j0: number, j1: number): void {
    const {visitor} = this;
    const {node, linear, box} = copies;
    const count = (i1 - i0 + 1) * (j1 - j0 + 1);
    if (count === 0) this.spend();
    if (count === 0 || visitor.done) return;
    if (count > 1 && this.takesWhole(node)) {
      // The area is convex, so it holds a block if it holds the block's corners. Others are halved until they are held.
      const holds = (i: number, j: number): boolean => !box || this.holds(box, xOf(copies, i, j), yOf(copies, i, j));
      if (holds(i0, j0) && holds(i1, j0) && holds(i0, j1) && holds(i1, j1)) visitor.takeWhole?.(node, linear, count);
      else if (i1 - i0 > j1 - j0) {
        const middle = Math.floor((i0 + i1) / 2);
        this.visitBlock(copies, i0, middle, j0, j1);
        this.visitBlock(copies, middle + 1, i1, j0, j1);
      } else {
        const middle = Math.floor((j0 + j1) / 2);
        this.visitBlock(copies, i0, i1, j0, middle);
        this.visitBlock(copies, i0, i1, middle + 1, j1);
      }
      return;
    }
    const {firstLink} = this.index.nodes;
    if (firstLink[node] < firstLink[node + 1]) {
      this.wait(copies, i0, i1, j0, j1);
      return;
    }
    for (let j = j0; j <= j1; j++) {
      for (let i = i0; i <= i1; i++) {
        if (visitor.done) return;
        this.enter(node, linear, box, xOf(copies, i, j), yOf(copies, i, j));
      }
    }
  }

  private wait(copies: Copies, firstColumn: number, lastColumn: number, row: number, lastRow: number): void {
    if (this.stack.length === LIMITS.stampWaiting) throw stampTooFull(LIMITS.stampWaiting, "cell instances");
    this.stack.push({copies, firstColumn, lastColumn, lastRow, column: firstColumn, row});
  }

  private spend(): void {
    if (++this.visits > LIMITS.stampVisits) throw stampTooFull(LIMITS.stampVisits, "cell instances");
  }
}

// Each position comes from its own indices, never from a running sum, so it does not depend on the stamp.
function xOf({x, lattice}: Copies, column: number, row: number): number {
  return x + (column * lattice.columnStep[0] + row * lattice.rowStep[0]);
}

function yOf({y, lattice}: Copies, column: number, row: number): number {
  return y + (column * lattice.columnStep[1] + row * lattice.rowStep[1]);
}
