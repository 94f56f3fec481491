/** Milliseconds without a change, after which the controls are at rest. */
const REST = 120;

/** Waits for the controls to rest. Gives false as soon as one moves again. */
export function rests(outdated: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    if (outdated.aborted) return resolve(false);
    outdated.addEventListener("abort", () => resolve(false));
    setTimeout(resolve, REST, true);
  });
}
