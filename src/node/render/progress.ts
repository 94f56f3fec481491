import {formatCount} from "../../lib/layout/limits.js";

export interface Progress {
  /** One more block is done. One that an earlier run made says nothing of the pace. */
  step(earlier?: boolean): void;
  end(): void;
}

export interface ProgressOptions {
  readonly write: (text: string) => void;
  /** A terminal gets one line, redrawn. A log gets a line now and then, less often as the job goes on. */
  readonly terminal: boolean;
  /** In seconds. */
  readonly now?: () => number;
}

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
  return {
    step(earlier = false) {
      done++;
      if (earlier) return;
      const elapsed = now() - start;
      if (made++ === 0) first = elapsed;
      if (elapsed < due || done === total) return;
      due = elapsed + (terminal ? 0.2 : Math.min(60, Math.max(1, elapsed / 5)));
      const share = (Math.floor((1000 * done) / total) / 10).toFixed(1);
      const pace = made > 1 ? (elapsed - first) / (made - 1) : elapsed;
      const line = `Rendering: ${share}% done, about ${duration(pace * (total - done))} left`;
      write(terminal ? `\r${line}\x1b[K` : `${line}\n`);
      drawn = terminal;
    },
    end() {
      if (drawn) write("\r\x1b[K");
      drawn = false;
    },
  };
}
