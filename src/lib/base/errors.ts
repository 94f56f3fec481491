/** A refusal of the user's file or request. Its message names the cause and the cure, and is shown without a trace. */
export class InputError extends Error {
  override name = "InputError";
}

/** Names one of the library's options in a message. The command line, studies and pages each `respell` it their way. */
export function option(name: string): string {
  return `the option \`${name}\``;
}

/** A message with each `option` in it written as `spell` has it, such as `--cell`. */
export function respell(message: string, spell: (name: string) => string): string {
  return message.replace(/the option `(\w+)`/g, (_, name) => spell(name));
}

/** An option's flag on the command line: `innerSigma` is `--inner-sigma`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** An error as plain data. One that is cloned to another thread as it is loses its class, its name and its code. */
export interface PackedError {
  readonly name: string;
  readonly message: string;
  readonly stack?: string;
  /** Of a system call that failed. */
  readonly code?: string;
  readonly syscall?: string;
}

/** The result of work in another thread, or the error that it threw. */
export type Outcome<Result> = {readonly result: Result} | {readonly error: PackedError};

/** Call it in the worker: runs the work, and packs its result or its error so that either can be posted. */
export async function outcomeOf<Result>(work: () => Result | Promise<Result>): Promise<Outcome<Result>> {
  try {
    return {result: await work()};
  } catch (thrown) {
    const {name, message, stack, code, syscall}: PackedError =
      thrown instanceof Error ? thrown : new Error(`${thrown}`);
    return {error: {name, message, stack, code, syscall}};
  }
}

/** In the thread that waits: the result, or the error thrown again. */
export function resultOf<Result>(outcome: Outcome<Result>): Result {
  if ("result" in outcome) return outcome.result;
  throw Object.assign(outcome.error.name === "InputError" ? new InputError() : new Error(), outcome.error);
}
