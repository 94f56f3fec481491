import {InputError, option} from "../base/errors.js";
import {CellBuilder} from "./cell-builder.js";
import {childrenFirst, placedAt} from "./hierarchy.js";
import {LIMITS, layoutTooLarge} from "./limits.js";
import type {Cell, Layout, LayoutFormat, Placement} from "./model.js";
import {listOf, quote} from "./names.js";
import {placementTable} from "./placements.js";
import {Usage} from "./usage.js";

export type {CellBuilder, PathOptions, PlaceOptions} from "./cell-builder.js";

export interface FinishOptions {
  /** Leaves out placements of cells that the layout does not define, with a warning, where it would be refused. */
  readonly allowMissingCells?: boolean;
  readonly onWarning?: (message: string) => void;
}

/** Collects cells into a Layout. The readers and the generated patterns all go through it. */
export class LayoutBuilder {
  readonly usage: Usage;
  private cells = new Map<string, CellBuilder>();
  private readonly spare = new Map<string, Float64Array>();
  private readonly layerNames = new Map<string, Set<string>>();

  /** `unit` is the database unit in µm, and `fileBytes` the size of the file that is being read. */
  constructor(
    readonly unit: number,
    readonly format: LayoutFormat = "generated",
    fileBytes = Infinity,
  ) {
    this.usage = new Usage(fileBytes);
  }

  has(name: string): boolean {
    return this.cells.has(name);
  }

  /** The cell of that name, which is made on first use. */
  cell(name: string): CellBuilder {
    let cell = this.cells.get(name);
    if (!cell) {
      if (this.cells.size >= LIMITS.cells) throw layoutTooLarge(LIMITS.cells, "cells");
      this.usage.addCellLayer();
      cell = new CellBuilder(name, this.usage, this.spare);
      this.cells.set(name, cell);
    }
    return cell;
  }

  /** Renames cells and their placements, for a format that gives names after their use. No two may end up alike. */
  renameCells(names: ReadonlyMap<string, string>): void {
    for (const cell of this.cells.values()) cell.rename(names);
    this.cells = new Map([...this.cells.values()].map((cell) => [cell.name, cell]));
  }

  /** The layers that have shapes so far. */
  layers(): string[] {
    return [...new Set([...this.cells.values()].flatMap((cell) => [...cell.layerKeys()]))];
  }

  /** Gives a layer a name. One name may stand for several layers. */
  nameLayer(name: string, layer: string): this {
    this.layerNames.set(name, (this.layerNames.get(name) ?? new Set<string>()).add(layer));
    return this;
  }

  finish(options: FinishOptions = {}): Layout {
    const cells = new Map([...this.cells].map(([name, cell]) => [name, cell.finish()]));
    const layerNames = new Map([...this.layerNames].map(([name, layers]) => [name, [...layers]]));
    return linkLayout({format: this.format, unit: this.unit, cells, layerNames}, options);
  }
}

/** KLayout's record of library and parametric cells. It places them all, but is no part of the design. */
const CONTEXT_CELL = "$$$CONTEXT_INFO$$$";

/** Checks that the placements name existing cells and form no cycle. */
export function linkLayout(layout: Layout, {allowMissingCells, onWarning}: FinishOptions): Layout {
  const cells = new Map<string, Cell>(layout.cells);
  cells.delete(CONTEXT_CELL);
  const missing = new Set<string>();
  let first = "";
  const exists = (placement: Placement) => cells.has(placement.cell);
  for (const cell of cells.values()) {
    const {kinds} = placementTable(cell);
    if (kinds.every(exists)) continue;
    for (const placement of kinds) {
      if (exists(placement)) continue;
      first ||= `first in ${quote(cell.name)}${placedAt(placement)}`;
      missing.add(placement.cell);
    }
    cells.set(cell.name, {...cell, placements: cell.placements.filter(exists)});
  }
  if (missing.size > 0) {
    const what = missing.size > 1 ? `${missing.size} cells` : "a cell";
    const cause = `The layout places ${what} that it does not define: ${listOf([...missing].map(quote))} (${first}).`;
    if (!allowMissingCells) {
      throw new InputError(
        `${cause} Export it with all its cells, or leave the missing ones out with ${option("allowMissingCells")}.`,
      );
    }
    onWarning?.(`${cause} Those placements are left out.`);
  }
  childrenFirst(cells, cells.values());
  return {...layout, cells};
}
