#!/usr/bin/env node
import {readFileSync} from "node:fs";
import {Command} from "commander";
import {flagOf, InputError, respell} from "../lib/base/errors.js";
import {GpuError} from "../lib/raster/gl/errors.js";
import {limitBehind, restartIfLimited} from "./address-space.js";
import {benchCommand} from "./bench.js";
import {exportCommand} from "./export.js";
import {fidelityCommand} from "./fidelity.js";
import {infoCommand} from "./info.js";
import {initCommand} from "./init.js";
import {methodsCommand} from "./methods.js";
import {notebookCommand} from "./notebook.js";
import {printCommand} from "./print.js";
import {renderCommand} from "./render.js";
import {shaderCommand} from "./shader.js";
import {studyCommand} from "./study.js";
import {printSafely} from "./terminal.js";

const {version, description} = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));

// Each command imports its heavy libraries in its action, so that the others start quickly.
const commands = [
  renderCommand(),
  infoCommand(),
  exportCommand(),
  methodsCommand(),
  fidelityCommand(),
  printCommand(),
  studyCommand(),
  shaderCommand(),
  benchCommand(),
  notebookCommand(),
  initCommand(),
];

const program = new Command("micropixel").description(description).version(version);
for (const command of commands) program.addCommand(command);
printSafely([program, ...commands]);
await restartIfLimited();

// A reader such as `head` may close the pipe before we are done.
process.stdout.on("error", ({code, message}: NodeJS.ErrnoException) => {
  if (code !== "EPIPE") console.error(`error: Cannot write to standard output: ${message}.`);
  process.exit(code === "EPIPE" ? 0 : 1);
});

try {
  await program.parseAsync();
} catch (error) {
  const {message, stack} = error as Error;
  const limit = limitBehind(error as Error);
  if (limit) console.error(`error: ${limit}`);
  else if (error instanceof InputError || error instanceof GpuError)
    console.error(`error: ${respell(message, flagOf)}`);
  else if (process.env.MICROPIXEL_DEBUG) console.error(stack);
  else console.error(`error: ${message}\nThis may be a fault in Micropixel. MICROPIXEL_DEBUG=1 shows where it arose.`);
  process.exitCode = 1;
}
