// DXF, as docs/dxf.md describes it. The steps are: text to entities (syntax.ts), entities to curves (content.ts), blocks
// within blocks (here and assembly.ts), and curves to cells with their holes (cells.ts).
import {InputError, option} from "../../../base/errors.js";
import {LayoutBuilder} from "../../builder.js";
import {formatCount, LIMITS, layoutTooLarge} from "../../limits.js";
import type {Layout} from "../../model.js";
import {listOf, quote} from "../../names.js";
import {Doubts, type LoadOptions} from "../reading.js";
import {type Allowance, type Assembly, explodeNested, measure} from "./assembly.js";
import {cellWriter} from "./cells.js";
import {type Content, type Context, contentOf, figuresOn} from "./content.js";
import {type Block, nameKey, parseDrawing, unescaped} from "./syntax.js";
import {unitSize} from "./units.js";

/** In µm. */
const USUAL_JOIN = 0.01;
/** Entities of a block that lie on this layer take on that of the INSERT. */
const INHERITING = "0";

export function readDxf(bytes: Uint8Array, options: LoadOptions): Layout {
  const {fillOutlines = false, joinWithin = USUAL_JOIN} = options;
  if (!(joinWithin >= 0)) throw new InputError(`Give ${option("joinWithin")} a length of zero or more.`);
  const drawing = parseDrawing(bytes);
  options.onProgress?.(0.4);
  const unit = unitSize(drawing.unitCode, options);
  const context: Context = {drawing, unit, joinWithin: joinWithin * 1000, doubts: new Doubts(), layerNames: new Map()};
  const assembler = new Assembler(context, fillOutlines, options.onWarning);
  const roots = [assembler.assemble("TOP", contentOf(drawing.entities, context), INHERITING)];
  // A library of blocks has nothing in its model space. Names with a star are AutoCAD's own.
  for (const {name} of drawing.entities.length === 0 ? drawing.blocks.values() : []) {
    if (!/^[*$_]/.test(name)) roots.push(assembler.block(name, INHERITING));
  }
  options.onProgress?.(0.7);
  context.doubts.report(options);
  const builder = new LayoutBuilder(0.001, "DXF");
  const write = cellWriter(builder, fillOutlines, assembler.missing);
  for (const root of roots) write(root);
  return builder.finish(options);
}

class Assembler {
  readonly missing = new Set<string>();
  private readonly contents = new Map<Block, Content>();
  /** For each block, by the layer that it inherits. One that inherits nothing is under "". */
  private readonly assemblies = new Map<Block, Map<string, Assembly>>();
  private readonly inheriting = new Set<Content>();
  /** The blocks that are being assembled, from the outermost in. */
  private readonly trail: Block[] = [];
  private readonly allowance: Allowance;

  constructor(
    private readonly context: Context,
    private readonly fillOutlines: boolean,
    onWarning: LoadOptions["onWarning"],
  ) {
    const limit = LIMITS.dxfPlacedOutlines;
    let [warned, exploded] = [false, 0];
    this.allowance = {
      left: limit,
      onPassedOver({assembly}, layer) {
        if (warned) return;
        warned = true;
        onWarning?.(
          `Only ${formatCount(limit)} outlines in placed blocks are compared with those around the block. The rest, first in block ${quote(assembly.name)} on layer ${quote(layer)}, make no holes outside their block. To have such holes, draw them on a layer of their own and subtract it.`,
        );
      },
      onExploding(figures) {
        exploded += figures;
        if (exploded > 2 * limit)
          throw layoutTooLarge(2 * limit, "entities in placed blocks that lie inside other outlines");
      },
    };
  }

  block(name: string, layer: string): Assembly {
    const block = this.context.drawing.blocks.get(nameKey(name));
    if (!block) {
      this.missing.add(unescaped(name));
      return {name: unescaped(name), missing: true, layers: new Map(), parts: [], spreads: new Map()};
    }
    const known = this.assemblies.get(block) ?? new Map<string, Assembly>();
    const ready = known.get("") ?? known.get(layer);
    if (ready) return ready;
    this.enter(block);
    const content = this.contents.get(block) ?? contentOf(block.entities, this.context, block.name);
    this.contents.set(block, content);
    const assembly = this.assemble(block.name, content, layer);
    this.trail.pop();
    this.assemblies.set(block, known.set(this.inheriting.has(content) ? layer : "", assembly));
    return assembly;
  }

  assemble(name: string, content: Content, inherited: string): Assembly {
    const resolved = (layer: string): string => (layer === INHERITING ? inherited : layer);
    const assembly: Assembly = {name, layers: new Map(), parts: [], spreads: new Map()};
    for (const [layer, {outlines, fills}] of content.layers) {
      const figures = figuresOn(assembly.layers, resolved(layer));
      for (const outline of outlines) figures.outlines.push(outline);
      for (const fill of fills) figures.fills.push(fill);
      if (layer === INHERITING) this.inheriting.add(content);
    }
    for (const {block, layer, affine, lattice} of content.inserts) {
      assembly.parts.push({assembly: this.block(block, resolved(layer)), affine, lattice});
      const inner = this.contents.get(this.context.drawing.blocks.get(nameKey(block)) as Block);
      if (layer === INHERITING && inner && this.inheriting.has(inner)) this.inheriting.add(content);
    }
    if (this.fillOutlines) return assembly;
    explodeNested(assembly, this.allowance);
    if (this.trail.length > 0) measure(assembly);
    return assembly;
  }

  private enter(block: Block): void {
    if (this.trail.includes(block)) {
      const cycle = this.trail.slice(this.trail.indexOf(block)).map(({name}) => quote(name));
      throw new InputError(
        `Block ${quote(block.name)} contains itself, through a cycle of ${listOf(cycle, 8)}. Remove one of those inserts.`,
      );
    }
    if (this.trail.push(block) > LIMITS.dxfDepth)
      throw layoutTooLarge(LIMITS.dxfDepth, "levels of blocks within blocks");
  }
}
