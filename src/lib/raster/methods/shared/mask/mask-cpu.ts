import type {BuiltInMethod} from "../../method.js";
import type {Settings} from "../../parameters.js";
import {type EdgeScheme, edgeMasks} from "./edges.js";
import {countMasks, drawMasks} from "./kernel.js";
import {explainMask, type MaskSettings} from "./model.js";

export function maskSettings(settings: Settings, scheme: EdgeScheme = settings.equalize): MaskSettings {
  return {...settings, edges: edgeMasks(scheme)};
}

/** The CPU's side of a method of micropixels. Its edge masks are those of `--equalize`, unless it has its own. */
export function maskCpu(scheme?: EdgeScheme): Pick<BuiltInMethod, "paint" | "micropixels" | "explain" | "edgeScheme"> {
  const withEdges = (settings: Settings): MaskSettings => maskSettings(settings, scheme);
  return {
    edgeScheme: scheme,
    paint: (primitives, settings, target) => countMasks(primitives, withEdges(settings), target),
    micropixels: (primitives, settings, box) => drawMasks(primitives, withEdges(settings), box),
    explain: (primitive, x, y, settings) => explainMask(primitive, x, y, withEdges(settings)),
  };
}
