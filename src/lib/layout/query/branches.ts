import {childrenFirst} from "../hierarchy.js";
import type {Cell, Layout} from "../model.js";
import {KIND, PLACEMENT, type PlacementTable, placementTable, X, Y} from "../placements.js";
import {keepsAxes, type Linear, linearOf} from "./transform.js";

/** A cell of a hierarchy, with what all layers need of its placements. */
export interface Branch extends PlacementTable {
  readonly cell: Cell;
  /** For each kind of placement: its cell's position in the hierarchy, its transform, and how many are of the kind. */
  readonly children: readonly number[];
  readonly linears: readonly Linear[];
  readonly counts: readonly number[];
  /** Whether it is placed, at some level, at an angle that is no multiple of 90°. */
  rotated: boolean;
  /** How many placements in the hierarchy name it. */
  uses: number;
}

/** The cells under `top`, each after all that it places, and `top` last. */
export function branchesOf(layout: Layout, top: Cell): Branch[] {
  const cells = childrenFirst(layout.cells, [top]);
  const positions = new Map(cells.map(({name}, i) => [name, i]));
  const branches = cells.map((cell): Branch => {
    const {kinds, records} = placementTable(cell);
    const counts = kinds.map(() => 0);
    for (let at = 0; at < records.length; at += PLACEMENT) counts[records[at + KIND]]++;
    const children = kinds.map((kind) => positions.get(kind.cell) as number);
    return {cell, kinds, records, children, linears: kinds.map(linearOf), counts, rotated: false, uses: 0};
  });
  for (const {children, linears, counts, rotated} of branches.toReversed()) {
    for (let kind = 0; kind < children.length; kind++) {
      const child = branches[children[kind]];
      child.rotated ||= rotated || !keepsAxes(linears[kind]);
      child.uses += counts[kind];
    }
  }
  return branches;
}

/** A branch with the same bounds and counts, from only the leftmost, lowest, rightmost and highest of each kind. */
export function withOutermostPlacements(branch: Branch): Branch {
  const {kinds, records, rotated} = branch;
  if (rotated || records.length <= 4 * PLACEMENT * kinds.length) return branch;
  const outermost = kinds.map(() => ({left: -1, bottom: -1, right: -1, top: -1}));
  for (let at = 0; at < records.length; at += PLACEMENT) {
    const found = outermost[records[at + KIND]];
    if (found.left < 0 || records[at + X] < records[found.left + X]) found.left = at;
    if (found.bottom < 0 || records[at + Y] < records[found.bottom + Y]) found.bottom = at;
    if (found.right < 0 || records[at + X] > records[found.right + X]) found.right = at;
    if (found.top < 0 || records[at + Y] > records[found.top + Y]) found.top = at;
  }
  const chosen = new Set(outermost.flatMap(({left, bottom, right, top}) => [left, bottom, right, top]));
  const kept = new Float64Array(PLACEMENT * chosen.size);
  let end = 0;
  for (const at of chosen) for (let field = 0; field < PLACEMENT; field++) kept[end++] = records[at + field];
  return {...branch, records: kept};
}
