// Checks what an author wrote, and fills in what it leaves out. docs/adding-a-method.md is the contract.
import {InputError} from "../../base/errors.js";
import type {Primitives, Trapezoid} from "../../geometry/primitives.js";
import {quote} from "../../layout/names.js";
import type {BuiltInMethod, Cost, Explanation, Method, MethodFacts} from "./method.js";
import {checkValue, type Parameter, type ParameterValue} from "./parameters.js";
import {RESERVED_NAMES} from "./reserved.js";

export interface ParameterDefinition<Value extends ParameterValue = ParameterValue> {
  /** The values to offer and to sweep. Without a range, they are the only ones allowed. */
  readonly values: readonly Value[];
  /** Default: the first of the values. */
  readonly default?: Value;
  /** Allows any number from the first to the second: any whole one, if these and all the values are whole. */
  readonly range?: readonly [number, number];
  readonly label?: string;
  readonly description?: string;
}

type Definitions = Readonly<Record<string, ParameterDefinition>>;

/** The value of each parameter. */
export type SettingsOf<Parameters extends Definitions> = {
  readonly [Name in keyof Parameters]: Parameters[Name]["values"][number];
};

export interface MethodDefinition<Parameters extends Definitions = Definitions> {
  readonly name: string;
  readonly description?: string;
  /** "rectangles" is refused a stamp with sloped edges. Default: "trapezoids", which includes rectangles. */
  readonly accepts?: "rectangles" | "trapezoids";
  /** Whether it needs shapes that do not overlap, and so gets them merged. Default: true. */
  readonly disjoint?: boolean;
  readonly parameters?: Parameters;
  /** Adds each pixel's coverage, 0 to 1, into an array of zeros. Row 0 is the top row. */
  render(primitives: Primitives, settings: SettingsOf<Parameters>, coverage: Float32Array): void;
  /** Counts what one stamp costs. */
  cost?(primitives: Primitives, settings: SettingsOf<Parameters>): Partial<Cost>;
  /** Says how one primitive shades pixel (x, y). */
  explain?(primitive: Trapezoid, x: number, y: number, settings: SettingsOf<Parameters>): Partial<Explanation>;
  /** GLSL that defines `float cover(Primitive primitive)`, for the WebGL renderer. */
  readonly shader?: string;
}

const KEYS = ["name", "description", "accepts", "disjoint", "parameters", "render", "cost", "explain", "shader"];
const PARAMETER_KEYS = ["values", "default", "range", "label", "description"];
const LONGEST_NAME = 40;

/** Gives a definition its types, checks it, and fills in its defaults. Defining a method again changes nothing. */
export function defineMethod<Parameters extends Definitions>(definition: MethodDefinition<Parameters>): Method {
  return checkMethod(definition);
}

/** As `defineMethod`, for a value of which nothing is known. */
export function checkMethod(value: unknown): Method {
  if (typeof value !== "object" || value === null) {
    throw new InputError('A method is an object such as {name: "mine", render(primitives, settings, coverage) {…}}.');
  }
  const given = value as Partial<Method>;
  const {name, description, accepts = "trapezoids", disjoint = true, shader, file, sha256, revision} = given;
  if (
    typeof name !== "string" ||
    !new RegExp(`^[^\\p{C}]{1,${LONGEST_NAME}}$`, "u").test(name) ||
    name !== name.trim()
  ) {
    throw new InputError(`A method needs a name: one line of up to ${LONGEST_NAME} characters, such as name: "mine".`);
  }
  const need = (holds: boolean, what: string): void => {
    if (!holds) throw new InputError(`The method ${name} ${what}.`);
  };
  need(!(name in {}), "needs another name, as JavaScript's objects use that one");
  // Other keys are the author's own, but one that starts like one of ours is most likely a slip.
  for (const [key, held] of Object.entries(given)) {
    const meant = KEYS.find((known) => known.slice(0, 4) === key.slice(0, 4).toLowerCase() && !(known in given));
    need(!meant || held === undefined, `has ${quote(key)}. Is that meant to be "${meant}"? If not, rename it`);
  }
  need(typeof given.render === "function", "needs a function render(primitives, settings, coverage)");
  need(
    ["rectangles", "trapezoids"].includes(accepts),
    `accepts "rectangles" or "trapezoids", not ${quote(`${accepts}`)}`,
  );
  const types = {description: "string", disjoint: "boolean", shader: "string", cost: "function", explain: "function"};
  for (const [key, type] of Object.entries(types)) {
    need([type, "undefined"].includes(typeof given[key as keyof Method]), `must have a ${type} as its ${key}, or none`);
  }
  return {
    ...{name, description, accepts, disjoint, shader, file, sha256, revision},
    parameters: parametersOf(name, given.parameters),
    render: (given as Method).render.bind(given),
    cost: given.cost?.bind(given),
    explain: given.explain?.bind(given),
  };
}

/** An author gives parameters as an object keyed by name. A method that was defined already holds them as a list. */
function parametersOf(method: string, given: unknown = {}): Parameter[] {
  if (typeof given !== "object" || given === null) {
    throw new InputError(`The method ${method} must have parameters such as {steps: {values: [2, 8]}}, or none.`);
  }
  const named = Array.isArray(given) ? given.map((one) => [one?.name, one]) : Object.entries(given);
  return named.map(([name, definition]) => {
    try {
      return parameterOf(name, definition);
    } catch (error) {
      throw new InputError(`The method ${method}, parameter ${quote(`${name}`)}: ${(error as Error).message}`);
    }
  });
}

function parameterOf(name: unknown, given: Partial<Parameter> | null): Parameter {
  const need = (holds: unknown, what: string): void => {
    if (!holds) throw new InputError(`${what}.`);
  };
  need(typeof name === "string" && /^[a-z]\w*$/i.test(name), "its name must be a letter, then letters, digits or _");
  need(!RESERVED_NAMES.includes(name as string) && !(`${name}` in {}), "options or results use that name. Rename it");
  const {values = [], range, follows, label = name, description = ""} = given ?? {};
  need(Array.isArray(values) && values.length > 0, "it needs a list of values, such as {values: [2, 8, 32]}");
  const unknown = Object.keys(given ?? {}).find((key) => ![...PARAMETER_KEYS, "name", "follows"].includes(key));
  need(!unknown, `it has ${quote(`${unknown}`)}, which is none of ${PARAMETER_KEYS.join(", ")}`);
  const plain = (one: unknown) =>
    Number.isFinite(one) || typeof one === "boolean" || /^\P{C}+$/u.test(`${typeof one === "string" ? one : ""}`);
  need(values.every(plain), "each value must be a number, one line of text, true or false");
  need(new Set(values.map(String)).size === values.length, "it lists a value twice");
  need(!values.includes("all"), 'a study takes "all" to mean every value, so no value may be called that');
  need(typeof label === "string" && typeof description === "string", "its label and description must be text");
  const isRange = Array.isArray(range) && range.length === 2 && range.every(Number.isFinite) && range[0] <= range[1];
  need(range === undefined || isRange, "its range must be [least, most]");
  const usual = given?.default ?? values[0];
  const parameter = {name, label, description, default: usual, values, range, follows} as Parameter;
  for (const value of [...values, usual]) checkValue(parameter, value);
  return parameter;
}

/** One of ours. It goes through the same checks as a user's, and its `render` is its `paint`. */
export function defineBuiltIn(definition: Omit<BuiltInMethod, "render">): BuiltInMethod {
  const render: Method["render"] = (primitives, settings, values) =>
    definition.paint(primitives, settings, {width: primitives.width, height: primitives.height, values});
  return {...checkMethod({...definition, render}), ...definition};
}

export function factsOfMethod(method: MethodFacts): MethodFacts {
  const {name, description, parameters, accepts, disjoint, file, sha256, revision} = method;
  // A round trip through JSON drops undefined keys, so these facts equal the same facts read back from a results file.
  return JSON.parse(JSON.stringify({name, description, parameters, accepts, disjoint, file, sha256, revision}));
}
