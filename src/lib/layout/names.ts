import {printable} from "../base/printable.js";

/** A name or snippet from a file, safe to print: quoted, with control characters escaped, and cut if it is very long. */
export function quote(text: string): string {
  return printable(JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}…` : text));
}

/** A list for a message, cut to a readable length. */
export function listOf(items: readonly string[], most = 20): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** "68/20" for any spelling of that layer and datatype, or undefined. */
export function layerKey(text: string): string | undefined {
  const match = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text);
  return match ? `${Number(match[1])}/${Number(match[2])}` : undefined;
}

export function layerNumbers(key: string): [layer: number, datatype: number] {
  const [layer, datatype] = key.split("/").map(Number);
  return [layer, datatype];
}

export function compareLayers(a: string, b: string): number {
  const [p, q] = [layerNumbers(a), layerNumbers(b)];
  return p[0] - q[0] || p[1] - q[1];
}
