/** A refusal of the user's file or request. Its message names the cause and the cure, and is shown without a trace. */
export class InputError extends Error {
  override name = "InputError";
}
