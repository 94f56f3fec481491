/** This GPU, or its context, cannot do the work. The CPU renderer still can. */
export class GpuError extends Error {
  override name = "GpuError";
}

/** A shader did not compile or link. */
export class ShaderError extends GpuError {
  override name = "ShaderError";
  /** The compiler's own words. */
  readonly log: string;

  constructor(log: string) {
    super(`The shader did not compile: ${log}`);
    this.log = log;
  }
}

export function checkContext(gl: WebGL2RenderingContext): void {
  if (gl.isContextLost()) throw new GpuError("The WebGL context was lost.");
}
