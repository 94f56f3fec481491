// What the browser of chrome.ts runs. The build bundles it with its libraries.
import {browserDevices} from "../../lib/fidelity/timing/devices.js";
import {type TimingStep, timeRenderers} from "../../lib/fidelity/timing/timing.js";

const onStep = (step: TimingStep): Promise<Response> => fetch("step", {method: "POST", body: JSON.stringify(step)});

/** A browser that has just started tries one graphics backend after another, and loses the devices of each that fails. */
async function settledDevices(tries = 5): ReturnType<typeof browserDevices> {
  const found = await browserDevices(navigator.gpu);
  await new Promise((resolve) => setTimeout(resolve, 300));
  const whole = found.missing.length === 0 && !found.gl?.isContextLost();
  return whole || tries === 1 ? found : settledDevices(tries - 1);
}

try {
  const {missing, ...devices} = await settledDevices();
  for (const problem of missing) await onStep({share: 0, problem});
  await timeRenderers(devices, {...(await (await fetch("options")).json()), onStep});
} catch (error) {
  await onStep({share: 1, problem: `The browser failed: ${(error as Error).message}`});
}
await fetch("end", {method: "POST"});
