// Names come from other people's files, and any message may hold one.
import {format} from "node:util";
import type {Command} from "commander";
import {printable} from "../lib/base/printable.js";

/** From now on, all that the console and these commands print has its control characters spelt out. */
export function printSafely(commands: readonly Command[]): void {
  for (const name of ["log", "warn", "error"] as const) {
    const print = console[name];
    console[name] = (...parts: unknown[]) => print(printable(format(...parts)));
  }
  for (const command of commands) command.configureOutput({outputError: (text, write) => write(printable(text))});
}
