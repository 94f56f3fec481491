import {CHIP, REFERENCE} from "../../src/lib/chapters/surface-splatting/formats.js";
import {ball, checkerboard, knot} from "../../src/lib/chapters/surface-splatting/models.js";
import {pictureError} from "../../src/lib/chapters/surface-splatting/picture.js";
import {DEFAULTS} from "../../src/lib/chapters/surface-splatting/project.js";
import {renderSplats} from "../../src/lib/chapters/surface-splatting/render.js";
import {renderSplatsOnGpu} from "../../src/lib/chapters/surface-splatting/render-gpu.js";
import {orbit} from "../../src/lib/chapters/surface-splatting/view.js";
import {createGpu} from "../../src/lib/raster/backends/webgl.js";
import {Kit} from "../../src/lib/raster/gl/kit.js";
import {BARELY_VISIBLE, cloudOf, INVISIBLE, plainFloor} from "../surface-splatting/scenes.js";

const gl = document.createElement("canvas").getContext("webgl2");
const kit = new Kit(gl, createGpu(gl).regl);

const CLOUDS = {
  knot: () => knot(12),
  ball: () => ball(24),
  checkerboard: () => checkerboard(16),
  floor: plainFloor,
  invisible: () => cloudOf(...Object.values(INVISIBLE)),
  barely: () => cloudOf(...Object.values(INVISIBLE), ...Object.values(BARELY_VISIBLE)),
};

/** The error of the GPU's picture against the CPU's. */
export function compared(name, camera, changes, chip) {
  const [cloud, view, settings] = [
    CLOUDS[name](),
    orbit({width: 150, height: 110, ...camera}),
    {...DEFAULTS, ...changes},
  ];
  const picture = renderSplatsOnGpu(kit, cloud, view, settings, chip);
  const error = pictureError([picture, renderSplats(cloud, view, settings, chip ? CHIP : REFERENCE)]);
  return {...error, finite: picture.values.every(Number.isFinite)};
}
