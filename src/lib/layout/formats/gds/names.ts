import {nameDecoder} from "../reading.js";
import type {Records} from "./records.js";

const SLOT_BITS = 12;

/**
 * Makes the function that reads the name in the record at the cursor. A chip spells a few hundred names hundreds of
 * thousands of times, so a record is first compared with the latest one that had the same hash.
 */
export function nameReader(records: Records): () => string {
  const {bytes, view} = records;
  const decode = nameDecoder();
  const names = new Array<string>(1 << SLOT_BITS).fill("");
  /** Where each name's record begins. 0 is the file's header, and so stands for none. */
  const starts = new Uint32Array(1 << SLOT_BITS);
  return () => {
    const {start, end} = records;
    // Four bytes at a time from the end. At most the record's length and type are left over.
    let hash = 0;
    for (let at = end - 4; at >= start; at -= 4) hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(at), 0x9e3779b1);
    const slot = hash >>> (32 - SLOT_BITS);
    const earlier = starts[slot];
    let same = earlier > 0 && view.getUint16(earlier) === end - start;
    for (let at = end - 4; same && at >= start; at -= 4)
      same = view.getInt32(at) === view.getInt32(at - start + earlier);
    if (!same) {
      names[slot] = decode(bytes, start + 4, records.stringEnd());
      starts[slot] = start;
    }
    return names[slot];
  };
}
