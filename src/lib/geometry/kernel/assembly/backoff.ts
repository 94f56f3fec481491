// The parts of one stamp tend to be alike. So a short cut that has failed is not tried again for a while, and for longer
// after each failure in a row. That changes only the time, never the pixels.

@unmanaged
class Backoff {
  turnsToSkip: i32;
  pause: i32;

  @inline isDue(): bool {
    this.turnsToSkip = max(this.turnsToSkip - 1, -1);
    return this.turnsToSkip < 0;
  }

  @inline note(success: bool): void {
    this.turnsToSkip = this.pause = success ? 0 : min(4 * this.pause + 7, 1023);
  }
}

/** Looking for lone shapes in a tile of rectangles. */
export const loneRects = changetype<Backoff>(memory.data(offsetof<Backoff>(), 8));
/** Counting ranks. */
export const counting = changetype<Backoff>(memory.data(offsetof<Backoff>(), 8));

export function resetBackoffs(): void {
  loneRects.note(true);
  counting.note(true);
}
