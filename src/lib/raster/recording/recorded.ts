import {InputError} from "../../base/errors.js";
import {storeCoverage} from "../../base/grey-map.js";
import type {Primitives} from "../../geometry/primitives.js";
import type {Box} from "../../layout/grid.js";
import {HEADER, WHOLE_TARGET} from "../gl/program.js";
import type {Method} from "../methods/method.js";
import type {Settings} from "../methods/parameters.js";
import type {Recording} from "./recording.js";

function recordingOf({recording}: Settings): Recording {
  if (recording) return recording;
  throw new InputError("recorded plays back a file. Name a .npy or PNG with --recording, or choose another method.");
}

/** The sample at (x, y) of a stamp, with y up. Beyond the recording, nothing is covered. */
function sampler({width, height, values, scale}: Recording, {left = 0, bottom = 0}: Primitives) {
  return (x: number, y: number): number => {
    const column = left * scale + x;
    const row = height - 1 - bottom * scale - y;
    return column >= 0 && column < width && row >= 0 && row < height ? values[row * width + column] : 0;
  };
}

/** Each pixel's samples added up, top row first. */
function sums(recording: Recording, stamp: Primitives): Float64Array {
  const {width, height} = stamp;
  const {scale} = recording;
  const sample = sampler(recording, stamp);
  const total = new Float64Array(width * height);
  for (let y = 0; y < height * scale; y++) {
    const row = (height - 1 - Math.floor(y / scale)) * width;
    for (let x = 0; x < width * scale; x++) total[row + Math.floor(x / scale)] += sample(x, y);
  }
  return total;
}

function micropixels(stamp: Primitives, settings: Settings, [x0, y0, x1, y1]: Box): Uint32Array {
  const recording = recordingOf(settings);
  if (recording.scale !== 8) throw new InputError("This recording holds grey levels, and has no micropixels.");
  const sample = sampler(recording, stamp);
  const words = new Uint32Array(2 * (x1 - x0) * (y1 - y0));
  for (let i = 0; i < words.length * 32; i++) {
    const [x, y] = [x0 + ((i >> 6) % (x1 - x0)), y0 + Math.floor((i >> 6) / (x1 - x0))];
    if (2 * sample(8 * x + (i & 7), 8 * y + ((i >> 3) & 7)) > recording.full) words[i >> 5] |= 1 << (i & 31);
  }
  return words;
}

const FRAGMENT = `${HEADER}
uniform highp sampler2D sums;
uniform float full;
out vec4 colour;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  colour = vec4(texelFetch(sums, ivec2(pixel.x, textureSize(sums, 0).y - 1 - pixel.y), 0).r / full);
}
`;

export const recorded: Method = {
  name: "recorded",
  thesis: "RASE",
  description: "Plays back grey levels or micropixels from a .npy or PNG file, to judge another rasterizer's output.",
  chapter: "fidelity",
  parameters: [],
  accepts: "recording",
  disjoint: false,
  cpu(stamp, settings, target) {
    const recording = recordingOf(settings);
    const full = recording.full * recording.scale ** 2;
    storeCoverage(
      sums(recording, stamp).map((sum) => sum / full),
      target,
    );
  },
  micropixels,
  gpu: {
    fragment: FRAGMENT,
    draw(kit, stamp, settings, fragment) {
      const {width, height} = stamp;
      const recording = recordingOf(settings);
      const uniforms = {
        sums: kit.texture({format: "r32f", width, height, data: new Float32Array(sums(recording, stamp))}),
        full: recording.full * recording.scale ** 2,
      };
      const target = kit.target("r32f", width, height);
      kit.draw({name: "recorded", vertex: WHOLE_TARGET, fragment, uniforms, count: 3, target});
      return target;
    },
  },
  explain: () => ({coverage: 0, debug: "read from the file", steps: []}),
  cost: () => ({tableBytes: 0, fragments: 0}),
};
