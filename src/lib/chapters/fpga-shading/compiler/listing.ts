import {type Ending, isRegister, type Program, type Register, type Value} from "./program.js";

/** The assembly as text. Each instruction ends with its line in the source. */
export function listing({name, inputs, outputs, blocks}: Program): string {
  const names = new Map<Register, string>();
  const counts = new Map<string, number>();
  function show(value: Value): string {
    if (!isRegister(value)) {
      const parts = value.map((part) => Number(part.toPrecision(6)));
      return parts.length === 1 ? String(parts[0]) : `(${parts.join(" ")})`;
    }
    if (!names.has(value)) {
      const stem = value.name ?? "%";
      const count = (counts.get(stem) ?? 0) + 1;
      counts.set(stem, count);
      names.set(value, value.name ? `${stem}${count > 1 ? `.${count}` : ""}` : `%${count}`);
    }
    return names.get(value) as string;
  }
  const list = (values: readonly Value[]): string => values.map(show).join(", ");
  const row = (op: string, rest: string, line?: number): string =>
    `  ${op.padEnd(11)} ${line ? `${rest.padEnd(18)} ; ${line}` : rest}`.trimEnd();

  function close({kind, operands, results, targets, texture, at}: Ending): string[] {
    const [first, second] = targets.map((target) => blocks[target].name);
    switch (kind) {
      case "jump":
        return [...results.map((to, i) => row("set", `${show(to)} <- ${show(operands[i])}`)), row(kind, first)];
      case "branch":
        return [row(kind, `${list(operands)} ? ${first} : ${second}`, at.line)];
      case "exit":
        return outputs.map((output, i) => row("out", `${output} <- ${show(operands[i])}`));
      default:
        return [row(kind, `${list(results)} <- ${texture ? `"${texture}", ` : ""}${list(operands)}`, at.line)];
    }
  }
  const lines = [`shader ${name}`, ...(inputs.length > 0 ? [row("in", list(inputs))] : [])];
  for (const block of blocks) {
    lines.push(`${block.name}:`);
    for (const {op, result, operands, at} of block.instructions) {
      lines.push(row(op, `${show(result)} <- ${list(operands)}`, at.line));
    }
    lines.push(...close(block.ending));
  }
  return `${lines.join("\n")}\n`;
}
