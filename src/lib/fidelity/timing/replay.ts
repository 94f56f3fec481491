// A WebGL method prepares, uploads and draws in one call. To time those apart, the call is recorded and then replayed.
import {type FeedbackPass, Kit, type Pass, type Target, type Texture} from "../../raster/gl/kit.js";
import type {Format, TextureData} from "../../raster/gl/textures.js";

type Step = {readonly draw: Pass} | {readonly feedback: FeedbackPass; readonly output: Texture};

/** Sends nothing to the GPU. What it hands out are empty stand-ins, with a note of how to make the real thing. */
export class CallLog extends Kit {
  readonly uploads = new Map<Texture, TextureData>();
  readonly tables = new Map<Texture, Parameters<Kit["table"]>>();
  readonly targets = new Map<Target, Format>();
  readonly steps: Step[] = [];

  override texture(image: TextureData): Texture {
    return noted(this.uploads, {} as Texture, image);
  }

  override table(...args: Parameters<Kit["table"]>): Texture {
    return noted(this.tables, {} as Texture, args);
  }

  override target(format: Format, width: number, height: number): Target {
    return noted(this.targets, {format, width, height, texture: {}} as Target, format);
  }

  override draw(pass: Pass): void {
    this.steps.push({draw: pass});
  }

  override feedback(pass: FeedbackPass): Texture {
    const output = {} as Texture;
    this.steps.push({feedback: pass, output});
    return output;
  }
}

function noted<Key, Note>(notes: Map<Key, Note>, key: Key, note: Note): Key {
  notes.set(key, note);
  return key;
}

export interface Replay {
  readonly uploads: readonly {texture: Texture; image: TextureData}[];
  /** What the last pass draws into. */
  readonly result: Target;
  draw(shade: boolean): void;
}

/** Runs passes. Their textures are made once, by `store`, and last until its scope ends. */
export class Player extends Kit {
  readonly store = new Kit(this.gl, this.regl);

  load({uploads, tables, targets, steps}: CallLog): Replay {
    const textures = new Map<unknown, Texture>();
    for (const [standIn, image] of uploads) textures.set(standIn, this.store.texture(image));
    for (const [standIn, args] of tables) textures.set(standIn, this.store.table(...args));
    const real = new Map([...targets].map(([t, format]) => [t, this.store.target(format, t.width, t.height)]));
    for (const [standIn, {texture}] of real) textures.set(standIn.texture, texture);
    const bind = <Uniforms extends object>(uniforms: Uniforms): Uniforms =>
      Object.fromEntries(
        Object.entries(uniforms).map(([name, value]) => [name, textures.get(value) ?? value]),
      ) as Uniforms;
    const play = (step: Step): void => {
      if ("feedback" in step) {
        textures.set(step.output, this.feedback({...step.feedback, uniforms: bind(step.feedback.uniforms)}));
        return;
      }
      const target = real.get(step.draw.target) as Target;
      if (step.draw.blend && this.drawing) this.regl.clear({color: [0, 0, 0, 0], framebuffer: target.framebuffer});
      this.draw({...step.draw, uniforms: bind(step.draw.uniforms), target});
    };
    return {
      uploads: [...uploads].map(([standIn, image]) => ({texture: textures.get(standIn) as Texture, image})),
      result: [...real.values()].at(-1) as Target,
      draw: (shade) =>
        this.scope(() => {
          this.drawing = shade;
          steps.forEach(play);
        }),
    };
  }
}
