import type {Outcome} from "../../lib/base/errors.js";
import {outcomeOf, resultOf} from "../../lib/base/errors.js";
import {outOfTime, TIME_LIMIT} from "../../lib/raster/methods/own.js";
import type {Job} from "./notice.js";

/** Each takes one argument, and may report the share that it has done. */
export type Tasks = Record<string, (input: never, onProgress: (share: number) => void) => unknown>;

type Request = {id: number; name: string; input: unknown};
type Reply = {id: number} & ({share: number} | Outcome<unknown>);
/** Names the user's code that the worker has entered, or says that it has left it. */
type Watch = {running: string | undefined};

/** In the worker's module: answers calls, one at a time and in order. */
export function serve(tasks: Tasks): void {
  let queue = Promise.resolve();
  addEventListener("message", ({data: {id, name, input}}: MessageEvent<Request>) => {
    queue = queue.then(async () => {
      // The reply is posted inside, so that a result which cannot be cloned is an error too.
      const outcome = await outcomeOf(async () => {
        postMessage({id, result: await tasks[name](input as never, (share) => postMessage({id, share}))});
      });
      if ("error" in outcome) postMessage({id, ...outcome});
    });
  });
}

/** In the worker, before and after a user's code. If the second call is late, the page ends the worker. */
export function announce(running: Watch["running"]): void {
  postMessage({running});
}

/** Milliseconds that a cancelled call may still take, which saves setting the worker up again. */
const GRACE = 1500;

export interface Connection<T extends Tasks> {
  call<Name extends keyof T & string>(
    name: Name,
    input: Parameters<T[Name]>[0],
    job?: Job,
  ): Promise<Awaited<ReturnType<T[Name]>>>;
  /** Ends the worker. Calls that are under way are cancelled. */
  close(): void;
}

/**
 * In the page: `connect<typeof tasks>(import.meta.resolve("./my-worker.js"))`. A busy worker cannot receive messages,
 * so cancelling a call terminates it. The next call starts a new one, which first repeats `setUp`.
 */
export function connect<T extends Tasks>(url: string, setUp?: {name: keyof T & string; input: unknown}): Connection<T> {
  const pending = new Map<number, {request: Request; hear(reply: Reply): void}>();
  let worker: Worker | undefined;
  let calls = 0;
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  function watch({running}: Watch): void {
    clearTimeout(watchdog);
    if (running === undefined) return;
    watchdog = setTimeout(async () => {
      // Calls are answered in order, so the one that hangs is the oldest.
      const [oldest] = pending.values();
      if (!oldest) return stop();
      const {id} = oldest.request;
      drop(id);
      oldest.hear({id, ...(await outcomeOf(() => Promise.reject(outOfTime(running, TIME_LIMIT))))});
    }, 1000 * TIME_LIMIT);
  }
  function send(request: Request): void {
    if (!worker) {
      worker = new Worker(url, {type: "module"});
      worker.onmessage = ({data}: MessageEvent<Reply | Watch>) =>
        "id" in data ? pending.get(data.id)?.hear(data) : watch(data);
      worker.onerror = ({message}) => end("Error", `The worker stopped: ${message ?? "it could not be loaded"}.`);
      if (setUp && request.name !== setUp.name) worker.postMessage({id: 0, ...setUp});
    }
    worker.postMessage(request);
  }
  function stop(): void {
    clearTimeout(watchdog);
    worker?.terminate();
    worker = undefined;
  }
  function drop(id: number): void {
    if (!pending.delete(id)) return;
    stop();
    for (const {request} of pending.values()) send(request);
  }
  function end(name: string, message: string): void {
    stop();
    for (const [id, {hear}] of pending) hear({id, error: {name, message}});
  }
  const call: Connection<T>["call"] = (name, input, {signal, onProgress} = {}) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const request = {id: ++calls, name, input};
      const abort = (): void => {
        reject(signal?.reason);
        if (setUp) setTimeout(drop, GRACE, request.id);
        else drop(request.id);
      };
      const hear = (reply: Reply): void => {
        if ("share" in reply) {
          if (!signal?.aborted) onProgress?.(reply.share);
          return;
        }
        pending.delete(request.id);
        signal?.removeEventListener("abort", abort);
        try {
          resolve(resultOf(reply) as never);
        } catch (error) {
          reject(error);
        }
      };
      send(request);
      pending.set(request.id, {request, hear});
      signal?.addEventListener("abort", abort);
    });
  return {call, close: () => end("AbortError", "Cancelled.")};
}
