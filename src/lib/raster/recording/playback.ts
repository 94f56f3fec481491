// Plays a recording back, a stamp at a time.
import {type GreyMap, storeCoverage} from "../../base/grey-map.js";
import type {Box} from "../../layout/grid.js";
import type {Shapes} from "../../layout/shapes.js";
import type {Kit, Target} from "../gl/kit.js";
import {HEADER, WHOLE_TARGET} from "../gl/program.js";
import type {Recording} from "./recording.js";

/** A stamp's size, and its place in the recorded window. */
type Place = Pick<Shapes, "width" | "height" | "left" | "bottom">;

/** The sample at (x, y) of a stamp, with y up. Beyond the recording, nothing is covered. */
function sampler({width, height, values, scale}: Recording, {left = 0, bottom = 0}: Place) {
  return (x: number, y: number): number => {
    const column = left * scale + x;
    const row = height - 1 - bottom * scale - y;
    return column >= 0 && column < width && row >= 0 && row < height ? values[row * width + column] : 0;
  };
}

/** Each pixel's samples added up, top row first. */
function sums(recording: Recording, stamp: Place): Float64Array {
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

export function playBack(recording: Recording, stamp: Place, target: GreyMap): void {
  const full = recording.full * recording.scale ** 2;
  storeCoverage(
    sums(recording, stamp).map((sum) => sum / full),
    target,
  );
}

/** Those of a box of the stamp's pixels, from a recording with 8×8 samples to a pixel. */
export function recordedMicropixels(recording: Recording, stamp: Place, [x0, y0, x1, y1]: Box): Uint32Array {
  const sample = sampler(recording, stamp);
  const words = new Uint32Array(2 * (x1 - x0) * (y1 - y0));
  for (let i = 0; i < words.length * 32; i++) {
    const [x, y] = [x0 + ((i >> 6) % (x1 - x0)), y0 + Math.floor((i >> 6) / (x1 - x0))];
    if (2 * sample(8 * x + (i & 7), 8 * y + ((i >> 3) & 7)) > recording.full) words[i >> 5] |= 1 << (i & 31);
  }
  return words;
}

export const PLAYBACK_SHADER = `${HEADER}
uniform highp sampler2D sums;
uniform float full;
out vec4 colour;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  colour = vec4(texelFetch(sums, ivec2(pixel.x, textureSize(sums, 0).y - 1 - pixel.y), 0).r / full);
}
`;

export function drawRecording(kit: Kit, recording: Recording, stamp: Place, fragment: string): Target {
  const {width, height} = stamp;
  const uniforms = {
    sums: kit.texture({format: "r32f", width, height, data: new Float32Array(sums(recording, stamp))}),
    full: recording.full * recording.scale ** 2,
  };
  const target = kit.target("r32f", width, height);
  kit.draw({name: "recording", vertex: WHOLE_TARGET, fragment, uniforms, count: 3, target});
  return target;
}
