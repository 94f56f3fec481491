// The functions that a shader may call, and the shade-ops that they stand for.
import {quote} from "../../../layout/names.js";
import {fault, type Position} from "../limits.js";
import type {Context} from "./context.js";
import type {Token} from "./tokens.js";
import type {Expression, Type} from "./tree.js";
import {binary, call, commonType, constant, convert, depthOver, read} from "./types.js";

/** "any" is a float or a triple. A function with such a result works part by part. */
type Form = readonly [result: Type | "any", ...operands: (Type | "any")[]];

const all = (names: string, ...forms: Form[]) => names.split(" ").map((name): [string, Form[]] => [name, forms]);

export const FUNCTIONS = new Map([
  ...all("abs sign floor ceil round sqrt inversesqrt exp sin cos tan asin acos radians degrees", ["any", "any"]),
  ...all("log atan", ["any", "any"], ["any", "any", "any"]),
  ...all("mod pow step min max", ["any", "any", "any"]),
  ...all("clamp mix smoothstep", ["any", "any", "any", "any"]),
  ...all("xcomp ycomp zcomp", ["float", "triple"]),
  ...all("comp", ["float", "triple", "float"]),
  ...all("length area", ["float", "vector"]),
  ...all("distance", ["float", "point", "point"]),
  ...all("normalize", ["vector", "vector"]),
  ...all("reflect", ["vector", "vector", "vector"]),
  ...all("faceforward", ["vector", "vector", "vector"], ["vector", "vector", "vector", "vector"]),
  ...all("transform vtransform ntransform", ["point", "string", "point"], ["point", "string", "string", "point"]),
  ...all("ambient", ["color"]),
  ...all("diffuse", ["color", "normal"]),
  ...all("specular phong", ["color", "normal", "vector", "float"]),
  ...all("noise cellnoise", ["float", "any"], ["float", "any", "float"]),
  ...all("texture", ["color", "string"], ["color", "string", "float", "float"]),
  ...all("Du Dv", ["any", "any"]),
  ...all("Deriv", ["any", "any", "float"]),
  ...all("calculatenormal", ["normal", "point"]),
]);

const SPACES = ["current", "camera", "world", "object", "shader"];

export function checkSpace(at: Position, name: string, spaces = SPACES): void {
  if (!spaces.includes(name)) throw fault(at, `the space ${quote(name)} is not supported. Use ${spaces.join(", ")}`);
}

export function callFunction(context: Context, at: Token, given: Expression[]): Expression {
  const name = at.text;
  const forms = FUNCTIONS.get(name);
  if (!forms) throw fault(at, `there is no function ${name}. The functions are ${[...FUNCTIONS.keys()].join(", ")}`);
  if ((name === "min" || name === "max") && given.length > 2) {
    return given.reduce((a, b) => callFunction(context, at, [a, b]));
  }
  const form = forms.find(({length}) => length === given.length + 1);
  if (!form) {
    const counts = forms.map(({length}) => length - 1).join(" or ");
    throw fault(at, `${name} takes ${counts} argument${counts === "1" ? "" : "s"}, not ${given.length}`);
  }
  const [result, ...wanted] = form;
  const common = commonType(given.filter((_, i) => wanted[i] === "any"));
  const operands = given.map((value, i) => (wanted[i] === "any" ? value : convert(value, wanted[i])));
  const type = result === "any" ? common : result;
  const [first, second] = operands;
  const global = (name: string) => read(at, context.global(name));
  const plain = () => call(at, type, name, ...operands);
  const across = (value: Expression) => derivatives(context, at, value);

  switch (name) {
    case "xcomp":
    case "ycomp":
    case "zcomp":
      return call(at, type, "comp", first, constant(at, "xyz".indexOf(name[0])));
    case "log":
      return second ? binary(at, "/", call(at, first.type, name, first), call(at, second.type, name, second)) : plain();
    case "atan":
      return call(at, type, name, first, second ?? constant(at, 1));
    case "faceforward":
      return call(at, type, name, first, second, operands[2] ?? first);
    case "transform":
    case "vtransform":
    case "ntransform":
      for (const space of operands) if (space.kind === "string") checkSpace(space.at, space.text);
      return operands[operands.length - 1];
    case "diffuse":
    case "specular":
    case "phong":
      return call(at, type, name, global("P"), ...operands);
    case "texture": {
      const place = second ? operands.slice(1) : [global("s"), global("t")];
      const {text} = first as Expression & {kind: "string"};
      return {kind: "texture", type, at, name: text, operands: place, depth: depthOver(at, place)};
    }
    case "Du":
    case "Dv":
      return across(first)[name === "Du" ? 0 : 1];
    case "Deriv": {
      const [top, bottom] = [across(first), across(second)];
      const [alongU, alongV] = [0, 1].map((axis) => call(at, type, "ratio", top[axis], bottom[axis]));
      return binary(at, "+", alongU, alongV);
    }
    case "calculatenormal":
      return call(at, type, "cross", ...across(first));
    case "area": {
      const sides = across(first).map((slope, axis) => binary(at, "*", slope, global(axis ? "dv" : "du")));
      return call(at, type, "length", call(at, "vector", "cross", ...sides));
    }
    default:
      return plain();
  }
}

/** Du and Dv. The value is first set aside, so that every point has it before any neighbour asks. */
function derivatives(context: Context, at: Token, value: Expression): Expression[] {
  if (context.within.length > 0) {
    throw fault(
      at,
      `${at.text} needs its neighbours' values, so it cannot stand in a conditional or loop. Move it out`,
    );
  }
  const {type} = value;
  const variable = context.hidden("shared", type);
  context.assign(at, variable, value);
  return ([0, 1] as const).map((axis) => ({kind: "derivative", type, at, axis, variable}));
}
