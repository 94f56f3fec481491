// Runs the code of a user's method, so that every failure in it is reported with the method's name.
import {InputError} from "../../base/errors.js";
import {type GreyMap, storeCoverage} from "../../base/grey-map.js";
import type {Primitives, Trapezoid} from "../../geometry/primitives.js";
import {checkMethod} from "./define.js";
import {methodNames} from "./index.js";
import type {Cost, Explanation, Method, MethodFacts} from "./method.js";
import type {Settings} from "./parameters.js";

/** A user's method as a page holds it: the text of its module, which only workers run. */
export interface MethodCode {
  readonly file: string;
  readonly text: string;
  readonly revision: number;
}

/** Seconds that one call of a user's method may take, unless the user allows more. */
export const TIME_LIMIT = 20;

/** The `code` of the error for a call that took longer. */
export const OUT_OF_TIME = "OUT_OF_TIME";

/** Where a method is named, such a name is the path of a module whose default export is the method. */
export const MODULE_PATH = /\.[cm]?[jt]s$/;
export const isModulePath = (name: string): boolean => MODULE_PATH.test(name);

/** Such as "The method snap (./mine.mjs)". */
export function methodTitle({name, file}: Pick<MethodFacts, "name" | "file">): string {
  return `The method ${name}${file === undefined ? "" : ` (${file})`}`;
}

/** `title` names what was running, and `cure` says how to allow it more time. */
export function outOfTime(title: string, seconds: number, cure = ""): InputError {
  const message = `${title} did not return within ${seconds} s, and was stopped. Look for a loop that never ends${cure}.`;
  return Object.assign(new InputError(message), {code: OUT_OF_TIME});
}

/** Rows and lists tell methods apart by name, so a user's may be called neither like ours nor like one another. */
export function checkOwnNames(own: readonly MethodFacts[]): void {
  for (const [i, method] of own.entries()) {
    const twin = own.slice(0, i).find(({name}) => name === method.name);
    if (!twin && !methodNames.includes(method.name)) continue;
    const other = twin ? (twin.file ?? "another method") : "one of Micropixel's own";
    throw new InputError(`${methodTitle(method)} has the same name as ${other}. Give it another.`);
  }
}

/** The method that a module exports by default. */
export function methodOfModule(exported: {default?: unknown}, file: string): Method {
  try {
    if (exported.default === undefined) {
      throw new InputError('It exports no method. Write export default {name: "mine", render(…) {…}}.');
    }
    const method = {...checkMethod(exported.default), file};
    checkOwnNames([{...method, file: undefined}]);
    return method;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  }
}

/** The same method, with each call of its code made through `watch`, which can limit its time. */
export function watched(method: Method, watch: <Result>(call: () => Result) => Result): Method {
  const {render, cost, explain} = method;
  return {
    ...method,
    render: (...args) => watch(() => render(...args)),
    cost: cost && ((...args) => watch(() => cost(...args))),
    explain: explain && ((...args) => watch(() => explain(...args))),
  };
}

/** What was thrown, and the line of the user's file that threw it, where the trace shows that. */
export function describeThrown(thrown: unknown, file?: string): string {
  if (!(thrown instanceof Error)) return String(thrown);
  const name = encodeURI(file?.split(/[/\\]/).at(-1) ?? "");
  const frame = name
    ? thrown.stack?.split("\n").find((line) => line.includes(`/${name}:`) || line.includes(`/${name}?`))
    : undefined;
  const line = frame && /:(\d+)(:\d+)?\)?$/.exec(frame)?.[1];
  return `${thrown.name}: ${thrown.message}${line ? ` (line ${line})` : ""}`;
}

function attempt<Result>(method: Method, what: string, call: () => Result): Result {
  let result: Result;
  try {
    result = call();
  } catch (thrown) {
    if ((thrown as {code?: string} | null)?.code === OUT_OF_TIME) throw thrown;
    const message = `${methodTitle(method)} threw in ${what}: ${describeThrown(thrown, method.file)}`;
    throw new InputError(message, {cause: thrown});
  }
  if (!(result instanceof Promise)) return result;
  result.catch(() => {});
  throw new InputError(`${methodTitle(method)} has an async ${what}. It must finish before it returns.`);
}

/** Other methods draw the same fracture afterwards, so this one gets arrays that it may sort or overwrite. */
function copyOf(primitives: Primitives): Primitives {
  return {...primitives, rects: primitives.rects.slice(), traps: primitives.traps.slice()};
}

export function paintOwn(method: Method, primitives: Primitives, settings: Settings, target: GreyMap): void {
  const {width, height, left = 0, bottom = 0} = primitives;
  const coverage = new Float32Array(width * height);
  const returned: unknown = attempt(method, "render", () => method.render(copyOf(primitives), settings, coverage));
  const values = (returned as {values?: unknown} | undefined)?.values;
  const pixels = [returned, values].find((array) => ArrayBuffer.isView(array) || Array.isArray(array));
  if (pixels && pixels !== coverage && coverage.every((value) => value === 0)) {
    throw new InputError(`${methodTitle(method)} returned an array. Add into coverage, its third argument, instead.`);
  }
  for (let i = 0; i < coverage.length; i++) {
    if (Number.isFinite(coverage[i])) continue;
    const [x, y] = [left + (i % width), bottom + height - 1 - Math.floor(i / width)];
    throw new InputError(
      `${methodTitle(method)} wrote ${coverage[i]} into pixel ${x}, ${y}, counted from the lower left. Coverage runs from 0 to 1.`,
    );
  }
  storeCoverage(coverage, target);
}

export function costOfOwn(method: Method, primitives: Primitives, settings: Settings): Partial<Cost> {
  if (!method.cost) return {};
  const given = attempt(method, "cost", () => method.cost?.(copyOf(primitives), settings));
  const {fragments, tableBytes, operations, ...others} = given ?? {};
  const counted = [fragments, tableBytes, operations].every((n) => n === undefined || (Number.isFinite(n) && n >= 0));
  if (typeof given === "object" && counted && Object.keys(others).length === 0)
    return {fragments, tableBytes, operations};
  throw new InputError(
    `${methodTitle(method)} must return {fragments, tableBytes, operations} from cost, each a number of 0 or more, or left out.`,
  );
}

export function explainOwn(
  method: Method,
  primitive: Trapezoid,
  x: number,
  y: number,
  settings: Settings,
): Explanation {
  const given = attempt(method, "explain", () => method.explain?.([...primitive], x, y, settings));
  const {coverage = Number.NaN, debug = "", steps = []} = given ?? {};
  const labelled = Array.isArray(steps) && steps.every((step) => typeof step?.label === "string");
  if (Number.isFinite(coverage) && labelled) return {coverage, debug: String(debug), steps};
  throw new InputError(
    `${methodTitle(method)} must return {coverage} from explain, and may add debug and steps: [{label, value}].`,
  );
}
