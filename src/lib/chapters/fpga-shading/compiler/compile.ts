// From the tree to the assembly.
import {type Body, type Expression, type Shader, type Statement, type Variable, widthOf} from "../language/tree.js";
import {fault} from "../limits.js";
import {textureNamed} from "../scene/textures.js";
import {Builder, type Edge} from "./builder.js";
import {isRegister, type Program, prune, type Register, type Value} from "./program.js";

type Loop = Record<"break" | "continue", Edge[]>;

export function compile(shader: Shader): Program {
  const builder = new Builder();
  const inputs: Register[] = [];
  const held = (variable: Variable) => builder.bindings.get(variable) as Value;

  function lower(expression: Expression): Value {
    const {at} = expression;
    const width = widthOf(expression.type);
    switch (expression.kind) {
      case "number":
        return expression.value;
      case "string":
        return [];
      case "variable":
        return held(expression.variable);
      case "input":
        inputs.push({name: expression.name, width});
        return inputs[inputs.length - 1];
      case "call":
        return builder.emit(expression.op, width, expression.operands.map(lower), at);
      case "texture":
        textureNamed(expression.name, at);
        return builder.ask("texture", expression.operands.map(lower), [3], at, expression.name)[0];
      case "derivative": {
        const value = held(expression.variable);
        if (!isRegister(value)) return value.map(() => 0);
        return builder.ask("neighbours", [value], [width, width], at)[expression.axis];
      }
    }
  }

  /** Says whether a point can come out at the end. */
  function lowerBody(body: Body, loop?: Loop): boolean {
    return body.every((statement) => {
      switch (statement.kind) {
        case "assign": {
          const value = lower(statement.value);
          if (isRegister(value)) value.name ??= statement.variable.name;
          builder.bindings.set(statement.variable, value);
          return true;
        }
        case "if":
          return lowerIf(statement, loop);
        case "loop":
          return lowerLoop(statement);
        default:
          loop?.[statement.kind].push(builder.jump(statement.at));
          return false;
      }
    });
  }

  function lowerIf({test, yes, no, at}: Statement & {kind: "if"}, loop?: Loop): boolean {
    const value = lower(test);
    if (!isRegister(value)) return lowerBody(value[0] ? yes : no, loop);
    const branch = builder.end("branch", at, {operands: [value]});
    const before = builder.bindings;
    builder.depth++;
    const edges = [yes, no].flatMap((arm) => {
      builder.bindings = new Map(before);
      builder.begin(arm === yes ? "then" : "else", branch);
      return lowerBody(arm, loop) ? [builder.jump(at)] : [];
    });
    builder.depth--;
    return builder.join("join", edges);
  }

  function lowerLoop({test, body, step, at}: Statement & {kind: "loop"}): boolean {
    const entry = builder.jump(at);
    const carried = builder.rebind([...new Set(assignedIn([...body, ...step]))].filter((v) => entry.bindings.has(v)));
    builder.copy(entry, carried);
    builder.depth++;
    builder.begin("loop", entry.ending);
    const value = lower(test);
    const branch = builder.end("branch", at, {operands: [value]});
    const afterTest = new Map(builder.bindings);
    const loop: Loop = {break: [], continue: []};
    builder.begin("body", branch);
    let goesOn = lowerBody(body, loop);
    if (loop.continue.length > 0)
      goesOn = builder.join("step", [...loop.continue, ...(goesOn ? [builder.jump(at)] : [])]);
    if (goesOn) {
      lowerBody(step);
      const back = builder.jump(at);
      builder.copy(back, carried);
      back.ending.targets.push(...entry.ending.targets);
    }
    builder.bindings = afterTest;
    if (loop.break.length > 0) {
      builder.begin("last", branch);
      builder.depth--;
      return builder.join("done", [...loop.break, builder.jump(at)]);
    }
    if (!isRegister(value) && value[0])
      throw fault(at, "this loop never ends. Let its condition change, or add a break");
    builder.depth--;
    builder.begin("done", branch);
    return true;
  }

  builder.begin("start");
  lowerBody(shader.body);
  // An opacity that is the same everywhere need not cross the bus.
  const outputs = shader.outputs.filter((variable) => variable.name !== "Oi" || isRegister(held(variable)));
  const last = shader.body.findLast((s) => s.kind === "assign" && outputs.includes(s.variable)) as Statement;
  builder.end("exit", last.at, {operands: outputs.map(held)});
  return prune({name: shader.name, inputs, outputs: outputs.map(({name}) => name), blocks: builder.blocks});
}

function assignedIn(body: Body): Variable[] {
  return body.flatMap((statement) => {
    if (statement.kind === "assign") return [statement.variable];
    if (statement.kind === "if") return assignedIn([...statement.yes, ...statement.no]);
    return statement.kind === "loop" ? assignedIn([...statement.body, ...statement.step]) : [];
  });
}
