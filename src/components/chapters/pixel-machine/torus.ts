import {controls, readout} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {bytes, count} from "../../kit/format.js";
import {progress} from "../../kit/notice.js";
import {multiples} from "../../kit/parts.js";
import type {tasks} from "./machine-worker.js";
import {duration, nodeChoice, screen, simulate, simulator} from "./parts.js";

const SIDE = 200;
const TITLES = ["Interleaved", "After trading columns", "After trading rows"];

export function torusFigure(): HTMLElement {
  const caption = `What each node holds while a frame of ${SIDE} pixels a side is de-interleaved. As a check, the nodes'
    frames are then wiped and the blocks sent back the same way, which must restore every pixel.`;
  return figure({id: "deinterleave", caption, height: 360}, async () => {
    const screens = TITLES.map((title) => screen(SIDE, `The pixels in each node: ${title}`));
    const steps = readout("steps", "Lock steps", count);
    const traffic = readout("traffic", "Sent over all links", bytes);
    const time = readout("seconds", "Simulated time", duration);
    const changed = readout("changed", "Pixels changed, there and back", count);
    const status = progress();
    const nodes = nodeChoice(16, update);
    const pictures = multiples(
      3,
      3,
      screens.map((view, k) => panel(TITLES[k], view)),
    );
    const numbers = controls(steps, traffic, time, changed);
    function update(): Promise<void> {
      const run = {scene: "Phong spheres", nodes: nodes.value, side: SIDE} as const;
      return simulate(status, [pictures, numbers], (job) => simulator.call("roundTrip", run, job), show);
    }
    function show(result: ReturnType<typeof tasks.roundTrip>): void {
      for (const [k, tiles] of result.stages.entries()) screens[k].showTiles(tiles);
      steps.set(result.steps);
      traffic.set(4 * result.linkWords);
      time.set(result.seconds);
      changed.set(result.changed, "exact");
    }
    await update();
    return [controls(nodes), pictures, numbers, status];
  });
}
