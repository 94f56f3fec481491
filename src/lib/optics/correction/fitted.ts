// The full correction of a window: its pieces are solved as they are asked for, and the latest are kept.
import type {Box, Grid} from "../../layout/grid.js";
import {widen} from "../../raster/engine/engine.js";
import type {Corrector} from "./corrector.js";
import {coverageOn, type Drawing} from "./drawing.js";
import type {Model} from "./model.js";
import {boxOf, latticeOf, type Piece, piecesBefore, piecesIn} from "./pieces.js";
import {emptyPlane, isBlank, paste, planeOf} from "./plane.js";
import {addReports, type CorrectionReport, NO_CORRECTION} from "./report.js";
import {reachOfFit, type Solution, solvePiece} from "./solve.js";

/** Pieces that reach into other blocks, or that other pieces and passes need, are kept up to this many pixels. */
const KEPT_PIXELS = 2 ** 23;

export function fittedCorrector(drawing: Drawing, model: Model, window: Grid): Corrector {
  const lattice = latticeOf(model);
  const reach = reachOfFit(model);
  const kept = new Map<string, Solution>();
  let keptPixels = 0;
  const pixelsOf = ({planes}: Solution): number => planes.length * planes[0].values.length;

  function solutionOf(piece: Piece): Solution {
    const key = `${piece.column},${piece.row}`;
    const known = kept.get(key);
    if (known) return known;
    const [left, bottom, right, top] = boxOf(lattice, piece);
    const block = {...window, left, bottom, width: right - left, height: top - bottom};
    const solution = solvePiece(drawing, model, block, () => piecesBefore(piece).map(solutionOf));
    kept.set(key, solution);
    keptPixels += pixelsOf(solution);
    for (const [oldKey, old] of kept) {
      if (keptPixels <= KEPT_PIXELS) break;
      kept.delete(oldKey);
      keptPixels -= pixelsOf(old);
    }
    return solution;
  }

  return {
    reach,
    correct(block, passes, onProgress) {
      const {left, bottom, width, height} = block;
      const box: Box = [left, bottom, left + width, bottom + height];
      let report = {...NO_CORRECTION, tableBytes: model.tableBytes};
      // Only `exact` is sure to give the same pixels in a block as in its pieces. A pass lies up to a pixel farther out.
      const around = drawing.engine.source.isExact && coverageOn(drawing, widen(block, reach + 1));
      const planes = passes.map(() => emptyPlane(width, height));
      if (around && isBlank(around)) {
        for (const {values} of planes) values.fill(around.values[0]);
        return {coverages: planes, report};
      }
      const pieces = [...piecesIn(lattice, box)];
      for (const [done, piece] of pieces.entries()) {
        const solution = solutionOf(piece);
        const {left: x, bottom: y} = solution.block;
        for (const [i, pass] of passes.entries()) paste(solution.planes[pass], planes[i], x - left, y - bottom);
        report = addReports(report, reportWithin(solution, box));
        onProgress?.((done + 1) / pieces.length);
      }
      return {coverages: planes.map(planeOf), report};
    },
  };
}

/** A box gets the share of a piece's operations that it has of its sites, or of its pixels if it has no sites. */
function reportWithin({block, failed, sites, operations}: Solution, [x0, y0, x1, y1]: Box): CorrectionReport {
  const across = Math.min(x1, block.left + block.width) - Math.max(x0, block.left);
  const up = Math.min(y1, block.bottom + block.height) - Math.max(y0, block.bottom);
  let [count, maxEpeBefore, maxEpeAfter] = [0, 0, 0];
  for (let i = 0; i < sites.x.length; i++) {
    const [x, y] = [block.left + sites.x[i], block.bottom + sites.y[i]];
    if (x < x0 || x >= x1 || y < y0 || y >= y1) continue;
    count++;
    maxEpeBefore = Math.max(maxEpeBefore, sites.before[i]);
    maxEpeAfter = Math.max(maxEpeAfter, sites.after[i]);
  }
  const share = sites.x.length > 0 ? count / sites.x.length : (across * up) / (block.width * block.height);
  return {
    operations: Math.round(share * operations),
    tableBytes: 0,
    sites: count,
    uncorrectedSites: failed ? count : 0,
    maxEpeBefore,
    maxEpeAfter,
  };
}
