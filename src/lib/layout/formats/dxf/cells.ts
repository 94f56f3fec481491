// Assemblies as the cells of a layout.
import type {CellBuilder, LayoutBuilder, PlaceOptions} from "../../builder.js";
import {type Affine, type Curve, NODE, transformed, UNMOVED} from "../../curves/curve.js";
import {withHoles} from "../../curves/nest.js";
import {asCircle} from "../../curves/ring.js";
import {type Assembly, moved} from "./assembly.js";

/** Drops the noise of converting units, so that what is drawn on a grid stays on it. The rest moves by under 10⁻⁶ nm. */
function onGrid(value: number): number {
  const near = Math.round(value * 1000) / 1000;
  return Math.abs(value - near) < 1e-6 ? near + 0 : value;
}

/** A transform as a placement has it, unless it stretches one direction more than another. */
function asPlacement({a, b, c, d}: Affine): PlaceOptions | undefined {
  const magnification = Math.hypot(a, b);
  const mirror = a * d < b * c;
  const mismatch = mirror ? Math.hypot(a + d, b - c) : Math.hypot(a - d, b + c);
  if (mismatch > 1e-12 * magnification) return undefined;
  const degrees = (Math.atan2(b, a) * 180) / Math.PI;
  return {mirror, magnification: Number(magnification.toPrecision(14)), angle: Number(degrees.toFixed(11)) + 0};
}

/**
 * Makes the function that writes an assembly and all that it holds, and returns its cell's name. A block that is
 * stretched gets a further cell for each stretch. Layers are numbered 1/0, 2/0, … as they appear.
 */
export function cellWriter(builder: LayoutBuilder, fillOutlines: boolean, reserved: ReadonlySet<string>) {
  const layerKeys = new Map<string, string>();
  const cellsByStretch = new Map<Assembly, Map<string, string>>();
  const copies = new Map<string, number>();

  function layerKey(name: string): string {
    if (!layerKeys.has(name)) {
      layerKeys.set(name, `${layerKeys.size + 1}/0`);
      builder.nameLayer(name, `${layerKeys.size}/0`);
    }
    return layerKeys.get(name) as string;
  }

  /** NAME, and then NAME$2 and so on. */
  function freeName(wanted: string): string {
    let name = wanted;
    while (builder.has(name) || reserved.has(name)) {
      copies.set(wanted, (copies.get(wanted) ?? 1) + 1);
      name = `${wanted}$${copies.get(wanted)}`;
    }
    return name;
  }

  function addShape(cell: CellBuilder, layer: string, curve: Curve): void {
    const circle = asCircle(curve);
    if (circle) cell.circle(layerKey(layer), onGrid(circle.x), onGrid(circle.y), onGrid(circle.radius));
    else
      cell.outline(
        layerKey(layer),
        curve.map((value, i) => (i % NODE === 2 ? value : onGrid(value))),
      );
  }

  return function write(assembly: Assembly, stretch = UNMOVED): string {
    if (assembly.missing) return assembly.name;
    const known = cellsByStretch.get(assembly) ?? new Map<string, string>();
    const key = [stretch.a, stretch.b, stretch.c, stretch.d].join();
    if (known.has(key)) return known.get(key) as string;
    const cell = builder.cell(freeName(assembly.name));
    cellsByStretch.set(assembly, known.set(key, cell.name));
    const stretched = (curves: Curve[]) =>
      stretch === UNMOVED ? curves : curves.map((curve) => transformed(curve, stretch));
    for (const [layer, {outlines, fills}] of assembly.layers) {
      const regions = fillOutlines ? outlines : withHoles(outlines);
      for (const curve of stretched([...regions, ...fills])) addShape(cell, layer, curve);
    }
    for (const part of assembly.parts) {
      const {affine, lattice} = moved(part, stretch);
      const placement = asPlacement(affine);
      const name = write(part.assembly, placement ? UNMOVED : {...affine, e: 0, f: 0});
      cell.place(name, {...placement, x: onGrid(affine.e), y: onGrid(affine.f), repetition: lattice});
    }
    return cell.name;
  };
}
