// Blocks within blocks. A block stays a unit of its own, unless its outlines make holes in others or get holes from them.
import {type Affine, after, type Curve, mapped, transformed, UNMOVED} from "../../curves/curve.js";
import {curveBounds} from "../../curves/flatten.js";
import {nest} from "../../curves/nest.js";
import {grown, indexOfBoxes, TOUCHING} from "../../curves/ring.js";
import type {Box} from "../../grid.js";
import {copyCount, type Lattice} from "../../model.js";
import {overlaps, unite} from "../../query/boxes.js";
import {offsetBounds} from "../../query/repetitions.js";
import {turnBox} from "../../query/transform.js";
import {type Content, figuresOn} from "./content.js";

/** A block as it is drawn for inserts on one layer, which its entities on layer 0 have taken on. */
export interface Assembly {
  readonly name: string;
  /** Set if the drawing does not define the block. */
  readonly missing?: boolean;
  readonly layers: Content["layers"];
  parts: Part[];
  /** For each layer, the box around the outlines of all that it holds, and their number. */
  readonly spreads: Map<string, Spread>;
}

export interface Part {
  readonly assembly: Assembly;
  readonly affine: Affine;
  readonly lattice?: Lattice;
}

interface Spread {
  readonly box: Box;
  readonly outlines: number;
}

/** A part as it lies when its owner is transformed. */
export function moved({assembly, affine, lattice}: Part, outer: Affine): Part {
  const linear = {...outer, e: 0, f: 0};
  const steps = lattice && {
    columnStep: mapped(linear, ...lattice.columnStep),
    rowStep: mapped(linear, ...lattice.rowStep),
  };
  return {assembly, affine: after(outer, affine), lattice: lattice && {...lattice, ...steps}};
}

function* copiesOf({affine, lattice}: Part): Generator<Affine> {
  const {columns = 1, rows = 1, columnStep: u = [0, 0], rowStep: v = [0, 0]} = lattice ?? {};
  for (let j = 0; j < rows; j++) {
    for (let i = 0; i < columns; i++) yield after({...UNMOVED, e: i * u[0] + j * v[0], f: i * u[1] + j * v[1]}, affine);
  }
}

function spreadOf({assembly, affine, lattice}: Part, layer: string): Spread {
  const {box, outlines} = assembly.spreads.get(layer) as Spread;
  const [x0, y0, x1, y1] = turnBox(affine, box);
  const [left, bottom, right, top] = lattice ? offsetBounds(lattice) : [0, 0, 0, 0];
  const {e, f} = affine;
  return {box: [x0 + left + e, y0 + bottom + f, x1 + right + e, y1 + top + f], outlines: outlines * copyCount(lattice)};
}

/** Fills in an assembly's `spreads`, once its parts are final. */
export function measure({layers, parts, spreads}: Assembly): void {
  const add = (layer: string, {box, outlines}: Spread): void => {
    const known = spreads.get(layer) ?? {box, outlines: 0};
    spreads.set(layer, {box: unite(known.box, box), outlines: known.outlines + outlines});
  };
  for (const [layer, {outlines}] of layers)
    for (const curve of outlines) add(layer, {box: curveBounds(curve), outlines: 1});
  for (const part of parts) for (const layer of part.assembly.spreads.keys()) add(layer, spreadOf(part, layer));
}

/** How many more outlines of placed blocks may be looked at. */
export interface Allowance {
  left: number;
  /** Hears of parts that were too large to look at. */
  onPassedOver(part: Part, layer: string): void;
  /** Hears how many figures and parts are about to be copied, and may refuse. */
  onExploding(count: number): void;
}

/** Replaces each part that nests with anything else by what it holds, so that holes are found as in a flat drawing. */
export function explodeNested(assembly: Assembly, allowance: Allowance): void {
  for (let nested = nestedParts(assembly, allowance); nested.size > 0; nested = nestedParts(assembly, allowance)) {
    assembly.parts = assembly.parts.flatMap((part) => (nested.has(part) ? explode(part, assembly, allowance) : [part]));
  }
}

/** Adds a part's own figures to its owner, and returns its parts. */
function explode(part: Part, owner: Assembly, allowance: Allowance): Part[] {
  const {layers, parts} = part.assembly;
  const figures = [...layers.values()].reduce((sum, {outlines, fills}) => sum + outlines.length + fills.length, 0);
  const added = copyCount(part.lattice) * (figures + parts.length);
  allowance.onExploding(added);
  return [...copiesOf(part)].flatMap((copy) => {
    for (const [layer, {outlines, fills}] of layers) {
      const into = figuresOn(owner.layers, layer);
      for (const outline of outlines) into.outlines.push(transformed(outline, copy));
      for (const fill of fills) into.fills.push(transformed(fill, copy));
    }
    return parts.map((inner) => moved(inner, copy));
  });
}

function nestedParts({layers, parts}: Assembly, allowance: Allowance): Set<Part> {
  const partsByLayer = new Map<string, Part[]>();
  for (const part of parts) {
    for (const layer of part.assembly.spreads.keys()) {
      if (!partsByLayer.has(layer)) partsByLayer.set(layer, []);
      partsByLayer.get(layer)?.push(part);
    }
  }
  const nested = new Set<Part>();
  for (const [layer, onLayer] of partsByLayer) {
    const curves = [...(layers.get(layer)?.outlines ?? [])];
    /** The copy that each curve comes from. The assembly's own come from none. */
    const origins: ({part: Part} | undefined)[] = curves.map(() => undefined);
    for (const part of partsInContact(onLayer, layer, curves)) {
      const {outlines} = spreadOf(part, layer);
      if (outlines > allowance.left) {
        allowance.onPassedOver(part, layer);
        continue;
      }
      allowance.left -= outlines;
      for (const copy of copiesOf(part)) {
        const origin = {part};
        gather(part.assembly, layer, copy, (curve) => origins.push(origin) && curves.push(curve));
      }
    }
    if (!origins.at(-1)) continue;
    const outlines = nest(curves);
    const originOf = new Map(outlines.map((outline, i) => [outline, origins[i]]));
    for (const inner of outlines) {
      for (const outer of inner.original ? [inner.original] : inner.parents) {
        const pair = [originOf.get(inner), originOf.get(outer)];
        if (pair[0] !== pair[1]) for (const origin of pair) if (origin) nested.add(origin.part);
      }
    }
  }
  return nested;
}

/** The parts whose boxes overlap another's, an outline's, or those of their own further copies. */
function partsInContact(parts: readonly Part[], layer: string, outlines: readonly Curve[]): Part[] {
  const boxes = [...parts.map((part) => spreadOf(part, layer).box), ...outlines.map(curveBounds)];
  const index = indexOfBoxes(boxes);
  const copiesOverlap = ({lattice, ...single}: Part): boolean => {
    const {box, outlines: count} = spreadOf(single, layer);
    // Copies of a single outline cannot lie inside one another.
    if (!lattice || count === 1) return false;
    const steps = [
      ...(lattice.columns > 1 ? [lattice.columnStep] : []),
      ...(lattice.rows > 1 ? [lattice.rowStep] : []),
    ];
    return steps.some(([x, y]) => overlaps(grown(box, -TOUCHING), [box[0] + x, box[1] + y, box[2] + x, box[3] + y]));
  };
  return parts.filter(
    (part, i) => index.search(...grown(boxes[i], -TOUCHING)).some((k) => k !== i) || copiesOverlap(part),
  );
}

function gather(assembly: Assembly, layer: string, affine: Affine, take: (curve: Curve) => unknown): void {
  for (const outline of assembly.layers.get(layer)?.outlines ?? []) take(transformed(outline, affine));
  for (const part of assembly.parts) {
    if (!part.assembly.spreads.has(layer)) continue;
    for (const copy of copiesOf(part)) gather(part.assembly, layer, after(affine, copy), take);
  }
}
