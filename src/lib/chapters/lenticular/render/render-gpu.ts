// The rendering engine in regl: the GPU's own rasterizer, trilinear filter and depth test.
import type {Regl, Texture2D} from "regl";
import {checkContext} from "../../../raster/gl/errors.js";
import {HEADER} from "../../../raster/gl/program.js";
import {contextOf} from "../../../raster/gl/regl-internals.js";
import {fromRgba} from "../picture.js";
import {FAR, NEAR, project, type RenderingEngine} from "./geometry.js";
import {MIP_LEVELS, TEXTURE_SIZE, textures} from "./textures.js";

// The top row is drawn at the bottom, where reading back begins.
const VERTEX = `${HEADER}
uniform mat3 places;
uniform vec3 us, vs;
uniform vec2 size;
out vec2 uv;

void main() {
  vec3 place = places[gl_VertexID];
  float depth = (1.0 / float(${NEAR}) - 1.0 / place.z) / (1.0 / float(${NEAR}) - 1.0 / float(${FAR}));
  gl_Position = vec4(2.0 * vec3(place.xy / size, depth) - 1.0, 1.0) * place.z;
  uv = vec2(us[gl_VertexID], vs[gl_VertexID]);
}
`;

// GPUs may estimate the level of detail roughly, so it is spelled out.
const FRAGMENT = `${HEADER}
uniform sampler2D material;
uniform float light;
in vec2 uv;
out vec4 colourAndDepth;

void main() {
  float texelsPerPixel = float(${TEXTURE_SIZE}) * max(length(dFdx(uv)), length(dFdy(uv)));
  float detail = clamp(log2(texelsPerPixel), 0.0, float(${MIP_LEVELS - 1}));
  colourAndDepth = vec4(light * textureLod(material, uv, detail).rgb, 1.0 - gl_FragCoord.z);
}
`;

/** What it keeps on the GPU is freed with `regl`. */
export function createRenderingEngine(regl: Regl): RenderingEngine {
  const materials: Record<string, Texture2D> = {};
  for (const [name, [{size, texels}]] of Object.entries(textures())) {
    materials[name] = regl.texture({data: texels, radius: size, min: "mipmap", mag: "linear", wrap: "repeat"});
  }
  const names = ["places", "us", "vs", "size", "material", "light"];
  const draw = regl({
    vert: VERTEX,
    frag: FRAGMENT,
    uniforms: Object.fromEntries(names.map((name) => [name, regl.prop<Record<string, unknown>, string>(name)])),
    count: 3,
    depth: {enable: true},
  });
  const target = regl.framebuffer({radius: 1, depth: true, stencil: false});
  return (shot, place) => {
    const {width, height} = shot;
    const triangles = project(shot, place).map(({vertices, material, light}) => ({
      places: vertices.flatMap(({x, y, distance}) => [x, y, distance]),
      us: vertices.map(({u}) => u),
      vs: vertices.map(({v}) => v),
      size: [width, height],
      material: materials[material],
      light,
    }));
    const rgba = new Uint8Array(4 * width * height);
    target.resize(width, height);
    target.use(() => {
      regl.clear({color: [0, 0, 0, 0], depth: 1});
      draw(triangles);
      regl.read(rgba);
    });
    checkContext(contextOf(regl));
    return {picture: fromRgba(shot, rgba), depth: new Uint8Array(width * height).map((_, i) => rgba[4 * i + 3])};
  };
}
