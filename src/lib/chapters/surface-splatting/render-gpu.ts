import type {Kit} from "../../raster/gl/kit.js";
import {WHOLE_TARGET} from "../../raster/gl/program.js";
import {readTarget} from "../../raster/gl/read.js";
import {tangents} from "./arctangent.js";
import {type Cloud, SPLAT_FLOATS, splatCount} from "./cloud.js";
import {ANGLE_BITS} from "./formats.js";
import type {SplatImage} from "./picture.js";
import type {Settings} from "./project.js";
import {NORMALIZE, SET_UP, SPLAT, SPLATS_PER_ROW} from "./shaders.js";
import type {Matrix, View} from "./view.js";

const square = (matrix: Matrix): number[] => [...matrix.flat(), 0, 0, 0, 1];

/** The twin of `renderSplats`, in float32. `chip` sends each ellipse through the chip's format as well. */
export function renderSplatsOnGpu(kit: Kit, cloud: Cloud, view: View, settings: Settings, chip = false): SplatImage {
  const {width, height, eye, light, ambient} = view;
  return kit.scope(() => {
    const rows = Math.max(1, Math.ceil(splatCount(cloud) / SPLATS_PER_ROW));
    const data = new Float32Array(rows * SPLATS_PER_ROW * SPLAT_FLOATS);
    data.set(cloud);
    const entries = 2 ** (ANGLE_BITS - 1);
    const scene = {
      splats: kit.texture({format: "rgba32f", width: 3 * SPLATS_PER_ROW, height: rows, data}),
      tangents: kit.table("tangents", "", () => ({format: "r32f", width: entries, height: 1, data: tangents(entries)})),
      world: square(view.world),
      screen: square(view.screen),
      size: [width, height],
      eye,
      light,
      ambient,
      prefilter: settings.filter,
      tolerance: settings.tolerance,
      cull: settings.cull,
      chip,
    };
    const [limits, sums, target] = (["r32f", "rgba32f", "rgba32f"] as const).map((f) => kit.target(f, width, height));
    const pass = {vertex: SET_UP, fragment: SPLAT, count: 6 * splatCount(cloud)};
    // A pass may not have its own target bound as a texture, even unread.
    const first = {...scene, accumulate: false, limits: sums.texture};
    kit.draw({...pass, name: "splat depths", uniforms: first, target: limits, blend: "max"});
    const second = {...scene, accumulate: true, limits: limits.texture};
    kit.draw({...pass, name: "splat sums", uniforms: second, target: sums, blend: "add"});
    const uniforms = {sums: sums.texture};
    kit.draw({name: "normalize splats", vertex: WHOLE_TARGET, fragment: NORMALIZE, uniforms, count: 3, target});
    const values = new Float32Array(4 * width * height);
    readTarget(kit, target, kit.gl.RGBA, kit.gl.FLOAT, values);
    return {width, height, values};
  });
}
