// What the browser of chrome.ts runs. The build bundles it with its libraries.
import {browserDevices} from "../../lib/timing/devices.js";
import {type TimingStep, timeRenderers} from "../../lib/timing/timing.js";

const onStep = (step: TimingStep): Promise<Response> => fetch("step", {method: "POST", body: JSON.stringify(step)});

try {
  const {missing, ...devices} = await browserDevices(navigator.gpu);
  for (const problem of missing) await onStep({share: 0, problem});
  await timeRenderers(devices, {...(await (await fetch("options")).json()), onStep});
} catch (error) {
  await onStep({share: 1, problem: `The browser failed: ${(error as Error).message}`});
}
await fetch("end", {method: "POST"});
