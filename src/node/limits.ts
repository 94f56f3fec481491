// What this process may use of the machine.
import {existsSync, readFileSync} from "node:fs";
import {availableParallelism} from "node:os";

const LIMITS_FILE = "/proc/self/limits";
/** The addresses that one thread and its kernels reserve, with room to spare. */
const THREAD_BYTES = 2e9;

/** The limit that `ulimit -v` sets, in bytes, or undefined if there is none. */
export function addressLimit(): number | undefined {
  const limit = existsSync(LIMITS_FILE) && /^Max address space +(\d+)/m.exec(readFileSync(LIMITS_FILE, "utf8"))?.[1];
  return limit ? Number(limit) : undefined;
}

/** One a core, or as many as fit under that limit. */
export function usualThreads(): number {
  return Math.max(1, Math.min(availableParallelism(), Math.floor((addressLimit() ?? Infinity) / THREAD_BYTES)));
}
