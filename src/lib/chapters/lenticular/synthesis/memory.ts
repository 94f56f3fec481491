/** What a store holds, in the order of the accounts. */
export const CONTENTS = ["left and right views", "disparity", "in-between views", "panel"] as const;
export type Contents = (typeof CONTENTS)[number];
export type Place = "external" | "internal";

/** Memory that counts the bytes that go in and out. */
export class Store {
  readonly place: Place;
  readonly contents: Contents;
  readonly bytes: Uint8Array;
  reads = 0;
  writes = 0;

  constructor(place: Place, contents: Contents, bytes: Uint8Array) {
    this.place = place;
    this.contents = contents;
    this.bytes = bytes;
  }

  /** Takes one byte from another store. */
  take(to: number, source: Store, from: number): void {
    this.bytes[to] = source.bytes[from];
    source.reads++;
    this.writes++;
  }

  /** As `take`, with places counted in pixels. */
  takePixel(to: number, source: Store, from: number): void {
    for (let colour = 0; colour < 3; colour++) this.take(3 * to + colour, source, 3 * from + colour);
  }

  takeRun(to: number, source: Store, from: number, length: number): void {
    this.bytes.set(source.bytes.subarray(from, from + length), to);
    source.reads += length;
    this.writes += length;
  }
}

/** In bytes. */
export interface Account {
  readonly contents: Contents;
  /** From and to external memory, in one frame. */
  readonly read: number;
  readonly written: number;
  /** The size of its line buffers on the chip. */
  readonly buffered: number;
}

export function accountsOf(stores: readonly Store[]): Account[] {
  return CONTENTS.map((contents) => {
    const total = (place: Place, bytes: (store: Store) => number): number =>
      stores.reduce((sum, store) => sum + (store.place === place && store.contents === contents ? bytes(store) : 0), 0);
    return {
      contents,
      read: total("external", ({reads}) => reads),
      written: total("external", ({writes}) => writes),
      buffered: total("internal", ({bytes}) => bytes.length),
    };
  });
}
