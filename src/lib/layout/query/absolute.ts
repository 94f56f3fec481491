import {InputError} from "../../base/errors.js";
import {placedAt} from "../hierarchy.js";
import {forEachShape, PATH, ROUND_PATH} from "../model.js";
import {quote} from "../names.js";
import type {Branch} from "./branches.js";

interface Shielded {
  /** What, in or under a cell, claims to ignore the magnification or the angle of the cells above. */
  size?: string;
  angle?: string;
}

/**
 * GDSII can mark a magnification, an angle or a path's width as absolute. Some tools obey the marks and others ignore
 * them, so a layer on which they make a difference has no one meaning, and is refused.
 */
export function refuseAbsoluteTransforms(branches: readonly Branch[], layers: readonly string[]): void {
  const found: (Shielded | undefined)[] = [];
  for (const {cell, kinds, children} of branches) {
    let here: Shielded | undefined;
    for (const geometry of layers.flatMap((layer) => cell.layers.get(layer) ?? [])) {
      const own = here ?? {};
      forEachShape(geometry, (kind, start) => {
        if ((kind === PATH || kind === ROUND_PATH) && geometry.data[start] < 0) {
          own.size ??= `A path in ${quote(cell.name)} has an absolute (negative) width`;
        }
      });
      here = own;
    }
    for (let i = 0; i < children.length; i++) {
      const below = found[children[i]];
      if (!below) continue;
      const placement = kinds[i];
      const which = () => `placement of ${quote(placement.cell)} in ${quote(cell.name)}${placedAt(placement)}`;
      if (below.size && placement.magnification !== 1) refuse(below.size, `${which()} magnifies`);
      if (below.angle && (placement.angle % 360 !== 0 || placement.mirror)) refuse(below.angle, `${which()} turns`);
      here ??= {};
      here.size ??= placement.absoluteMagnification ? `The ${which()} has an absolute magnification` : below.size;
      here.angle ??= placement.absoluteAngle ? `The ${which()} has an absolute angle` : below.angle;
    }
    found.push(here);
  }
}

function refuse(mark: string, conflict: string): never {
  throw new InputError(
    `${mark}, and the ${conflict} it. Layout tools disagree on what that means. Flatten those cells in the tool that made the file.`,
  );
}
