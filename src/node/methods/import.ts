// Runs a user's method's module in this thread, and puts a time limit on each call of it.
import {spawnSync} from "node:child_process";
import {register} from "node:module";
import {fileURLToPath} from "node:url";
import {createContext, Script} from "node:vm";
import {InputError, option} from "../../lib/base/errors.js";
import type {Method} from "../../lib/raster/methods/method.js";
import {describeThrown, methodOfModule, methodTitle, outOfTime, watched} from "../../lib/raster/methods/own.js";
import {type MethodModule, moduleAt} from "./module.js";

export const MORE_TIME = `, or allow more with ${option("timeLimit")}`;

/** A hook that makes "micropixel" mean this very package, wherever the method's file lies. */
export const RESOLVE_US = `data:text/javascript,${encodeURIComponent(`
  export const resolve = (name, context, next) =>
    next(name, /^micropixel($|\\/)/.test(name) ? {...context, parentURL: ${JSON.stringify(import.meta.url)}} : context);
`)}`;

export async function importMethod(module: MethodModule): Promise<Method> {
  const {file, url, sha256, timeLimit} = module;
  if (module.importsUs) register(RESOLVE_US);
  // The query keeps Node from answering with an earlier version of the file.
  const exported = await import(`${url}?${sha256}`).catch((error) => {
    if (error?.code === "ERR_UNKNOWN_FILE_EXTENSION" && /\.[cm]?ts$/.test(url)) {
      throw new InputError(`Node ${process.version} does not run TypeScript. Compile ${file} to a .mjs file first.`);
    }
    const where = error instanceof SyntaxError ? lineOfSyntaxError(url) : "";
    throw new InputError(`Cannot load the method in ${file}: ${describeThrown(error, file)}${where}`, {cause: error});
  });
  if ((await moduleAt(fileURLToPath(url), file, timeLimit)).sha256 !== sha256) {
    throw new InputError(`${file} has changed while it was in use. Run the command again.`);
  }
  const method = {...methodOfModule(exported, file), sha256};
  return watched(method, timeLimited(timeLimit, methodTitle(method)));
}

/** A failed import does not say where, but Node's own check does. */
function lineOfSyntaxError(url: string): string {
  const {stderr} = spawnSync(process.execPath, ["--check", fileURLToPath(url)], {encoding: "utf8"});
  const line = /^.*:(\d+)\r?$/m.exec(stderr ?? "")?.[1];
  return line ? ` (line ${line})` : "";
}

/** Node can interrupt a running loop only through the timeout of a `vm` script, so each call is made from one. */
function timeLimited(seconds: number, title: string) {
  const [script, context] = [new Script("call()"), createContext({})];
  return <Result>(call: () => Result): Result => {
    context.call = call;
    const {exit} = process;
    process.exit = refuseExit;
    try {
      return script.runInContext(context, {timeout: Math.ceil(1000 * seconds), displayErrors: false});
    } catch (error) {
      const timedOut = (error as NodeJS.ErrnoException | null)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
      throw timedOut ? outOfTime(title, seconds, MORE_TIME) : error;
    } finally {
      process.exit = exit;
    }
  };
}

/** A method that ended the process would leave no result and no message, perhaps with the status of success. */
function refuseExit(): never {
  throw new Error("A method may not call process.exit.");
}
