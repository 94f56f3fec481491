// The main thread hears signals and shows progress only between blocks, so it must never be long in one.
import {createContext, Script} from "node:vm";

/** In milliseconds. */
const LONGEST = 1000;

class TooSlow extends Error {}

/** Only a script can be stopped in the middle of a loop. */
let runner: {script: Script; context: {call?: () => unknown}} | undefined;

/**
 * Does some work, and returns false if that took too long. It is then stopped wherever it has got to, so whatever state it
 * was changing must not be used again. Work that tells of its progress is stopped as soon as it is sure to be late.
 */
export function briefly(work: (onProgress: (share: number) => void) => void): boolean {
  runner ??= {script: new Script("call()"), context: createContext({})};
  const start = performance.now();
  runner.context.call = () =>
    work((share) => {
      // The first parts are the slowest, as the code is still being compiled.
      if (performance.now() - start > LONGEST * (0.5 + share)) throw new TooSlow();
    });
  try {
    runner.script.runInContext(runner.context, {timeout: LONGEST, displayErrors: false});
    return true;
  } catch (error) {
    if (error instanceof TooSlow || (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT")
      return false;
    throw error;
  }
}
