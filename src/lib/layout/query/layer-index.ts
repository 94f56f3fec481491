import {InputError} from "../../base/errors.js";
import {childrenFirst} from "../hierarchy.js";
import type {Cell, Layout} from "../model.js";
import {copyCount, forEachShape} from "../model.js";
import {quote} from "../names.js";
import {type Link, type Node, NodeList} from "./nodes.js";
import type {Pieces} from "./pieces.js";
import {IDENTITY, keepsAxes, type Linear, linearOf} from "./transform.js";

/** One layer of a cell's hierarchy, without the cells that draw nothing on it. */
export interface LayerIndex {
  /** Undefined if nothing on the layer has any extent. */
  readonly root: Node | undefined;
  readonly pieces: Pieces;
  readonly links: readonly Link[];
  readonly linkBoxes: Float64Array;
  /** Shapes as the file states them, once flattened. */
  readonly shapeCount: number;
}

/** A cell of a hierarchy, with what all layers need of its placements. */
export interface Branch {
  readonly cell: Cell;
  /** For each placement: its cell's position in the hierarchy, and its transform. */
  readonly children: readonly number[];
  readonly linears: readonly Linear[];
  /** Whether it is placed, at some level, at an angle that is no multiple of 90°. */
  rotated: boolean;
}

/** The cells under `top`, each after all that it places, and `top` last. */
export function branchesOf(layout: Layout, top: Cell): Branch[] {
  const cells = childrenFirst(layout.cells, [top]);
  const positions = new Map(cells.map(({name}, i) => [name, i]));
  const branches = cells.map((cell) => ({
    cell,
    children: cell.placements.map((placement) => positions.get(placement.cell) as number),
    linears: cell.placements.map(linearOf),
    rotated: false,
  }));
  for (const {children, linears, rotated} of branches.toReversed()) {
    for (let i = 0; i < children.length; i++) branches[children[i]].rotated ||= rotated || !keepsAxes(linears[i]);
  }
  return branches;
}

/** Far beyond any mask, and low enough that no product in the query overflows. */
const FARTHEST = 2 ** 80;

/** Rectangles of a cell that any parent absorbs, and of one that a parent with few placements does. */
const TINY_CELL = 4;
const SMALL_CELL = 64;
const FEW_PLACEMENTS = 64;

/** Indexes the union of the given layers. Its cost is that of their shapes and of the placements as stated. */
export function indexLayer(branches: readonly Branch[], layers: readonly string[]): LayerIndex {
  const list = new NodeList();
  const nodes: (Node | undefined)[] = [];
  const counts: number[] = [];
  for (const {cell, children, linears, rotated} of branches) {
    const geometries = layers.flatMap((layer) => cell.layers.get(layer) ?? []);
    const links: Link[] = [];
    let count = 0;
    for (const geometry of geometries) {
      forEachShape(geometry, (kind, start, end, repetition) => {
        count += copyCount(repetition);
        if (!repetition) return;
        const first = list.pieces.count;
        list.pieces.addShape(kind, geometry.data, start, end);
        const node = list.add(first, [], rotated);
        if (node) links.push({node, linear: IDENTITY, x: 0, y: 0, repetition});
      });
    }
    const first = list.pieces.count;
    for (const geometry of geometries) {
      forEachShape(geometry, (kind, start, end, repetition) => {
        if (!repetition) list.pieces.addShape(kind, geometry.data, start, end);
      });
    }
    const most = children.length <= FEW_PLACEMENTS ? SMALL_CELL : TINY_CELL;
    for (let i = 0; i < children.length; i++) {
      if (counts[children[i]] === 0) continue;
      const {x, y, repetition} = cell.placements[i];
      const node = nodes[children[i]];
      count += counts[children[i]] * copyCount(repetition);
      if (node && (repetition || !list.absorb(node, linears[i], x, y, most))) {
        links.push({node, linear: linears[i], x, y, repetition});
      }
    }
    const node = list.add(first, links, rotated);
    if (node && !node.box.every((edge) => Math.abs(edge) < FARTHEST)) {
      throw new InputError(
        `Cell ${quote(cell.name)} reaches further than 2^80 database units. Check the magnifications and arrays in it.`,
      );
    }
    nodes.push(node);
    counts.push(count);
  }
  return {
    root: nodes[nodes.length - 1],
    pieces: list.pieces.finish(),
    links: list.links,
    linkBoxes: list.linkBoxes.view(),
    shapeCount: counts[counts.length - 1],
  };
}
