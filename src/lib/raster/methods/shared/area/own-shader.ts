// The GPU renderer of a user's method: its `cover` runs once for each pixel that each primitive touches.
import type {GpuRenderer, Method} from "../../method.js";
import {DEFAULT_SETTINGS, valueIn} from "../../parameters.js";
import {areaRenderer} from "./area-gpu.js";

const PRIMITIVE = `
// In pixels from the pixel's lower-left corner, y up. left and right hold x at the bottom, then x at the top.
struct Primitive { float bottom; float top; vec2 left; vec2 right; };
`;

const SHADE = `
float shade(Trap trap, ivec2 pixel) {
  vec2 heights = heightsFrom(trap, pixel);
  vec4 ends = vec4(trap.ends - pixel.x * UNIT) / float(UNIT);
  return cover(Primitive(heights.x, heights.y, ends.xz, ends.yw));
}
`;

/** Each parameter is a float in `parameters`: a number as it is, true as 1, and text as its place among the values. */
export function ownRenderer({name, parameters}: Method, shader: string): GpuRenderer {
  const fields = parameters.map((parameter) => `float ${parameter.name};`).join(" ");
  const declared = fields && `struct Parameters { ${fields} };\nuniform Parameters parameters;\n`;
  const shade = `${PRIMITIVE}${declared}${shader}${SHADE}`;
  return {
    fragment: areaRenderer(name, {shade}).fragment,
    draw(kit, primitives, settings, fragment) {
      const values = parameters.map((parameter) => {
        const value = valueIn(settings, parameter.name) ?? parameter.default;
        return [
          `parameters.${parameter.name}`,
          typeof value === "string" ? parameter.values.indexOf(value) : Number(value),
        ];
      });
      // The shared shaders get our defaults, even if this method has a parameter of the same name as one of ours.
      const {draw} = areaRenderer(name, {shade, uniforms: () => Object.fromEntries(values)});
      return draw(kit, primitives, DEFAULT_SETTINGS, fragment);
    },
  };
}
