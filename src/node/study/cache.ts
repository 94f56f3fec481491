import {createHash} from "node:crypto";
import {appendFileSync, existsSync, mkdirSync, readFileSync} from "node:fs";
import {dirname, extname, join} from "node:path";
import {fileURLToPath} from "node:url";
import type {Measurement} from "../../lib/fidelity/meter.js";
import type {Cache} from "../../lib/fidelity/sweep.js";
import {explained} from "../render/disk.js";

/** ".ts" when run from the sources, and ".js" once built. */
export const EXTENSION = extname(import.meta.url);

/** A hash of a module and of all the modules that it imports by a relative path. */
export function codeHash(entry: string): string {
  const hash = createHash("sha256");
  const files = new Set([entry]);
  for (const file of files) {
    const code = readFileSync(file, "utf8");
    hash.update(`${code.length}\0${code}`);
    for (const [, path] of code.matchAll(/^(?:import|export|\}) [^;]*?"(\.\.?\/[^"]+)\.js";$/gm)) {
      files.add(join(dirname(file), path + extname(entry)));
    }
  }
  return hash.digest("hex");
}

/**
 * Keeps measurements in a folder, in one file for each stamp. The file is named by the stamp's shapes and by the code
 * that measures them, so an edit of a layout costs only the stamps that it touches, and nothing is ever stale.
 * `backend` names the WebGPU device that draws, if one does.
 */
export function folderCache(folder: string, backend?: string): Cache {
  const hashOf = (url: string): string => codeHash(fileURLToPath(url).replace(/\.js$/, EXTENSION));
  const drawing = backend ? backend + hashOf(import.meta.resolve("../../lib/raster/backends/webgpu.js")) : "";
  const code = hashOf(import.meta.resolve("../../lib/fidelity/sweep.js")) + drawing;
  return ({rects, points, starts}, {x, y, pixel, left, bottom, width, height}, settings) => {
    const sizes = JSON.stringify([
      code,
      x,
      y,
      pixel,
      left,
      bottom,
      width,
      height,
      rects.length,
      points.length,
      settings,
    ]);
    const hash = createHash("sha256").update(sizes).update(rects).update(points).update(starts);
    const file = join(folder, `${hash.digest("hex").slice(0, 32)}.jsonl`);
    return {
      known: new Map(existsSync(file) ? readFileSync(file, "utf8").split("\n").flatMap(entryIn) : []),
      keep(key, measurement) {
        try {
          mkdirSync(folder, {recursive: true});
          // The line break comes first, so that a line cut short by a crash cannot spoil the next one.
          appendFileSync(file, `\n${JSON.stringify([key, measurement])}`);
        } catch (error) {
          throw explained(error, folder);
        }
      },
    };
  };
}

function entryIn(line: string): [string, Measurement][] {
  try {
    return [JSON.parse(line)];
  } catch {
    return [];
  }
}
