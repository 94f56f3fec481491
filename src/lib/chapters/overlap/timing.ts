import {median} from "d3";
import {blocksOf} from "../../fidelity/pattern-stamps.js";
import {fracture} from "../../geometry/fracture.js";
import {type Shapes, shapeCount} from "../../layout/shapes.js";
import {renderInto} from "../../raster/engine/render.js";
import {STAMP_SIZE} from "../../raster/engine/writer.js";
import {grow} from "./overlap.js";

let stamp: Shapes | undefined;

/** Times three ways to draw a stamp whose rectangles are grown by so many pixels. */
export function timeWays({growth, runs}: {growth: number; runs: number}) {
  stamp ??= blocksOf("logic", 1, STAMP_SIZE)[0];
  const shapes = grow(stamp, growth);
  const target = {...shapes, values: new Uint8Array(shapes.width * shapes.height)};
  const ways: Record<string, () => void> = {
    "Add, and be wrong": () => renderInto(target, shapes, {method: "rect", merge: false}),
    "Merge, then add": () => renderInto(target, fracture(shapes), {method: "rect"}),
    "Straight to the union": () => renderInto(target, shapes, {method: "exact"}),
  };
  const time = (work: () => void): number => {
    const start = performance.now();
    work();
    return performance.now() - start;
  };
  // The ways take turns, so that a busy moment slows them all alike.
  const rounds = Array.from({length: runs}, () => Object.values(ways).map(time));
  const rows = Object.keys(ways).map((way, i) => ({way, milliseconds: median(rounds, (round) => round[i]) ?? 0}));
  return {shapes: shapeCount(shapes), rows};
}
