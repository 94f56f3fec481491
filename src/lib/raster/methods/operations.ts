// A cost that compares across methods: the operations of one fragment, counted in the text of the method's shader.
// An operator, a built-in function and a table read each count one, however many components they work on. As on a GPU,
// whose lanes move together, both sides of a branch count. What is done once for each primitive does not.
import type {BuiltInMethod} from "./method.js";
import type {Settings} from "./parameters.js";

/** What runs for each fragment in each family of shaders. The first family that a shader has is its own. */
const ENTRIES = [["touches", "shade"], ["shapeMask"], ["main"]];

/** Turns of a loop over a clipped pixel's vertices, of which there are 4 to 6. No other loop runs within a fragment. */
const TURNS = 5;

const OPERATOR = /\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>!=]=|[-+*/%&|^<>~!?]/g;
const FREE = /^(if|for|return|float|int|uint|bool|[biu]?vec\d|[A-Z]\w*)$/;

/** The text between the brace at `open` and its partner. */
function blockAt(code: string, open: number): string {
  let end = open;
  for (let depth = 0; end === open || depth > 0; end++) depth += code[end] === "{" ? 1 : code[end] === "}" ? -1 : 0;
  return code.slice(open + 1, end - 1);
}

/** `switches` are the boolean uniforms. Where one is off, `if (!name) return …;` ends its function. */
export function countOperations(glsl: string, switches: Readonly<Record<string, boolean>> = {}): number {
  const code = glsl.replace(/\/\/.*/g, "");
  const heads = [...code.matchAll(/^\w+ (\w+)\([^)]*\) \{/gm)];
  const bodies = new Map(heads.map((head) => [head[1], blockAt(code, head.index + head[0].length - 1)]));

  function count(text: string): number {
    const [early, name, returned] = /if \(!(\w+)\) return ([^;]*);/.exec(text) ?? [];
    if (early && name in switches) {
      const [before, after] = text.split(early);
      return count(before) + count(switches[name] ? after : returned);
    }
    const loop = /for \([^{]*\{/.exec(text);
    if (loop) {
      const start = loop.index + loop[0].length;
      const body = blockAt(text, start - 1);
      return count(text.slice(0, loop.index)) + TURNS * count(body) + count(text.slice(start + body.length + 1));
    }
    const calls = [...text.matchAll(/(\w+) ?\(/g)].map(([, called]) => called).filter((called) => !FREE.test(called));
    const inCalls = calls.reduce(
      (sum, called) => sum + (bodies.has(called) ? count(bodies.get(called) as string) : 1),
      0,
    );
    return inCalls + (text.match(OPERATOR)?.length ?? 0);
  }

  const entries = ENTRIES.find((names) => names.every((name) => bodies.has(name))) ?? [];
  return entries.reduce((sum, name) => sum + count(bodies.get(name) as string), 0);
}

export function operationsOf({gpu}: BuiltInMethod, {lookup}: Settings): number {
  return countOperations(gpu.fragment, {bilinear: lookup === "bilinear"});
}
