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
  /** The latest name for each value of a hash. Most placements find theirs here, without making a string. */
  const recent = new Array<{spelling: Uint8Array; name: string} | undefined>(1 << RECENT_BITS).fill(undefined);

  function decode(spelling: Uint8Array): string {
    const key: string = Reflect.apply(String.fromCharCode, null, spelling);
    let name = names.get(key);
    if (name === undefined) {
      name = decoder.decode(spelling);
      while (taken.has(name)) name += `$${taken.size}`;
      names.set(key, name);
      taken.add(name);
    }
    return name;
  }

  let latest = {spelling: new Uint8Array(0) as Uint8Array, name: decode(new Uint8Array(0))};
  return (bytes, start, end) => {
    if (spells(latest.spelling, bytes, start, end)) return latest.name;
    if (end - start > LIMITS.nameBytes) throw layoutTooLarge(LIMITS.nameBytes, "bytes in one name");
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash + bytes[at], 0x9e3779b1);
    const slot = hash >>> (32 - RECENT_BITS);
    let found = recent[slot];
    if (!found || !spells(found.spelling, bytes, start, end)) {
      const spelling = bytes.subarray(start, end);
      found = {spelling, name: decode(spelling)};
      recent[slot] = found;
    }
    latest = found;
    return found.name;
  };
}

const RECENT_BITS = 12;

function spells(spelling: Uint8Array, bytes: Uint8Array, start: number, end: number): boolean {
  if (spelling.length !== end - start) return false;
  for (let i = spelling.length - 1; i >= 0; i--) if (bytes[start + i] !== spelling[i]) return false;
  return true;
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
