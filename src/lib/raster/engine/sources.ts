// The three kinds of pixel source: one of our methods, one of the user's, and a recording.
import {InputError, option} from "../../base/errors.js";
import {LEVELS} from "../../base/levels.js";
import {checkMethod} from "../methods/define.js";
import {configure, methods, RECORDED} from "../methods/index.js";
import type {GpuRenderer, Method, MethodFacts} from "../methods/method.js";
import {operationsOf} from "../methods/operations.js";
import {checkOwnNames, costOfOwn, explainOwn, paintOwn} from "../methods/own.js";
import {type Settings, valuesOf} from "../methods/parameters.js";
import {ownRenderer} from "../methods/shared/area/own-shader.js";
import {drawRecording, PLAYBACK_SHADER, playBack, recordedMicropixels} from "../recording/playback.js";
import type {Recording} from "../recording/recording.js";
import type {PixelSource, RenderOptions, SourceShader} from "./pixel-source.js";
import type {Stamp} from "./stamp.js";

/** The thesis's methods hold coordinates in 32 bits: 16 for the fraction, 2 for supersampling and 12 for the pixel. */
export const MAX_STAMP_SIDE = 4096;

/** What the options ask for, checked. */
export function pixelSource(options: RenderOptions = {}): PixelSource {
  const method = options.method ?? "exact";
  if (typeof method !== "string") return ownSource(checkMethod(method), options);
  return method === RECORDED ? recordedSource(options) : builtInSource({...options, method});
}

/** The primitives that a method is to draw, unless it cannot draw them. */
function intake({name, accepts}: MethodFacts, merge: boolean) {
  function refusal(stamp: Stamp): string | undefined {
    const {width, height} = stamp;
    if (Math.max(width, height) > MAX_STAMP_SIDE) {
      return `A stamp of ${width}×${height} pixels is past the limit of ${MAX_STAMP_SIDE} a side for ${name}. Use smaller stamps.`;
    }
    if (accepts === "trapezoids" || stamp.primitives(merge).traps.length === 0) return undefined;
    const others = methods.filter((method) => method.accepts === "trapezoids").map((method) => method.name);
    return `${name} draws only axis-aligned rectangles, but this layer has sloped edges here. Choose one of: ${others.join(", ")}.`;
  }
  function primitivesOf(stamp: Stamp) {
    const why = refusal(stamp);
    if (why) throw new InputError(why);
    return stamp.primitives(merge);
  }
  function shaderOf({fragment, draw, micropixels}: GpuRenderer, settings: Settings): SourceShader {
    return {
      fragment,
      draw: (kit, stamp, edited) => draw(kit, primitivesOf(stamp), settings, edited),
      micropixels: micropixels && ((kit, stamp, box) => micropixels(kit, primitivesOf(stamp), settings, box)),
    };
  }
  return {refusal, primitivesOf, shaderOf};
}

function builtInSource(options: RenderOptions & {method: string}): PixelSource {
  const {method, settings} = configure(options);
  const {direct, shortcut, micropixels} = method;
  const merge = direct !== undefined || (options.merge ?? method.disjoint);
  const {refusal, primitivesOf, shaderOf} = intake(method, merge);
  return {
    facts: method,
    settings: valuesOf(method.parameters, settings),
    merge,
    fromShapes: true,
    isExact: direct !== undefined,
    distinctValues: micropixels && LEVELS * settings.supersample ** 2 + 1,
    refusal: direct ? () => undefined : refusal,
    paint(stamp, target) {
      if (direct) return direct(stamp.shapes, target);
      if (!stamp.isFractured(merge) && shortcut?.(stamp.shapes, merge, target)) return;
      method.paint(primitivesOf(stamp), settings, target);
    },
    shader: shaderOf(method.gpu, settings),
    micropixels: micropixels && ((primitives, box) => micropixels(primitives, settings, box)),
    explain: (primitive, x, y) => method.explain(primitive, x, y, settings),
    cost(primitives) {
      const cost = method.cost(primitives, settings);
      return {...cost, operations: cost.fragments * operationsOf(method, settings)};
    },
  };
}

function ownSource(method: Method, options: RenderOptions): PixelSource {
  checkOwnNames([method]);
  const values = Object.freeze(valuesOf(method.parameters, options));
  const settings = values as unknown as Settings;
  const merge = options.merge ?? method.disjoint;
  const {refusal, primitivesOf, shaderOf} = intake(method, merge);
  return {
    facts: method,
    settings: values,
    merge,
    fromShapes: true,
    isExact: false,
    refusal,
    paint: (stamp, target) => paintOwn(method, primitivesOf(stamp), settings, target),
    shader:
      method.shader === undefined
        ? undefined
        : {...shaderOf(ownRenderer(method, method.shader), settings), isOwn: true},
    explain: method.explain && ((primitive, x, y) => explainOwn(method, primitive, x, y, settings)),
    cost: (primitives) => costOfOwn(method, primitives, settings),
  };
}

const NO_RECORDING = `${RECORDED} plays back a file. Name a .npy or PNG with ${option("recording")}, or choose another method.`;

/** Without a recording it can be listed and described, and refuses every stamp. */
function recordedSource({recording, merge = false}: RenderOptions): PixelSource {
  function given(): Recording {
    if (recording) return recording;
    throw new InputError(NO_RECORDING);
  }
  return {
    facts: {
      name: RECORDED,
      thesis: "RASE",
      description:
        "Plays back grey levels or micropixels from a .npy or PNG file, to judge another rasterizer's output.",
      chapter: "fidelity",
      parameters: [],
      accepts: "trapezoids",
      disjoint: false,
    },
    settings: {},
    merge,
    fromShapes: false,
    isExact: false,
    extent: recording && [0, 0, recording.width / recording.scale, recording.height / recording.scale],
    passes: recording?.passes?.map((pass) => recordedSource({recording: pass})),
    distinctValues:
      recording && !(recording.values instanceof Float32Array) ? recording.full * recording.scale ** 2 + 1 : undefined,
    refusal: () => (recording ? undefined : NO_RECORDING),
    paint: (stamp, target) => playBack(given(), stamp, target),
    shader: {fragment: PLAYBACK_SHADER, draw: (kit, stamp, fragment) => drawRecording(kit, given(), stamp, fragment)},
    micropixels: recording?.scale === 8 ? (place, box) => recordedMicropixels(recording, place, box) : undefined,
    // Nothing is shaded here, and what it took to make the recording is not known.
    cost: () => ({tableBytes: 0, fragments: 0}),
  };
}

/** Says so if a source has fewer values than the writer has levels, which are then partly unused. */
export function levelsWarning(
  {facts, distinctValues = Infinity, fromShapes}: PixelSource,
  levels = 0,
): string | undefined {
  if (distinctValues >= levels) return undefined;
  const cure = fromShapes ? " Supersampling gives it more, and a method that samples area has no such limit." : "";
  return `${facts.name} gives only ${distinctValues} distinct values, so it cannot use all ${levels} levels.${cure}`;
}
