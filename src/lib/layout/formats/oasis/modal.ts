import type {Repetition} from "../../model.js";
import type {Usage} from "../../usage.js";
import type {Cursor} from "./cursor.js";
import {readRepetition} from "./lists.js";

export interface Position {
  x: number;
  y: number;
}

/** The modal variables: what a record may leave out, to mean "as before". Each cell starts with a fresh set. */
export class Modal {
  relative = false;
  readonly placement: Position = {x: 0, y: 0};
  readonly geometry: Position = {x: 0, y: 0};
  readonly text: Position = {x: 0, y: 0};
  cell: string | undefined;
  layer: number | undefined;
  datatype: number | undefined;
  width: number | undefined;
  height: number | undefined;
  polygon: readonly number[] | undefined;
  path: readonly number[] | undefined;
  halfWidth: number | undefined;
  startExtension: number | undefined;
  endExtension: number | undefined;
  compactType: number | undefined;
  radius: number | undefined;
  private repetition: Repetition | undefined;

  constructor(
    private readonly cursor: Cursor,
    private readonly usage: Usage,
  ) {}

  /** The value of a variable that a record relies on. */
  known<T>(value: T | undefined, what: string): T {
    if (value === undefined) throw this.cursor.damaged(`a record leaves out its ${what}, and none came before`);
    return value;
  }

  /** Reads the x, y and repetition with which every element ends. `flags` has their bits, 0x10, 0x08 and 0x04. */
  locate(position: Position, flags: number): Repetition | undefined {
    const {cursor, relative} = this;
    if (flags & 0x10) position.x = cursor.signed() + (relative ? position.x : 0);
    if (flags & 0x08) position.y = cursor.signed() + (relative ? position.y : 0);
    if (!(flags & 0x04)) return undefined;
    const type = cursor.unsigned();
    if (type !== 0) this.repetition = readRepetition(cursor, this.usage, type);
    return this.known(this.repetition, "repetition");
  }
}
