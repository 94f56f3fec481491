// The native peer: compiles agg.cpp against the system's Anti-Grain Geometry, and runs it.
import {execFileSync} from "node:child_process";
import {mkdtempSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {fileURLToPath} from "node:url";
import {LEVELS} from "../src/lib/base/levels.js";
import type {Shapes} from "../src/lib/layout/shapes.js";

/** Draws a stamp. The time is the program's own measure of its drawing, so it leaves out starting it and the pipes. */
export type Agg = (shapes: Shapes) => {milliseconds: number; levels: Uint8Array};

/** Gives nothing, and says why, if there is no C++ compiler or no AGG. */
export function compileAgg(): Agg | undefined {
  const folder = mkdtempSync(join(tmpdir(), "micropixel-agg-"));
  process.on("exit", () => rmSync(folder, {recursive: true, force: true}));
  const program = join(folder, "agg");
  const source = fileURLToPath(new URL("agg.cpp", import.meta.url));
  try {
    execFileSync(process.env.CXX ?? "c++", [
      "-O3",
      "-march=native",
      "-I/usr/include/agg2",
      source,
      "-lagg",
      "-o",
      program,
    ]);
  } catch {
    console.error("AGG is left out. It needs a C++ compiler and its library: apt-get install g++ libagg-dev.");
    return undefined;
  }
  return ({width, height, rects, points, starts}) => {
    const header = Uint32Array.of(width, height, rects.length / 4, starts.length - 1, points.length / 2);
    const input = Buffer.concat(
      [header, rects, points, starts].map(({buffer, byteOffset, byteLength}) =>
        Buffer.from(buffer, byteOffset, byteLength),
      ),
    );
    const output = execFileSync(program, {input, maxBuffer: Infinity});
    return {
      milliseconds: output.readDoubleLE(0),
      levels: Uint8Array.from(output.subarray(8), (byte) => Math.round((byte * LEVELS) / 255)),
    };
  };
}
