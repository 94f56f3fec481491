import {defineBuiltIn} from "../../define.js";
import type {BuiltInMethod} from "../../method.js";
import type {Settings} from "../../parameters.js";
import {countFragments} from "../trapezoid/trap.js";
import {explainShade, type Shader} from "./area-cpu.js";
import {type AreaShaders, areaRenderer} from "./area-gpu.js";
import {type AreaModel, addShades} from "./kernel.js";

interface AreaMethod extends Pick<BuiltInMethod, "thesis" | "description" | "chapter" | "parameters"> {
  readonly name: AreaModel;
  /** The plain model of `glsl`. */
  shader(settings: Settings): Shader;
  readonly glsl: AreaShaders;
  tableBytes?(settings: Settings): number;
}

/** A method that shades each trapezoid's pixels on their own and adds them up, so that it needs disjoint shapes. */
export function areaMethod({shader, glsl, tableBytes, ...about}: AreaMethod): BuiltInMethod {
  return defineBuiltIn({
    ...about,
    accepts: "trapezoids",
    disjoint: true,
    paint: (primitives, settings, target) => addShades(primitives, about.name, settings, target),
    gpu: areaRenderer(about.name, glsl),
    explain: (primitive, x, y, settings) => explainShade(primitive, x, y, shader(settings), settings.supersample),
    cost: (primitives, settings) => ({
      tableBytes: tableBytes?.(settings) ?? 0,
      fragments: countFragments(primitives, settings.supersample),
    }),
  });
}
