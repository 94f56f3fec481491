import {InputError} from "../../base/errors.js";
import {copyCount, forEachShape, type Geometry, type Repetition} from "../model.js";
import {quote} from "../names.js";
import {KIND, PLACEMENT, X, Y} from "../placements.js";
import type {Branch} from "./branches.js";
import type {LayerIndex} from "./layer-index.js";
import {type Link, type NewNode, NodeList} from "./nodes.js";
import {IDENTITY, type Linear} from "./transform.js";

/** Far beyond any mask, and low enough that no product in the query overflows. */
export const FARTHEST = 2 ** 80;

/** Rectangles of a cell that any parent absorbs, and of one that a parent with few placements does. */
const TINY_CELL = 4;
const SMALL_CELL = 64;
const FEW_PLACEMENTS = 64;

/** Indexes the union of the given layers. Its cost is that of their shapes and of the placements as stated. */
export function indexLayer(branches: readonly Branch[], layers: readonly string[]): LayerIndex {
  const list = new NodeList();
  const nodes: (NewNode | undefined)[] = [];
  const shapeCounts: number[] = [];
  for (const branch of branches) {
    const {cell, kinds, children, counts, rotated} = branch;
    const geometries: Geometry[] = [];
    for (const layer of layers) if (cell.layers.has(layer)) geometries.push(cell.layers.get(layer) as Geometry);
    const repeated = addRepeatedShapes(list, geometries, rotated);
    list.begin(rotated);
    for (const link of repeated) list.addLink(link, 0, 0);
    let shapeCount = 0;
    for (const geometry of geometries) {
      forEachShape(geometry, (kind, start, end, repetition) => {
        shapeCount += copyCount(repetition);
        if (!repetition) list.pieces.addShape(kind, geometry.data, start, end);
      });
    }
    for (let kind = 0; kind < kinds.length; kind++) {
      shapeCount += shapeCounts[children[kind]] * copyCount(kinds[kind].repetition) * counts[kind];
    }
    addPlacements(list, branch, branches, nodes);
    const node = list.end();
    if (node && !node.box.every((edge) => Math.abs(edge) < FARTHEST)) {
      throw new InputError(
        `Cell ${quote(cell.name)} reaches further than 2^80 database units. Check the magnifications and arrays in it.`,
      );
    }
    nodes.push(node);
    shapeCounts.push(shapeCount);
  }
  return {...list.finish(), shapeCount: shapeCounts[shapeCounts.length - 1]};
}

/** Makes a node of each shape that has a repetition, and returns the links to them. */
function addRepeatedShapes(list: NodeList, geometries: readonly Geometry[], rotated: boolean): Link[] {
  const links: Link[] = [];
  for (const geometry of geometries) {
    if (geometry.repetitions.length === 0) continue;
    forEachShape(geometry, (kind, start, end, repetition) => {
      if (!repetition) return;
      list.begin(rotated);
      list.pieces.addShape(kind, geometry.data, start, end);
      const node = list.end();
      if (node) links.push(list.linkTo(node, IDENTITY, repetition, false));
    });
  }
  return links;
}

function addPlacements(
  list: NodeList,
  {kinds, records, children, linears, rotated}: Branch,
  branches: readonly Branch[],
  nodes: readonly (NewNode | undefined)[],
): void {
  if (!children.some((child) => nodes[child])) return;
  const most = records.length <= PLACEMENT * FEW_PLACEMENTS ? SMALL_CELL : TINY_CELL;
  const uses = kinds.map(({repetition}, kind): Use => {
    const [node, linear] = [nodes[children[kind]], linears[kind]];
    const isSmall = node?.onlyRects === true && node.endPiece - node.firstPiece <= most;
    const mayAbsorb = isSmall && !repetition && linear.orientation >= 0;
    const mayNest = rotated && branches[children[kind]].uses === 1;
    return {node, linear, repetition, mayAbsorb, mayNest, link: undefined};
  });
  placeEach(list, records, uses);
}

/** What becomes of the placements of one kind. */
interface Use {
  readonly node: NewNode | undefined;
  readonly linear: Linear;
  readonly repetition: Repetition | undefined;
  readonly mayAbsorb: boolean;
  readonly mayNest: boolean;
  link: Link | undefined;
}

function placeEach(list: NodeList, records: Float64Array, uses: readonly Use[]): void {
  for (let at = 0; at < records.length; at += PLACEMENT) {
    const use = uses[records[at + KIND]];
    if (!use.node || (use.mayAbsorb && list.absorb(use.node, use.linear, records[at + X], records[at + Y]))) continue;
    use.link ??= list.linkTo(use.node, use.linear, use.repetition, use.mayNest);
    list.addLink(use.link, records[at + X], records[at + Y]);
  }
}
