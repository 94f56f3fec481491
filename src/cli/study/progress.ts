import {printable} from "../../lib/base/printable.js";
import type {Progress} from "../../lib/fidelity/sweep.js";
import {formatCount} from "../../lib/layout/limits.js";
import {counted} from "../../lib/report/measures.js";

/** Shows a sweep's progress on stderr: in place on a terminal, and a line every few seconds in a log. */
export function progressLine(quiet = false) {
  const {stderr} = process;
  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  let last: Progress = {done: 0, cached: 0, total: 0};
  let shown = -Infinity;
  let doing = "Measuring";
  /** Of the sweeps before the present one. */
  const earlier = {cached: 0, total: 0};
  const erase = stderr.isTTY ? "\r\x1b[K" : "";
  return {
    onProgress(progress: Progress): void {
      last = progress;
      if (quiet || seconds() - shown < (stderr.isTTY ? 0.1 : 5)) return;
      shown = seconds();
      const {done, total} = progress;
      const text = `${doing}: ${Math.floor((100 * done) / total)}% (${formatCount(done)} of ${formatCount(total)})`;
      stderr.write(`${erase}${text}${stderr.isTTY ? "" : "\n"}`);
    },
    /** Another sweep begins. */
    begin(words: string): void {
      earlier.cached += last.cached;
      earlier.total += last.total;
      [doing, last, shown] = [printable(words), {done: 0, cached: 0, total: 0}, -Infinity];
    },
    clear(): void {
      if (!quiet) stderr.write(erase);
    },
    finish(): void {
      const [cached, total] = [earlier.cached + last.cached, earlier.total + last.done];
      const reused = cached > 0 ? `, and ${formatCount(cached)} from the cache` : "";
      if (!quiet)
        stderr.write(
          `${erase}${counted(total - cached, "measurement")} computed${reused}, in ${seconds().toFixed(1)} s.\n`,
        );
    },
  };
}
