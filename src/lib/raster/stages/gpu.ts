import type {Kit, Pass, Target} from "../gl/kit.js";
import {WHOLE_TARGET} from "../gl/program.js";
import {radiusOf} from "./distortion.js";
import {FIT_LINES, FOLLOW_LINES, GROW, LOOK_UP, MOVE, TONE} from "./shaders.js";
import type {Steps} from "./stages.js";

/** Every step is one draw call over the whole stamp, which never leaves the GPU. */
export function gpuSteps(kit: Kit): Steps<Target, Target> {
  function draw(name: string, fragment: string, {width, height, texture}: Target, others: Pass["uniforms"]): Target {
    const target = kit.target(fragment === FIT_LINES ? "rgba32f" : "r32f", width, height);
    kit.draw({name, vertex: WHOLE_TARGET, fragment, uniforms: {image: texture, ...others}, count: 3, target});
    return target;
  }
  /** A large bias takes many rounds, so each step's input is freed as soon as the step is done. */
  function freeing(result: Target, ...used: Target[]): Target {
    for (const target of used) kit.detach(target)();
    return result;
  }
  return {
    tone: (image, invert) => draw("tone", TONE, image, {invert}),
    fitLines: (image) => draw("fit lines", FIT_LINES, image, {}),
    grow(image, axis, reach) {
      const grown = draw("grow", GROW, image, {along: [1 - axis, axis], reach});
      return axis === 1 ? freeing(grown, image) : grown;
    },
    followLines(image, grown, lines, reach) {
      const uniforms = {grown: grown.texture, lines: lines.texture, reach};
      return freeing(draw("follow lines", FOLLOW_LINES, image, uniforms), image, grown, lines);
    },
    move(image, lines, axis, {x = 0, y = 0, scale = 0, rotation = 0, keystone = 0, barrel = 0}, stamp) {
      const frame = {centre: [(stamp[0] + stamp[2]) / 2, (stamp[1] + stamp[3]) / 2], radius: radiusOf(stamp)};
      const terms = {offset: [x, y], scale, rotation, keystone, barrel};
      return draw("move", MOVE, image, {lines: lines.texture, along: [1 - axis, axis], ...frame, ...terms});
    },
    lookUp(image, levels) {
      const table = kit.texture({format: "r32f", width: levels.length, height: 1, data: Float32Array.from(levels)});
      return draw("look up", LOOK_UP, image, {table});
    },
  };
}
