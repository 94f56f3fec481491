import {InputError} from "../../base/errors.js";
import type {FinishOptions} from "../builder.js";
import {LIMITS, layoutTooLarge} from "../limits.js";

export interface ReadOptions extends FinishOptions {
  /** Called now and then with the share done, rising from 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
}

/** Bytes between two reports of progress. */
export const PROGRESS_BYTES = 1 << 20;

export function damaged(format: string, where: string, cause: string): InputError {
  return new InputError(`The ${format} file is damaged at ${where}: ${cause}. Export or download it again.`);
}

export function truncated(format: string, length: number, missing: string): InputError {
  return new InputError(
    `The ${format} file is truncated: it ends at byte ${length}, ${missing}. Export or download it again.`,
  );
}

/** Decodes the names of one file, each once. Different bytes give different names, even where they are not UTF-8. */
export function nameDecoder(): (bytes: Uint8Array, start: number, end: number) => string {
  const decoder = new TextDecoder();
  const names = new Map<string, string>();
  const taken = new Set<string>();
  // Most placements name the same cell as the one before.
  let last = {bytes: new Uint8Array(0) as Uint8Array, name: ""};
  return (bytes, start, end) => {
    let same = last.bytes.length === end - start;
    for (let i = end - start - 1; same && i >= 0; i--) same = bytes[start + i] === last.bytes[i];
    if (same) return last.name;
    if (end - start > LIMITS.nameBytes) throw layoutTooLarge(LIMITS.nameBytes, "bytes in one name");
    const spelling = bytes.subarray(start, end);
    const key: string = Reflect.apply(String.fromCharCode, null, spelling);
    let name = names.get(key);
    if (name === undefined) {
      name = decoder.decode(spelling);
      while (taken.has(name)) name += `$${taken.size}`;
      names.set(key, name);
      taken.add(name);
    }
    last = {bytes: spelling, name};
    return name;
  };
}

/** Gives "68/20" for a layer and a datatype. Runs of shapes on one layer share one string, and so its hash. */
export function layerKeys(): (layer: number, datatype: number) => string {
  let lastLayer = -1;
  let lastDatatype = -1;
  let key = "";
  return (layer, datatype) => {
    if (layer !== lastLayer || datatype !== lastDatatype) key = `${layer}/${datatype}`;
    lastLayer = layer;
    lastDatatype = datatype;
    return key;
  };
}

/** Database units and magnifications outside this range come only from damage, and would overflow in the query. */
export function isSaneScale(value: number): boolean {
  return value >= 1e-12 && value <= 1e12;
}

/** A database unit in µm, as the decimal that was meant: no binary format holds 0.001, and writers round differently. */
export function saneUnit(unit: number, refuse: (cause: string) => Error): number {
  if (!isSaneScale(unit)) throw refuse(`its database unit is ${unit} µm`);
  const decimal = Number(unit.toPrecision(6));
  return Math.abs(decimal - unit) < 1e-13 * unit ? decimal : unit;
}
