import type {LayoutBuilder} from "../../builder.js";
import {LIMITS, layoutTooLarge} from "../../limits.js";
import {layerNumbers} from "../../names.js";
import {damaged, nameDecoder} from "../reading.js";
import type {Cursor} from "./cursor.js";

type Interval = readonly [low: number, high: number];

/** The names of cells and layers. A table may come after its use, so they are applied when the file has been read. */
export class NameTables {
  private readonly decode = nameDecoder();
  private readonly cellNames = new Map<number, string>();
  /** For each number in use: the name that stands in for it, and where it is first used. */
  private readonly standIns = new Map<number, {standIn: string; offset: number}>();
  private readonly layerNames: {name: string; layers: Interval; datatypes: Interval}[] = [];

  constructor(private readonly cursor: Cursor) {}

  readName(): string {
    const bytes = this.cursor.string();
    return this.decode(bytes, 0, bytes.length);
  }

  readCellName(numbered: boolean): void {
    const {cursor, cellNames} = this;
    const name = this.readName();
    const number = numbered ? cursor.unsigned() : cellNames.size;
    if ((cellNames.get(number) ?? name) !== name) throw cursor.damaged(`cell number ${number} gets a second name`);
    if (cellNames.set(number, name).size > LIMITS.cells) throw layoutTooLarge(LIMITS.cells, "cells");
  }

  /** Reads a cell's number, and gives a name to stand in for it. No decoded text holds a lone surrogate. */
  readCellNumber(): string {
    const number = this.cursor.unsigned();
    let use = this.standIns.get(number);
    if (!use) {
      use = {standIn: `\ud800${number}`, offset: this.cursor.offset};
      if (this.standIns.set(number, use).size > LIMITS.cells) throw layoutTooLarge(LIMITS.cells, "cells");
    }
    return use.standIn;
  }

  readLayerName(forGeometry: boolean): void {
    const entry = {name: this.readName(), layers: this.readInterval(), datatypes: this.readInterval()};
    if (forGeometry && this.layerNames.push(entry) > LIMITS.layerNames) {
      throw layoutTooLarge(LIMITS.layerNames, "layer names");
    }
  }

  /** The true name of each stand-in. */
  resolveCells(): Map<string, string> {
    return new Map(
      [...this.standIns].map(([number, {standIn, offset}]) => {
        const name = this.cellNames.get(number);
        if (name === undefined) throw damaged("OASIS", `byte ${offset}`, `cell number ${number} has no CELLNAME`);
        return [standIn, name];
      }),
    );
  }

  /** A name covers ranges of layers and datatypes, which may be endless. It goes to those that have shapes. */
  nameLayers(builder: LayoutBuilder): void {
    const layers = builder.layers().map((key) => ({key, numbers: layerNumbers(key)}));
    if (layers.length * this.layerNames.length > LIMITS.layerNamePairs) {
      throw layoutTooLarge(LIMITS.layerNamePairs, "pairs of a layer and a layer name");
    }
    const within = (value: number, [low, high]: Interval) => value >= low && value <= high;
    for (const entry of this.layerNames) {
      for (const {key, numbers} of layers) {
        if (within(numbers[0], entry.layers) && within(numbers[1], entry.datatypes)) builder.nameLayer(entry.name, key);
      }
    }
  }

  /** Everything, up to a bound, from a bound, one value, or between two bounds. */
  private readInterval(): Interval {
    const {cursor} = this;
    const type = cursor.unsigned();
    if (type > 4) throw cursor.damaged(`a layer name has the unknown interval type ${type}`);
    const low = type < 2 ? 0 : cursor.wide();
    return [low, type === 0 || type === 2 ? Infinity : type === 3 ? low : cursor.wide()];
  }
}
