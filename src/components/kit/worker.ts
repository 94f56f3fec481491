// Calls from a page to the functions of a worker, with progress and cancel.
import {InputError} from "../../lib/base/errors.js";
import type {Job} from "./notice.js";

/** Each takes one argument, and may report the share that it has done. */
export type Tasks = Record<string, (input: never, onProgress: (share: number) => void) => unknown>;

type Request = {id: number; name: string; input: unknown};
type Reply = {id: number; share?: number; result?: unknown; error?: {name: string; message: string; stack?: string}};

/** In the worker's module: answers calls, one at a time and in order. */
export function serve(tasks: Tasks): void {
  let queue = Promise.resolve();
  addEventListener("message", ({data: {id, name, input}}: MessageEvent<Request>) => {
    queue = queue.then(async () => {
      try {
        postMessage({id, result: await tasks[name](input as never, (share) => postMessage({id, share}))});
      } catch (error) {
        const {name, message, stack} = error as Error;
        postMessage({id, error: {name, message, stack}});
      }
    });
  });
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
 * In the page: `connect<typeof tasks>(import.meta.resolve("./my-worker.js"))`. A busy worker hears nothing, so to cancel
 * is to end it. The next call gets a new one, which first repeats `setUp`.
 */
export function connect<T extends Tasks>(url: string, setUp?: {name: keyof T & string; input: unknown}): Connection<T> {
  const pending = new Map<number, {request: Request; hear(reply: Reply): void}>();
  let worker: Worker | undefined;
  let calls = 0;
  function send(request: Request): void {
    if (!worker) {
      worker = new Worker(url, {type: "module"});
      worker.onmessage = ({data}: MessageEvent<Reply>) => pending.get(data.id)?.hear(data);
      worker.onerror = ({message}) => end("Error", `The worker stopped: ${message ?? "it could not be loaded"}.`);
      if (setUp && request.name !== setUp.name) worker.postMessage({id: 0, ...setUp});
    }
    worker.postMessage(request);
  }
  function stop(): void {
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
      const hear = ({share, result, error}: Reply): void => {
        if (share !== undefined) {
          if (!signal?.aborted) onProgress?.(share);
          return;
        }
        pending.delete(request.id);
        signal?.removeEventListener("abort", abort);
        if (error) reject(Object.assign(error.name === "InputError" ? new InputError() : new Error(), error));
        else resolve(result as never);
      };
      send(request);
      pending.set(request.id, {request, hear});
      signal?.addEventListener("abort", abort);
    });
  return {call, close: () => end("AbortError", "Cancelled.")};
}
