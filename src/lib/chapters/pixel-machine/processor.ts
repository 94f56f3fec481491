// The clock and the input FIFO that every node has. Messages are followed one at a time from the host to the pixels, so
// the moment at which each earlier one left each FIFO is known by the time that a later one needs its room.
import {FIFO_WORDS} from "./memory.js";

export class Processor {
  /** The cycle at which it has done all that it was given. */
  clock = 0;
  /** How many of those cycles it spent working, and not waiting. */
  busy = 0;
  // A ring of the messages in the FIFO: their lengths, and when they are taken out.
  private readonly lengths = new Uint16Array(FIFO_WORDS);
  private readonly takenAt = new Float64Array(FIFO_WORDS);
  private oldest = 0;
  private next = 0;
  private held = 0;
  private freeAt = 0;

  /** The first cycle at which its FIFO has room for a message. */
  roomFor(words: number): number {
    while (this.held + words > FIFO_WORDS) {
      this.freeAt = this.takenAt[this.oldest];
      this.held -= this.lengths[this.oldest];
      this.oldest = (this.oldest + 1) % FIFO_WORDS;
    }
    return this.freeAt;
  }

  /** Takes a message for which there was room, as soon as it has arrived and the last one is done. */
  take(words: number, arrival: number, cycles: number): void {
    this.waitUntil(arrival);
    this.lengths[this.next] = words;
    this.takenAt[this.next] = this.clock;
    this.next = (this.next + 1) % FIFO_WORDS;
    this.held += words;
    this.work(cycles);
  }

  work(cycles: number): void {
    this.clock += cycles;
    this.busy += cycles;
  }

  waitUntil(cycle: number): void {
    if (cycle > this.clock) this.clock = cycle;
  }
}
