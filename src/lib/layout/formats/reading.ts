import {InputError} from "../../base/errors.js";
import type {FinishOptions} from "../builder.js";
import {formatCount, LIMITS, layoutTooLarge} from "../limits.js";

export interface ReadOptions extends FinishOptions {
  /** Called now and then with the share done, rising from 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
}

/** How to take a file where it leaves a choice. As plain data, they can go to a worker or into a job's record. */
export interface FileChoices {
  readonly allowMissingCells?: boolean;
  /** Which file of an archive to read. */
  readonly member?: string;
  /** A DXF drawing's unit, such as "um", in place of the one that it states. */
  readonly unit?: string;
  /** Fills every closed outline of a DXF drawing, where one inside another would be a hole. */
  readonly fillOutlines?: boolean;
  /** The widest gap between two loose lines of a DXF drawing that still joins them, in µm. */
  readonly joinWithin?: number;
}

export type LoadOptions = ReadOptions & FileChoices;

/** For the command line, which knows its layers before it reads. The package does not offer it. */
export interface LayerChoice {
  /** A GDSII layer with another number is listed as usual, but its polygons and paths are not kept. */
  readonly layerNumbers?: ReadonlySet<number>;
}

export const CHOICE_NAMES = ["allowMissingCells", "member", "unit", "fillOutlines", "joinWithin"] as const;

/** The choices that are made among other settings. */
export function choicesOf(settings: FileChoices): FileChoices {
  return Object.fromEntries(
    CHOICE_NAMES.flatMap((name) => (settings[name] === undefined ? [] : [[name, settings[name]]])),
  );
}

/** Counts each kind of doubt about a file, so that it gets one warning however often it arises. */
export class Doubts {
  private readonly kinds = new Map<string, {count: number; first: string}>();

  /** `doubt` is a sentence without its full stop, and `place` says where it arose. */
  add(doubt: string, place: () => string): void {
    const kind = this.kinds.get(doubt) ?? {count: 0, first: place()};
    kind.count++;
    this.kinds.set(doubt, kind);
  }

  report({onWarning}: ReadOptions): void {
    for (const [doubt, {count, first}] of this.kinds) {
      onWarning?.(`${doubt}. The file has ${count === 1 ? "1," : `${formatCount(count)}, the first`} ${first}.`);
    }
  }
}

/** Bytes between two reports of progress. */
export const PROGRESS_BYTES = 1 << 20;

export function damaged(format: string, where: string, cause: string): InputError {
  return new InputError(`The ${format} file is damaged at ${where}: ${cause}. Export or download it again.`);
}

/** For a file that is whole, but says what cannot be drawn: fetching it again would not help. */
export function invalid(format: string, where: string, cause: string): InputError {
  return new InputError(`The ${format} file has a fault at ${where}: ${cause}. Correct it in the tool that made it.`);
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
