// Seams: micropixels left dark in a pixel that rectangles cover completely. Each measure tries every place on the grid.

import {LEVELS} from "../../base/levels.js";
import {countWord, STEPS} from "../../raster/methods/shared/mask/bits.js";
import {flipIndex} from "../../raster/methods/shared/mask/corners.js";
import type {EdgeMasks} from "../../raster/methods/shared/mask/edges.js";
import {corners, quadrantMask} from "./corners.js";

/**
 * Counts the dark micropixels of a pixel that is cut along `line`, and again at a joint on each side of that. A joint
 * at 0 is no joint. Each piece reaches back over those before it by `overlap`.
 */
type Junction = (vertical: boolean, line: number, before: number, after: number, overlap: number) => number;

function junctionsOf(edges: EdgeMasks): Junction {
  const words = new Uint32Array(BigUint64Array.from(corners(), (corner) => quadrantMask(edges, ...corner)).buffer);
  return (vertical, line, before, after, overlap) => {
    let low = 0;
    let high = 0;
    for (let piece = 0; piece < 4; piece++) {
      const across = piece & 2 ? Math.max(line - overlap, 0) : line;
      const along = Math.max((piece & 2 ? after : before) - (piece & 1) * overlap, 0);
      const at = vertical ? flipIndex((piece >> 1) + 2 * (piece & 1), across, along) : flipIndex(piece, along, across);
      low |= words[2 * at];
      high |= words[2 * at + 1];
    }
    return LEVELS - countWord(low) - countWord(high);
  };
}

function forEachPlace(visit: (vertical: boolean, line: number, step: number) => void): void {
  for (const vertical of [false, true]) {
    for (let line = 1; line < STEPS; line++) for (let step = 1; step < STEPS; step++) visit(vertical, line, step);
  }
}

/** The worst seam between two rectangles that meet along a line, and between two that overlap by any amount. */
export function edgeSeams(edges: EdgeMasks): {abutting: number; overlapping: number} {
  const dark = junctionsOf(edges);
  const worst = {abutting: 0, overlapping: 0};
  forEachPlace((vertical, line, overlap) => {
    worst.abutting = Math.max(worst.abutting, dark(vertical, line, 0, 0, 0));
    // An overlap can be so slight that both edges round to the same step.
    worst.overlapping = Math.max(worst.overlapping, worst.abutting, dark(vertical, line, 0, 0, overlap));
  });
  return worst;
}

/** The worst seam where two corners abut an edge, and the share of all such T-junctions that have one. */
export function teeSeams(edges: EdgeMasks): {tee: number; teeShare: number} {
  const dark = junctionsOf(edges);
  const seams: number[] = [];
  forEachPlace((vertical, line, joint) =>
    seams.push(dark(vertical, line, joint, 0, 0), dark(vertical, line, 0, joint, 0)),
  );
  return {tee: Math.max(...seams), teeShare: seams.filter((seam) => seam > 0).length / seams.length};
}

/** The worst seam among up to four corners: when they abut, and when they overlap by less than a micropixel. */
export function junctionSeams(edges: EdgeMasks): {junction: number; overlappingJunction: number} {
  const dark = junctionsOf(edges);
  const worst = new Uint8Array(8);
  forEachPlace((vertical, line, before) => {
    for (let after = 0; after < STEPS; after++) {
      for (let overlap = 0; overlap < 8; overlap++) {
        worst[overlap] = Math.max(worst[overlap], dark(vertical, line, before, after, overlap));
      }
    }
  });
  return {junction: worst[0], overlappingJunction: Math.max(...worst)};
}
