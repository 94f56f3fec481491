// An AssemblyScript transform that compiles `for (start; test; step) body` as
//
//   { start; if (test) do body while ((step, test)); }
//
// V8 moves what does not change out of a loop only from code that runs before every exit. With the test on top that is
// none of the body, and each turn would build its vector constants again.
import {ForStatement, Node} from "assemblyscript";

function inverted({initializer, condition, incrementor, body, range}) {
  const again = incrementor ? Node.createCommaExpression([incrementor, condition], range) : condition;
  const loop = Node.createIfStatement(condition, Node.createDoStatement(body, again, range), null, range);
  return Node.createBlockStatement(initializer ? [initializer, loop] : [loop], range);
}

function invertWithin(parent) {
  for (const [key, child] of Object.entries(parent)) {
    if (child instanceof Node || Array.isArray(child)) invertWithin(child);
    if (child instanceof ForStatement && child.condition) parent[key] = inverted(child);
  }
}

export default class InvertLoops {
  afterParse({sources}) {
    for (const source of sources) if (!source.isLibrary) invertWithin(source.statements);
  }
}
