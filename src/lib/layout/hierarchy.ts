import {InputError, option} from "../base/errors.js";
import type {Cell, Layout, Placement} from "./model.js";
import {listOf, quote} from "./names.js";
import {placementCount, placementTable} from "./placements.js";

/** The cells that no other places. A design often comes with hundreds of unused ones, so those that place the most are first. */
export function topCells({cells}: Layout): string[] {
  const placed = new Set<string>();
  for (const cell of cells.values()) for (const kind of placementTable(cell).kinds) placed.add(kind.cell);
  const size = (name: string): number => placementCount(cells.get(name) as Cell);
  return [...cells.keys()].filter((name) => !placed.has(name)).sort((a, b) => size(b) - size(a));
}

/** The cell of that name or, with no name, the only top cell that has any content. */
export function chooseCell(layout: Layout, name?: string): Cell {
  const cell = name === undefined ? onlyTopCell(layout) : layout.cells.get(name);
  if (cell) return cell;
  if (layout.cells.size === 0)
    throw new InputError("The layout is empty: it has no cells. Export it again with its cells.");
  const tops = topCells(layout);
  const listed = listOf(tops.map(quote));
  throw new InputError(
    name === undefined
      ? `The layout has ${tops.length} top cells: ${listed}. Choose one with ${option("cell")}.`
      : `The layout has no cell named ${quote(name)}. Its top ${tops.length > 1 ? "cells are" : "cell is"} ${listed}.`,
  );
}

export function onlyTopCell(layout: Layout): Cell | undefined {
  const tops = topCells(layout).map((name) => layout.cells.get(name) as Cell);
  const filled = tops.length > 1 ? tops.filter((cell) => cell.layers.size + placementCount(cell) > 0) : tops;
  return filled.length === 1 ? filled[0] : undefined;
}

/** " at byte N", where the placement came from a file. */
export function placedAt({offset}: Placement): string {
  return offset === undefined ? "" : ` at byte ${offset}`;
}

/** The roots and every cell under them, each after all that it places. Refuses a cycle. Any depth is safe. */
export function childrenFirst(cells: ReadonlyMap<string, Cell>, roots: Iterable<Cell>): Cell[] {
  const done = new Set<Cell>();
  const open = new Set<Cell>();
  for (const root of roots) {
    const trail = done.has(root) ? [] : [{cell: root, next: 0}];
    while (trail.length > 0) {
      const step = trail[trail.length - 1];
      if (step.next === 0) open.add(step.cell);
      const placement = placementTable(step.cell).kinds[step.next++];
      if (!placement) {
        open.delete(step.cell);
        done.add(step.cell);
        trail.pop();
        continue;
      }
      const child = cells.get(placement.cell) as Cell;
      if (done.has(child)) continue;
      if (open.has(child)) {
        const loop = trail.slice(trail.findIndex(({cell}) => cell === child)).map(({cell}) => quote(cell.name));
        throw new InputError(
          `Cell ${quote(child.name)} contains itself, through a cycle of ${listOf(loop, 8)} that closes${placedAt(placement) || " on itself"}. Remove one of those placements.`,
        );
      }
      trail.push({cell: child, next: 0});
    }
  }
  return [...done];
}
