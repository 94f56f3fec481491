// Node reserves about 10 GB of addresses for each WebAssembly memory, so that it need not check bounds. Under `ulimit -v`
// that fails, though none of it would be used. A flag makes Node check bounds instead, but only from its start.
import {addressLimit} from "../node/limits.js";

const CHECK_BOUNDS = "--disable-wasm-trap-handler";
/** A memory still reserves as much as it may grow to, so each gets only this share of the limit. */
const KERNEL_SHARE = 1 / 16;
const PAGE_BYTES = 2 ** 16;
const MOST_PAGES = 2 ** 16;

/** Under such a limit, runs this command again with the flag, and ends as that run does. Otherwise it returns. */
export async function restartIfLimited(): Promise<void> {
  const limit = addressLimit();
  if (limit === undefined || process.execArgv.includes(CHECK_BOUNDS)) return;
  const {spawn} = await import("node:child_process");
  // glibc would also reserve 64 MB for each of many heaps.
  const env = {MALLOC_ARENA_MAX: "2", ...process.env};
  const pages = `--wasm-max-mem-pages=${Math.min(MOST_PAGES, Math.floor((KERNEL_SHARE * limit) / PAGE_BYTES))}`;
  const child = spawn(process.execPath, [...process.execArgv, CHECK_BOUNDS, pages, ...process.argv.slice(1)], {
    env,
    stdio: "inherit",
  });
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  // A terminal sends its Ctrl+C to both processes.
  for (const signal of signals)
    process.on(signal, () => (signal === "SIGINT" && process.stderr.isTTY) || child.kill(signal));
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

/** The cause and the cure, if an error comes from that limit. A kernel that runs out takes it for its own 2 GB. */
export function limitBehind({message}: Error): string | undefined {
  const isAboutMemory = /out of memory|allocat|EAGAIN|ENOMEM|(in|needs? more than) 2 GB/i.test(message);
  return isAboutMemory && KERNEL_SHARE * (addressLimit() ?? Infinity) < 2 ** 31 ? outOfAddresses() : undefined;
}
