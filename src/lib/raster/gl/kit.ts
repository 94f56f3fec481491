import type {DrawCommand, Framebuffer2D, Regl} from "regl";
import {checkProgram, HEADER, link} from "./program.js";
import {destroyCommand, handleOf, refreshState} from "./regl-internals.js";
import {createTexture, type Format, type Texture, type TextureData} from "./textures.js";

export type {Texture};

/** Texels in a row of a texture that holds a list. */
export const DATA_WIDTH = 4096;

/** A texture that can be drawn into. It starts as zeros. */
export interface Target {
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

export interface FeedbackPass {
  readonly vertex: string;
  /** The names of its ivec4 outputs. */
  readonly outputs: readonly string[];
  /** Integers and textures. */
  readonly uniforms: Readonly<Record<string, number | Texture>>;
  readonly count: number;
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
    const framebuffer = this.regl.framebuffer({color: texture, depthStencil: false});
    this.temporary.add(framebuffer);
    return {width, height, texture, framebuffer};
  }

  draw({name, vertex, fragment, uniforms, count, target, blend}: Pass): void {
    const {gl, regl} = this;
    const make = (): DrawCommand => {
      // regl would print a failure to the console, and keep the broken shader.
      checkProgram(gl, vertex, fragment, Object.keys(uniforms));
      const prop = (key: string) => (_: unknown, props: Record<string, never>) => props[key];
      return regl({
        vert: vertex,
        frag: fragment,
        uniforms: Object.fromEntries(Object.keys(uniforms).map((key) => [key, prop(key)])),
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
      command({...uniforms, $count: count, $framebuffer: target.framebuffer});
    } finally {
      gl.disable(gl.RASTERIZER_DISCARD);
    }
  }

  /** Runs a vertex shader once an item, and returns its outputs in order as an "rgba32i" texture, for `place(index)`. */
  feedback({vertex, outputs, uniforms, count}: FeedbackPass): Texture {
    const {gl} = this;
    const make = (): WebGLProgram => link(gl, vertex, `${HEADER}void main() {}`, outputs);
    const program = this.keep(vertex, "", make, (made) => gl.deleteProgram(made));
    const height = Math.max(1, Math.ceil((count * outputs.length) / DATA_WIDTH));
    const buffer = gl.createBuffer();
    this.temporary.add({destroy: () => gl.deleteBuffer(buffer)});
    gl.useProgram(program);
    let unit = 0;
    for (const [name, value] of Object.entries(uniforms)) {
      gl.uniform1i(gl.getUniformLocation(program, name), typeof value === "number" ? value : unit);
      if (typeof value === "number") continue;
      gl.activeTexture(gl.TEXTURE0 + unit++);
      gl.bindTexture(gl.TEXTURE_2D, handleOf(value));
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, DATA_WIDTH * height * 16, gl.STREAM_COPY);
    gl.enable(gl.RASTERIZER_DISCARD);
    gl.beginTransformFeedback(gl.POINTS);
    gl.drawArrays(gl.POINTS, 0, count);
    gl.endTransformFeedback();
    gl.disable(gl.RASTERIZER_DISCARD);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
    refreshState(this.regl);
    return this.texture({format: "rgba32i", width: DATA_WIDTH, height, data: buffer});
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
      return work();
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
