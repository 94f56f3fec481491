import {LayoutBuilder} from "../../builder.js";
import type {Layout} from "../../model.js";
import {layerKey, quote} from "../../names.js";
import {tidy} from "../../window.js";
import type {ReadOptions} from "../reading.js";
import {type TextFile, textFile} from "../text.js";
import {holedPolygon} from "./holes.js";
import {fieldsOf, type Node, parseJson} from "./syntax.js";

const VERSION = 1;
const NANOMETRES = new Map(Object.entries({nm: 1, um: 1e3, µm: 1e3, μm: 1e3, mm: 1e6}));
/** Each kind of shape, with the keys that only it takes. */
const KINDS = {rect: [], polygon: ["holes"], path: ["width", "ends"], circle: ["radius"]} as const;
const SHAPE_KEYS = ["layer", ...Object.entries(KINDS).flat(2)];

/** Reads the list of shapes that docs/layouts.md describes. Coordinates become nanometres, and are not rounded. */
export function readJson(bytes: Uint8Array, options: ReadOptions): Layout {
  const file = textFile(bytes, "JSON");
  const {fault} = file;
  const root = parseJson(file);
  const fields = root.type === "array" ? {shapes: root} : fieldsOf(file, root, ["version", "unit", "shapes"]);
  const {version, unit, shapes} = fields;
  if (version && version.type !== "number") {
    throw fault(version.offset, `the version must be a number, without quotes, such as ${VERSION}`);
  }
  if (version && version.value !== VERSION) {
    throw fault(version.offset, `this release reads "version": ${VERSION}. A later format needs a later release`);
  }
  const scale = NANOMETRES.get(unit ? unit.value : "um");
  if (!scale) throw fault(unit?.offset ?? 0, 'the unit must be "nm", "um" or "mm"');
  if (shapes?.type !== "array") throw fault((shapes ?? root).offset, '"shapes" must be a list of shapes');

  const builder = new LayoutBuilder(0.001, "JSON");
  const cell = builder.cell("TOP");
  const {length, lengths, points, size} = valueReaders(file, scale);
  for (const node of shapes.children as Node[]) {
    const given = fieldsOf(file, node, SHAPE_KEYS);
    const [kind, other] = (Object.keys(KINDS) as (keyof typeof KINDS)[]).filter((key) => given[key]);
    if (!kind || other) throw fault(node.offset, 'a shape needs exactly one of "rect", "polygon", "path" and "circle"');
    const shape = fieldsOf(file, node, ["layer", kind, ...KINDS[kind]]);
    const [layer, value] = [layerOf(file, shape.layer), shape[kind] as Node];
    if (kind === "rect") {
      const [x0, y0, x1, y1] = lengths(value, 4, "a rect is [x0, y0, x1, y1]");
      if (x1 < x0 || y1 < y0) {
        throw fault(value.offset, "a rect is [x0, y0, x1, y1]: the lower-left corner and then the upper-right");
      }
      cell.rect(layer, x0, y0, x1, y1);
    } else if (kind === "circle") {
      const [x, y] = lengths(value, 2, "a circle is its centre, [x, y]");
      cell.circle(layer, x, y, size(node, shape.radius, "radius"));
    } else if (kind === "polygon") {
      if (shape.holes && shape.holes.type !== "array") {
        throw fault(shape.holes.offset, '"holes" must be a list of outlines, each a list of [x, y]');
      }
      const rings = [value, ...(shape.holes?.children ?? [])];
      const holed = holedPolygon(rings.map((ring) => points(ring, 3)));
      if ("fault" in holed) throw fault(rings[holed.ring].offset, holed.fault);
      cell.outline(layer, holed.outline);
    } else {
      const named = (["flush", "square", "round"] as const).find((name) => name === (shape.ends?.value ?? "flush"));
      const pair = shape.ends?.children?.length === 2 && shape.ends.type === "array" ? shape.ends.children : undefined;
      if (shape.ends && !pair && !(named && shape.ends.type === "string")) {
        throw fault(shape.ends.offset, '"ends" must be "flush", "square", "round" or the extensions [start, end]');
      }
      const ends = pair ? ([length(pair[0]), length(pair[1])] as const) : named;
      cell.path(layer, points(value, 2), {width: size(node, shape.width, "width"), ends});
    }
  }
  return builder.finish(options);
}

function layerOf({fault}: TextFile, node: Node | undefined): string {
  if (!node) return "1/0";
  const key = layerKey(`${node.value}`) ?? layerKey(`${node.value}/0`);
  if (!key) throw fault(node.offset, 'a layer must be written as "68/20", or as 68 for datatype 0');
  return key;
}

/** Readers of numbers in a unit of `scale` nanometres. */
function valueReaders({text, fault}: TextFile, scale: number) {
  const length = ({type, value, offset, length}: Node): number => {
    if (type === "number" && Math.abs(value * scale) <= 2 ** 53) return tidy(value * scale);
    const cause = type === "number" ? "is too large" : "is not a number. Write one such as 0.25, without quotes";
    throw fault(offset, `${quote(text.slice(offset, offset + length))} ${cause}`);
  };
  const lengths = (node: Node, count: number, form: string): number[] => {
    if (node.type !== "array" || node.children?.length !== count) throw fault(node.offset, form);
    return node.children.map(length);
  };
  const points = (node: Node, fewest: number): number[] => {
    const form = `the points must be a list of at least ${fewest} pairs, such as [[0, 0], [1, 0], [1, 1]]`;
    if (node.type !== "array" || (node.children as Node[]).length < fewest) throw fault(node.offset, form);
    return (node.children as Node[]).flatMap((point) => lengths(point, 2, form));
  };
  const size = (shape: Node, node: Node | undefined, key: string): number => {
    if (!node || !(length(node) > 0)) throw fault((node ?? shape).offset, `the shape needs a "${key}" above zero`);
    return length(node);
  };
  return {length, lengths, points, size};
}
