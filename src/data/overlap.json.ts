// The error of each rule for overlap, and the pieces that merging makes, as a pattern's rectangles grow into each other.

import {grow, pieceCounts, ruleErrors} from "../lib/chapters/overlap/overlap.js";
import {blocksOf} from "../lib/fidelity/pattern-stamps.js";

const [side, pixel] = [512, 100];
const [block] = blocksOf("logic", 1, [side, side]);
const grown = [0, 1, 2, 3, 5, 7, 10, 15, 20].map((growth) => ({growth, shapes: grow(block, growth / pixel)}));
process.stdout.write(
  JSON.stringify({
    side,
    pixel,
    errors: grown.flatMap(({growth, shapes}) => ruleErrors(shapes).map((errors) => ({growth, ...errors}))),
    pieces: grown.map(({growth, shapes}) => ({growth, ...pieceCounts(shapes)})),
  }),
);
