// The study runs here, with a context of its own, so that the page stays alive and Cancel can end it at once.
import type {Part} from "../../../lib/fidelity/timing/cases.js";
import {browserDevices} from "../../../lib/fidelity/timing/devices.js";
import {type TimingStep, timingSteps} from "../../../lib/fidelity/timing/timing.js";
import {serve} from "../../kit/worker.js";

let steps: AsyncGenerator<TimingStep> | undefined;

export const tasks = {
  /** Gives what this browser lacks. */
  async start(parts: readonly Part[]): Promise<string[]> {
    const {missing, ...devices} = await browserDevices(navigator.gpu);
    steps = timingSteps({...devices, cpu: `the browser's processor (${navigator.platform})`}, {parts});
    return missing;
  },
  next: async (_: undefined): Promise<TimingStep | undefined> => (await steps?.next())?.value,
};

serve(tasks);
