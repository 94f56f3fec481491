// The export `micropixel/kit`: what a page's figures are made of. Everything here is kept in every later release.
// docs/notebook.md describes it.
export {keepInAddress} from "./address/state.js";
export {type ChartOptions, chart, plot} from "./chart.js";
export {COLOR, grey, SERIES, severity} from "./colors.js";
export {button, type Control, controls, field, radios, readout, select, slider, toggle} from "./controls.js";
export {type FigureOptions, figure, panel, row} from "./figure.js";
export {count, fixed, percent, signed, significant} from "./format.js";
export type {Choice, OpenLayout} from "./layout.js";
export {coverageLegend, errorLegend, legend, swatch} from "./legend.js";
export {methodControls} from "./method-controls.js";
export {notice, progress} from "./notice.js";
export {layoutPicker} from "./picker.js";
export {gridLines, levelAt, pixelGrid} from "./pixels.js";
export {line, plane, polygon, rectangle, text} from "./plane.js";
export {linkViews, stampView} from "./stamp-view.js";
export {type TableOptions, table} from "./table.js";
