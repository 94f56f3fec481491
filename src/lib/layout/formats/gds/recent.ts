const SLOT_BITS = 12;

/**
 * What was made of some stretches of a file, for when the same bytes come again. A chip spells a few hundred names, and
 * beginnings of elements, hundreds of thousands of times. Only the latest stretch with each hash is kept.
 */
export class Recent<Value> {
  private readonly values = new Array<Value | undefined>(1 << SLOT_BITS).fill(undefined);
  private readonly starts = new Uint32Array(1 << SLOT_BITS);
  private readonly lengths = new Uint32Array(1 << SLOT_BITS);

  constructor(private readonly view: DataView) {}

  /** A stretch is whole records, so it has at least four bytes. */
  get(start: number, end: number): Value | undefined {
    const {view} = this;
    const slot = this.slotOf(start, end);
    const back = start - this.starts[slot];
    if (this.lengths[slot] !== end - start || view.getInt32(start) !== view.getInt32(start - back)) return undefined;
    for (let at = end - 4; at > start; at -= 4) if (view.getInt32(at) !== view.getInt32(at - back)) return undefined;
    return this.values[slot];
  }

  set(start: number, end: number, value: Value): Value {
    const slot = this.slotOf(start, end);
    this.starts[slot] = start;
    this.lengths[slot] = end - start;
    this.values[slot] = value;
    return value;
  }

  private slotOf(start: number, end: number): number {
    const {view} = this;
    let hash = 0;
    for (let at = end - 4; at >= start; at -= 4) hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(at), 0x9e3779b1);
    return hash >>> (32 - SLOT_BITS);
  }
}
