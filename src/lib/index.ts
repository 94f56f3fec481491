// The package's public interface. Everything here is kept in every later release.
export {InputError} from "./errors.js";
export {type Box, type Grid, stampAt, stampCount} from "./layout/grid.js";
export type {Layout} from "./layout/model.js";
export {type Pattern, pattern} from "./layout/patterns/index.js";
export {type ReadOptions, readLayout} from "./layout/read.js";
export {type Shapes, shapesOf} from "./layout/shapes.js";
export {type LayoutSummary, summarize} from "./layout/summary.js";
export {fracture} from "./raster/fracture.js";
export type {GreyMap} from "./raster/grey-map.js";
export {methodNames} from "./raster/methods.js";
export type {Primitives} from "./raster/primitives.js";
export {type Recording, readRecording} from "./raster/recorded/recording.js";
export {type RenderOptions, render, renderInto} from "./raster/render.js";
export {openSource, type Source, type SourceOptions} from "./raster/source.js";
