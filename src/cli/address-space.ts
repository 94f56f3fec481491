// Node reserves about 10 GB of addresses for each WebAssembly memory, so that it need not check bounds. Under `ulimit -v`
// that fails, though none of it would be used. A flag makes Node check bounds instead, but only from its start.
import {existsSync, readFileSync} from "node:fs";

const CHECK_BOUNDS = "--disable-wasm-trap-handler";
const LIMITS_FILE = "/proc/self/limits";

/** In bytes, or undefined if there is none. */
function addressLimit(): number | undefined {
  const limit = existsSync(LIMITS_FILE) && /^Max address space +(\d+)/m.exec(readFileSync(LIMITS_FILE, "utf8"))?.[1];
  return limit ? Number(limit) : undefined;
}

/** Under such a limit, runs this command again with the flag, and ends as that run does. Otherwise it returns. */
export async function restartIfLimited(): Promise<void> {
  if (addressLimit() === undefined || process.execArgv.includes(CHECK_BOUNDS)) return;
  const {spawn} = await import("node:child_process");
  // glibc would also reserve 64 MB for each of many heaps.
  const env = {MALLOC_ARENA_MAX: "2", ...process.env};
  const child = spawn(process.execPath, [...process.execArgv, CHECK_BOUNDS, ...process.argv.slice(1)], {
    env,
    stdio: "inherit",
  });
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  for (const signal of signals) process.on(signal, () => child.kill(signal));
  const [code, signal] = await new Promise<[number | null, NodeJS.Signals | null]>((resolve, reject) => {
    child.on("error", reject).on("exit", (...ending) => resolve(ending));
  });
  if (signal === "SIGABRT" || signal === "SIGTRAP") console.error(`error: ${outOfAddresses()}`);
  else if (signal) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
  process.exit(code ?? 1);
}

function outOfAddresses(): string {
  const gigabytes = ((addressLimit() as number) / 1e9).toFixed(1);
  return `The job ran out of memory under the limit of ${gigabytes} GB that \`ulimit -v\` sets. Raise that limit, or lower --jobs.`;
}

/** The cause and the cure, if an unexpected error comes from that limit. */
export function limitBehind({message}: Error): string | undefined {
  const isAboutMemory = /out of memory|allocat|EAGAIN|ENOMEM/i.test(message);
  return isAboutMemory && addressLimit() !== undefined ? outOfAddresses() : undefined;
}
