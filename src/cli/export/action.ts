import {setImmediate as turn} from "node:timers/promises";
import {InputError} from "../../lib/base/errors.js";
import {fracture} from "../../lib/geometry/fracture.js";
import {primitiveCount, toShapes} from "../../lib/geometry/primitives.js";
import {flatUnit, writeFlatGds, writeGds} from "../../lib/layout/export/gds.js";
import {stampAt, stampCount} from "../../lib/layout/grid.js";
import {formatCount, LIMITS} from "../../lib/layout/limits.js";
import {layerKey} from "../../lib/layout/names.js";
import {STANDARD} from "../../node/read.js";
import {checkPlace, explained, writeAt} from "../../node/render/disk.js";
import {SIGNALS, singleFile} from "../../node/render/single-file.js";
import type {SourceFlags} from "../flags.js";
import {openInput, openLayout, say, warn} from "../input.js";

export interface ExportFlags extends SourceFlags {
  readonly out: string;
  readonly fractured?: boolean;
  readonly merge: boolean;
}

const FOR_FRACTURE = ["layer", "pixel", "window", "invert", "mirror", "magnify"] as const;
/** The thesis's pixel size, in µm. */
const USUAL_PIXEL = 0.1;

export async function exportFile(name: string, flags: ExportFlags): Promise<void> {
  const {out: path} = flags;
  if (path !== STANDARD && !/\.gds(2|ii)?$/i.test(path))
    throw new InputError("export writes GDSII. Give --out a name that ends in .gds.");
  try {
    checkPlace({path}, [name]);
    const {chunks, describe} = await (flags.fractured ? fractured : hierarchical)(name, flags);
    const size = await store(path, chunks);
    say(path, `Wrote ${path}: ${describe()}, in ${formatCount(size)} bytes.`);
  } catch (error) {
    throw explained(error, path);
  }
}

async function hierarchical(name: string, flags: ExportFlags) {
  const stray = flags.merge ? FOR_FRACTURE.find((flag) => flags[flag] !== undefined) : "no-merge";
  if (stray) throw new InputError(`--${stray} needs --fractured. Without that, every layer is written as it is.`);
  const {layout} = await openLayout(name, flags);
  return {
    chunks: writeGds(layout, {cell: flags.cell, onWarning: warn}),
    describe: () => "every layer, with its hierarchy",
  };
}

async function fractured(name: string, flags: ExportFlags) {
  const {source, grid, layer} = await openInput(name, {...flags, pixel: flags.pixel ?? USUAL_PIXEL});
  const [columns, rows] = stampCount(grid);
  if (columns * rows > LIMITS.exportStamps) {
    throw new InputError(
      `The window has ${formatCount(columns * rows)} stamps, and the limit is ${formatCount(LIMITS.exportStamps)}. Choose a larger --pixel or a smaller --window.`,
    );
  }
  let count = 0;
  function* stamps() {
    for (let i = 0; i < columns * rows; i++) {
      const stamp = stampAt(grid, i % columns, Math.floor(i / columns));
      if (source.count(stamp) === 0) continue;
      const pieces = fracture(source.query(stamp), {merge: flags.merge});
      count += primitiveCount(pieces);
      yield toShapes(pieces);
    }
  }
  const key = layerKey(layer) ?? "1/0";
  return {
    chunks: writeFlatGds(grid, stamps(), key),
    describe: () => `${formatCount(count)} pieces on layer ${key} with a unit of ${flatUnit(grid)} µm`,
  };
}

/** Writes the file whole or not at all, and returns its size. "-" is standard output. */
export async function store(path: string, chunks: Iterable<Uint8Array>): Promise<number> {
  if (path === STANDARD) return (await import("../../node/standard-output.js")).writeStandardOutput(chunks);
  const file = singleFile(path, () => ({put() {}, end() {}}));
  const interrupt = (signal: NodeJS.Signals): void => {
    file.abandon(false);
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    let size = 0;
    for (const chunk of chunks) {
      writeAt(file.fd as number, chunk, size);
      size += chunk.length;
      await turn(); // A signal is heard only between turns of the event loop.
    }
    file.finish();
    return size;
  } catch (error) {
    file.abandon(true);
    throw error;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
