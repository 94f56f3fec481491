// The one owner of rendering. The library, the command line, sweeps, timing, loaders and pages all get pixels here.
import {InputError, option} from "../../base/errors.js";
import {type Coverage, type GreyMap, storeCoverage} from "../../base/grey-map.js";
import {type Image, newSamples, type Samples} from "../../base/image.js";
import {NATIVE_TONE} from "../../base/tone.js";
import {quantizer} from "../../geometry/kernel/quantize.js";
import {type Box, type Grid, stampAt, stampCount} from "../../layout/grid.js";
import {shapesOf} from "../../layout/shapes-of.js";
import {cpuSteps} from "../stages/cpu.js";
import {checkStages, hasStages, reachOf, runStages, type Stages} from "../stages/stages.js";
import {type After, after, type Backend, cpuBackend, type Done} from "./backend.js";
import {type Offset, passGrid, passOffsets} from "./passes.js";
import type {PixelSource, Query, RenderOptions} from "./pixel-source.js";
import {pixelSource} from "./sources.js";
import {Stamp} from "./stamp.js";
import {THESIS_WRITER, type Writer} from "./writer.js";

type Size = Pick<Grid, "width" | "height">;

export interface BlockOptions {
  readonly stages?: Stages;
  /** The stamp that the distortion belongs to, in pixels of the window. Default: the block itself. */
  readonly stamp?: Box;
}

/** What moves a method's grey levels so that they print true. It needs the optics, which lie above the engine. */
export interface Correction {
  /** How many pixels from a shape, after the stages, a pixel can still be lit. */
  readonly reach: number;
  /** A block of the window, with the stages done. `onProgress` hears what share of it is ready. */
  coverageOf(block: Grid, onProgress?: (share: number) => void): Coverage;
}

/** `exact` on the CPU has no limit on a side, only on the size of the array that it returns. */
const MAX_PIXELS = 2 ** 30;
/** Larger blocks are rendered in parts, which every method can take with their margins. */
const PART = 2048;

/** Renders by one method, for one writer, on one back end. Its results are promises if the back end's are. */
export class Engine<Finish extends Done = void> {
  readonly source: PixelSource;
  readonly writer: Writer;
  readonly #backend: Backend;
  /** Present where the writer's levels are not those that a back end writes by itself. */
  readonly #quantize?: (coverage: Float32Array, out: Samples) => void;
  #scratch = new Float32Array(0);

  constructor(method: RenderOptions | PixelSource = {}, writer: Partial<Writer> = {}, backend?: Backend<Finish>) {
    const {pixel, levels = THESIS_WRITER.levels, stamp = THESIS_WRITER.stamp, passes = THESIS_WRITER.passes} = writer;
    this.source = "paint" in method ? method : pixelSource(method);
    this.writer = {pixel, levels, stamp, passes};
    this.#backend = backend ?? cpuBackend;
    const native = (["bits", "levels", "top"] as const).every((key) => levels[key] === NATIVE_TONE[key]);
    if (levels.levels && !native) this.#quantize = quantizer(levels.levels, levels.top);
    const recorded = this.source.passes?.length ?? 1;
    if (passes > 1 && this.source.extent && recorded !== passes) {
      throw new InputError(
        `A recording holds ${recorded === 1 ? "one pass" : `${recorded} passes`}. Leave out ${option("passes")}.`,
      );
    }
  }

  /** Whether pixels are made in float32 first, and then brought to the writer's levels. */
  get quantizes(): boolean {
    return this.#quantize !== undefined;
  }

  /** The stamp on a block of pixels. A source that draws no shapes is spared the query. */
  stampOn(query: Query, grid: Grid): Stamp {
    const {pixel = grid.pixel} = this.writer;
    if (pixel !== grid.pixel) throw new RangeError(`The writer's pixel is ${pixel} µm, and the grid's ${grid.pixel}.`);
    const {width, height, left, bottom} = grid;
    return new Stamp(this.source.fromShapes ? query(grid) : {...shapesOf(width, height, {}), left, bottom});
  }

  /** The same block on each pass's own grid, and the engine that renders that pass. */
  passes(grid: Grid): {readonly grid: Grid; readonly offset: Offset; readonly engine: Engine<Finish>}[] {
    const {source, writer} = this;
    return passOffsets(writer.passes, writer.levels.levels).map((offset, i) => {
      const own =
        source.passes && new Engine(source.passes[i], {...writer, passes: 1}, this.#backend as Backend<Finish>);
      return {grid: passGrid(grid, offset), offset, engine: own ?? this};
    });
  }

  /** A stamp in the writer's levels. `into` is an array of its size to reuse. */
  render<Values extends Samples = GreyMap["values"]>(stamp: Stamp, into?: Values): After<Finish, Image<Values>> {
    return this.#inLevels(stamp, (target) => this.#backend.draw(this.source, stamp, target), into);
  }

  #inLevels<Values extends Samples>(
    size: Size,
    draw: (target: GreyMap) => Done,
    into?: Values,
  ): After<Finish, Image<Values>> {
    const image = this.#imageOf(size, into);
    const quantize = this.#quantize;
    const target = quantize ? this.#coverageOf(size) : (image as GreyMap);
    const drawn = draw(target);
    // An asynchronous back end may still be writing into the scratch array, so the next stamp gets a new one.
    if (drawn instanceof Promise) this.#scratch = new Float32Array(0);
    return after(drawn, () => {
      quantize?.(target.values as Float32Array, image.values);
      return image;
    }) as After<Finish, Image<Values>>;
  }

  /** Coverage that was worked out on the CPU, such as a correction's, in the writer's levels. It may be changed. */
  inLevels<Values extends Samples = GreyMap["values"]>(coverage: Coverage, into?: Values): Image<Values> {
    const image = this.#imageOf(coverage, into);
    storeCoverage(coverage.values, this.#quantize ? coverage : (image as GreyMap));
    this.#quantize?.(coverage.values, image.values);
    return image;
  }

  /** Renders a block of any size with a margin, runs the stages, and cuts the margin off, so that blocks fit together. */
  renderBlock<Values extends Samples = GreyMap["values"]>(
    query: Query,
    grid: Grid,
    options: BlockOptions = {},
    into?: Values,
  ): After<Finish, Image<Values>> {
    const {left, bottom, width, height} = grid;
    const {stages = {}, stamp = [left, bottom, left + width, bottom + height]} = options;
    checkStages(stages, stamp);
    const cover = this.source.isExact && this.#backend.declines ? query.cover : undefined;
    const draw = (block: Grid, target: GreyMap): Done =>
      cover && this.#backend.declines?.(query, block)
        ? cover(block, target)
        : this.#backend.draw(this.source, this.stampOn(query, block), target);
    if (!hasStages(stages) && (cover || Math.max(width, height) <= PART)) {
      return this.#inLevels(grid, (target) => draw(grid, target), into);
    }
    const image = this.#imageOf(grid, into);
    const margin = reachOf(stages);
    const coverage = new Float32Array(width * height);
    const addPart = (part: Grid): Done => {
      const block = widen(part, margin);
      const drawn = {width: block.width, height: block.height, values: new Float32Array(block.width * block.height)};
      return after(draw(block, drawn), () => {
        const [x0, y0, x1, y1] = stamp;
        const frame: Box = [x0 - block.left, y0 - block.bottom, x1 - block.left, y1 - block.bottom];
        const {values} = runStages(cpuSteps, drawn, stages, frame);
        const top = bottom + height - part.bottom - part.height;
        for (let row = 0; row < part.height; row++) {
          const start = (row + margin) * block.width + margin;
          coverage.set(values.subarray(start, start + part.width), (top + row) * width + part.left - left);
        }
      });
    };
    const [columns, rows] = stampCount(grid, PART, PART);
    const partAt = (i: number): Grid => stampAt(grid, i % columns, Math.floor(i / columns), PART, PART);
    let done = addPart(partAt(0));
    for (let i = 1; i < columns * rows; i++) {
      done = after<void, void>(done, () => addPart(partAt(i)));
    }
    const finish = () => this.inLevels({width, height, values: coverage}, image.values);
    return after<void, Image<Values>>(done, finish) as After<Finish, Image<Values>>;
  }

  #imageOf<Values extends Samples>({width, height}: Size, into?: Values): Image<Values> {
    if (!(Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0)) {
      throw new InputError(`A stamp is a whole number of pixels wide and high, not ${width}×${height}.`);
    }
    if (width * height > MAX_PIXELS) {
      throw new InputError(`A stamp of ${width}×${height} pixels is past the limit of 2³⁰ pixels. Use smaller stamps.`);
    }
    return {width, height, values: into ?? (newSamples(this.writer.levels.bits, width * height) as Values)};
  }

  #coverageOf({width, height}: Size): Coverage {
    if (this.#scratch.length < width * height) this.#scratch = new Float32Array(width * height);
    return {width, height, values: this.#scratch.subarray(0, width * height)};
  }
}

export function widen(grid: Grid, margin: number): Grid {
  const {left, bottom, width, height} = grid;
  return {
    ...grid,
    left: left - margin,
    bottom: bottom - margin,
    width: width + 2 * margin,
    height: height + 2 * margin,
  };
}
