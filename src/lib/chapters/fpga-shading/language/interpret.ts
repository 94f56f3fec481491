// The reference: walks the tree for each point in float64, and knows nothing of circuits.
import {endlessLoop, LIMITS, tooMuchWork} from "../limits.js";
import {neighbourOf, type Scene} from "../scene/scene.js";
import {textureNamed} from "../scene/textures.js";
import {REFERENCE} from "./reference.js";
import type {Body, Expression, Numbers, Shader, Statement} from "./tree.js";

/** By the name of an output: three numbers for each point. */
export type Shaded = Record<string, Float64Array>;

export interface Interpreted {
  readonly outputs: Shaded;
  /** The largest magnitude of any value on the way, which says how many integer bits a circuit needs. */
  readonly largest: number;
}

/** These operations are much slower than the rest, so they count for more against the limit on work. */
const COSTLY = /noise|diffuse|specular|phong/;

export function interpret(shader: Shader, scene: Scene): Interpreted {
  const states = scene.points.map((): Numbers[] => []);
  const turns = new Int32Array(states.length);
  const costs = new Map(Object.keys(REFERENCE).map((op) => [op, COSTLY.test(op) ? 10 : 1]));
  let [point, work, largest] = [0, 0, 0];

  function evaluate(expression: Expression): Numbers {
    const value = valueOfKind(expression);
    // What the scene offers counts only once it is read from its variable.
    if (expression.kind !== "input") for (const part of value) largest = Math.max(largest, Math.abs(part));
    if (++work > LIMITS.interpreterWork) throw tooMuchWork(LIMITS.interpreterWork, "interpreter");
    return value;
  }

  function valueOfKind(expression: Expression): Numbers {
    switch (expression.kind) {
      case "number":
        return expression.value;
      case "string":
        return [];
      case "variable":
        return states[point][expression.variable.index];
      case "input":
        return scene.points[point][expression.name];
      case "call":
        work += costs.get(expression.op) as number;
        return REFERENCE[expression.op](...expression.operands.map(evaluate));
      case "texture": {
        const [[s], [t]] = expression.operands.map(evaluate);
        return textureNamed(expression.name, expression.at)(s, t);
      }
      case "derivative": {
        const {axis, variable} = expression;
        const other = neighbourOf(point, axis, scene.columns);
        const steps = Math.sign(point - other) * (axis ? scene.rows : scene.columns);
        return states[point][variable.index].map((part, i) => (part - states[other][variable.index][i]) * steps);
      }
    }
  }

  function execute(statement: Statement): "break" | "continue" | undefined {
    switch (statement.kind) {
      case "assign":
        states[point][statement.variable.index] = evaluate(statement.value);
        return undefined;
      case "if":
        return run(evaluate(statement.test)[0] ? statement.yes : statement.no);
      case "loop":
        while (evaluate(statement.test)[0] && run(statement.body) !== "break") {
          if (++turns[point] > LIMITS.turns) throw endlessLoop(statement.at);
          run(statement.step);
        }
        return undefined;
      default:
        return statement.kind;
    }
  }

  function run(body: Body): "break" | "continue" | undefined {
    for (const statement of body) {
      const leaves = execute(statement);
      if (leaves) return leaves;
    }
    return undefined;
  }

  // All points finish a statement before any starts the next, so that a derivative finds its neighbours' values.
  for (const statement of shader.body) for (point = 0; point < states.length; point++) execute(statement);
  const gather = (index: number): Float64Array => Float64Array.from(states.flatMap((state) => state[index]));
  return {outputs: Object.fromEntries(shader.outputs.map(({name, index}) => [name, gather(index)])), largest};
}
