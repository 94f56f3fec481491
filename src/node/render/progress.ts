import {formatCount} from "../../lib/layout/limits.js";

export interface Progress {
  /** One more block is done. One that an earlier run made says nothing of the pace. */
  step(earlier?: boolean): void;
  /** Time passes. `ahead` is how many blocks' worth of work is done beyond the steps so far. */
  tick(ahead: number): void;
  end(): void;
}

export interface ProgressOptions {
  readonly write: (text: string) => void;
  /** A terminal gets one line, redrawn. A log gets a line now and then, less often as the job goes on. */
  readonly terminal: boolean;
  /** In seconds. */
  readonly now?: () => number;
}

/** In seconds. */
const SLOW_BLOCK = 1;

export function duration(seconds: number): string {
  const whole = Math.ceil(seconds);
  if (whole < 60) return `${whole} s`;
  const minutes = Math.floor(whole / 60);
  return minutes < 60
    ? `${minutes} min ${whole % 60} s`
    : `${formatCount(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

export function progress(total: number, {write, terminal, now = process.uptime}: ProgressOptions): Progress {
  const start = now();
  let [done, made, due, drawn] = [0, 0, 0.5, false];
  /** The pace counts from the first block's end, as that block also waited for the threads to start. */
  let first = 0;
  let latestStep = 0;
  /** As last shown. It never goes back. */
  let thousandths = 0;

  function show(elapsed: number, blocks: number, time: string): void {
    due = elapsed + (terminal ? 0.2 : Math.min(60, Math.max(1, elapsed / 5)));
    thousandths = Math.max(thousandths, Math.min(999, Math.floor((1000 * blocks) / total)));
    const line = `Rendering: ${(thousandths / 10).toFixed(1)}% done, ${time}`;
    write(terminal ? `\r${line}\x1b[K` : `${line}\n`);
    drawn = terminal;
  }

  return {
    step(earlier = false) {
      done++;
      if (earlier) return;
      const elapsed = now() - start;
      latestStep = elapsed;
      if (made++ === 0) first = elapsed;
      if (elapsed < due || done === total) return;
      const pace = made > 1 ? (elapsed - first) / (made - 1) : elapsed;
      show(elapsed, done, `about ${duration(pace * (total - done))} left`);
    },
    tick(ahead) {
      const elapsed = now() - start;
      if (elapsed < due || elapsed < latestStep + SLOW_BLOCK) return;
      // The pace so far says nothing of a slow block.
      show(elapsed, done + ahead, `${duration(Math.floor(elapsed))} so far`);
    },
    end() {
      if (drawn) write("\r\x1b[K");
      drawn = false;
    },
  };
}
