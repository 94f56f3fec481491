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

/** Runs calls to WebGL. A lost context answers every query with null, so whatever is thrown then is put down to the loss. */
export function unlessLost<Result>(gl: WebGL2RenderingContext, calls: () => Result): Result {
  try {
    return calls();
  } catch (error) {
    checkContext(gl);
    throw error;
  }
}

/** Takes the errors that the context has noted since it was last asked. It waits for the driver. */
export function takeErrors(gl: WebGL2RenderingContext): GLenum[] {
  const errors: GLenum[] = [];
  for (let error = gl.getError(); error !== gl.NO_ERROR && !errors.includes(error); error = gl.getError()) {
    errors.push(error);
  }
  return errors;
}

/** WebGL skips an upload or a draw that fails, and only notes it. Unless this is asked, the picture just comes out blank. */
export function checkCalls(gl: WebGL2RenderingContext): void {
  const errors = takeErrors(gl);
  checkContext(gl);
  if (errors.includes(gl.OUT_OF_MEMORY)) throw new GpuError("WebGL ran out of memory.");
  if (errors.length > 0)
    throw new GpuError(`WebGL refused an upload or a draw, with error 0x${errors[0].toString(16)}.`);
}
