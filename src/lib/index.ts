// The package's public interface, with the subpaths in public/. Everything here is kept in every later release.
export {InputError} from "./base/errors.js";
export type {GreyMap} from "./base/grey-map.js";
export type {Results, Row} from "./fidelity/study/results.js";
export type {Primitives} from "./geometry/primitives.js";
export type {Source, SourceOptions} from "./geometry/source.js";
export {type Box, type Grid, stampAt, stampCount} from "./layout/grid.js";
export type {Layout} from "./layout/model.js";
export type {Pattern} from "./layout/patterns/index.js";
export type {LoadOptions, ReadOptions} from "./layout/read.js";
export type {Shapes} from "./layout/shapes.js";
export {type LayoutSummary, summarize} from "./layout/summary.js";
export {printedContours} from "./optics/contours.js";
export type {CorrectionReport} from "./optics/correction/report.js";
export type {Corrected, CorrectOptions} from "./optics/correction/window.js";
export {calibrationTable} from "./optics/edge.js";
export type {AerialImage, ImageOptions} from "./optics/image.js";
export type {Print, PrintOptions} from "./optics/print.js";
export type {Optics} from "./optics/settings.js";
export type {PrintMeasures} from "./optics/tally.js";
export {type Comparison, compare, type SweepOptions, sweep} from "./public/measuring.js";
export {
  aerialImage,
  applyStages,
  correctWindow,
  fracture,
  loadLayout,
  openSource,
  pattern,
  printWindow,
  readLayout,
  render,
  renderInto,
  renderStaged,
  shapesOf,
} from "./public/rendering.js";
export {runStudy, type StudyOptions} from "./public/study.js";
export type {RenderOptions} from "./raster/engine/pixel-source.js";
export type {StagedOptions} from "./raster/engine/render.js";
export {defineMethod, type MethodDefinition} from "./raster/methods/define.js";
export {methodNames} from "./raster/methods/index.js";
export type {Method} from "./raster/methods/method.js";
export {type Recording, readRecording} from "./raster/recording/recording.js";
export type {Distortion} from "./raster/stages/distortion.js";
export type {Stages} from "./raster/stages/stages.js";
