import type {DrawCommand, Framebuffer2D, Regl} from "regl";
import {drawRanges} from "./draw-ranges.js";
import {checkCalls, unlessLost} from "./errors.js";
import {needExtension} from "./extensions.js";
import {createRoom, type FeedbackPass, feedbackRows, linkFeedback, runFeedback} from "./feedback.js";
import {checkProgram} from "./program.js";
import {destroyCommand} from "./regl-internals.js";
import {createTexture, DATA_WIDTH, type Format, type Texture, type TextureData} from "./textures.js";

export type {FeedbackPass, Texture};
export {DATA_WIDTH};

/** A texture that can be drawn into. It starts as zeros. */
export interface Target {
  readonly format: Format;
  readonly width: number;
  readonly height: number;
  readonly texture: Texture;
  readonly framebuffer: Framebuffer2D;
}

/** A draw call. It has no attributes: vertex shaders fetch by gl_VertexID, which is many times faster than instancing
 * on software renderers and no slower on GPUs. */
export interface Pass {
  /** The name under which its program is kept. Other sources under the same name replace it. */
  readonly name: string;
  readonly vertex: string;
  readonly fragment: string;
  readonly uniforms: Readonly<Record<string, number | boolean | readonly number[] | Texture>>;
  /** Vertices, three to a triangle. */
  readonly count: number;
  readonly target: Target;
  readonly blend?: "add" | "max";
}

interface Resource {
  destroy(): void;
}

/** What a method draws with. Everything that it makes is freed when the render ends, unless it is a table. */
export class Kit {
  readonly gl: WebGL2RenderingContext;
  readonly regl: Regl;
  /** While false, everything is uploaded and expanded but no fragment is shaded: the thesis's run without drawing. */
  drawing = true;
  private readonly temporary = new Set<Resource>();
  private readonly kept = new Map<string, {key: string; value: unknown; destroy(): void}>();
  private roomRows = 0;

  constructor(gl: WebGL2RenderingContext, regl: Regl) {
    this.gl = gl;
    this.regl = regl;
  }

  texture(image: TextureData): Texture {
    const texture = createTexture(this.gl, this.regl, image);
    this.temporary.add(texture);
    return texture;
  }

  /** A list of integers, for the shaders' `place(index)`. */
  data(numbers: Int32Array): Texture {
    const height = Math.max(1, Math.ceil(numbers.length / DATA_WIDTH));
    const data = new Int32Array(DATA_WIDTH * height);
    data.set(numbers);
    return this.texture({format: "r32i", width: DATA_WIDTH, height, data});
  }

  /** A texture that stays on the GPU under its name, until the key changes. */
  table(name: string, key: string, make: () => TextureData): Texture {
    return this.keep(
      `table ${name}`,
      key,
      () => createTexture(this.gl, this.regl, make()),
      (texture) => texture.destroy(),
    );
  }

  target(format: Format, width: number, height: number): Target {
    const texture = this.texture({format, width, height});
    // regl clears the errors of the context whenever it makes a framebuffer.
    checkCalls(this.gl);
    const framebuffer = this.regl.framebuffer({color: texture, depthStencil: false});
    this.temporary.add(framebuffer);
    return {format, width, height, texture, framebuffer};
  }

  draw({name, vertex, fragment, uniforms, count, target, blend}: Pass): void {
    const {gl, regl} = this;
    if (blend && target.format.endsWith("32f")) needExtension(gl, "EXT_float_blend");
    const make = (): DrawCommand => {
      // regl would print a failure to the console, and keep the broken shader.
      checkProgram(gl, vertex, fragment, Object.keys(uniforms));
      const prop = (key: string) => (_: unknown, props: Record<string, never>) => props[key];
      return regl({
        vert: vertex,
        frag: fragment,
        uniforms: Object.fromEntries(Object.keys(uniforms).map((key) => [key, prop(key)])),
        offset: prop("$first"),
        count: prop("$count"),
        framebuffer: prop("$framebuffer"),
        depth: {enable: false},
        blend: {enable: blend !== undefined, func: {src: "one", dst: "one"}, equation: blend ?? "add"},
      });
    };
    const destroy = (command: DrawCommand): void => destroyCommand(command);
    const command = this.keep(`pass ${name}`, vertex + fragment, make, destroy);
    if (!this.drawing) gl.enable(gl.RASTERIZER_DISCARD);
    try {
      for (const range of drawRanges(count)) {
        command({...uniforms, $first: range.first, $count: range.count, $framebuffer: target.framebuffer});
      }
    } finally {
      gl.disable(gl.RASTERIZER_DISCARD);
    }
  }

  /**
   * Runs a vertex shader once an item, and returns its outputs in order as an "rgba32i" texture, for `place(index)`. The
   * next call writes over them.
   */
  feedback(pass: FeedbackPass): Texture {
    const {gl, regl} = this;
    const program = this.keep(
      pass.vertex,
      "",
      () => linkFeedback(gl, pass),
      ({program}) => gl.deleteProgram(program),
    );
    // Stamps of about one size share their room. Only one that is far smaller gives it back.
    const rows = feedbackRows(pass);
    if (rows > this.roomRows || 8 * rows < this.roomRows) this.roomRows = 2 ** Math.ceil(Math.log2(rows));
    const room = this.keep(
      "feedback room",
      `${this.roomRows}`,
      () => createRoom(gl, regl, this.roomRows),
      ({buffer, texture}) => {
        gl.deleteBuffer(buffer);
        texture.destroy();
      },
    );
    runFeedback(gl, pass, program, room);
    return room.texture;
  }

  /** Hands a target over to the caller, who frees it with the function returned. */
  detach({texture, framebuffer}: Target): () => void {
    const owned = [framebuffer, texture].filter((resource) => this.temporary.delete(resource));
    return () => {
      for (const resource of owned.splice(0)) resource.destroy();
    };
  }

  /** Runs some drawing, and then frees what it made. */
  scope<T>(work: () => T): T {
    try {
      return unlessLost(this.gl, work);
    } finally {
      for (const resource of this.temporary) resource.destroy();
      this.temporary.clear();
      this.drawing = true;
    }
  }

  /** Frees every program and table. Each is made again when it is next needed. */
  forget(): void {
    for (const {destroy} of this.kept.values()) destroy();
    this.kept.clear();
  }

  private keep<T>(name: string, key: string, make: () => T, destroy: (value: T) => void): T {
    const old = this.kept.get(name);
    if (old?.key === key) return old.value as T;
    const value = make();
    old?.destroy();
    this.kept.set(name, {key, value, destroy: () => destroy(value)});
    return value;
  }
}
