import {SCENE_NAMES} from "../../../lib/chapters/pixel-machine/scenes.js";
import {button, controls, readout, select, slider} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {count, percent} from "../../kit/format.js";
import {progress} from "../../kit/notice.js";
import {multiples} from "../../kit/parts.js";
import type {tasks} from "./machine-worker.js";
import {deliveryChoice, duration, nodeChoice, screen, simulate, simulator, speedUpReadout} from "./parts.js";

const SIDE = 320;
const MILLISECONDS = 3000;

export function funnelFigure(): HTMLElement {
  const caption = `Each node owns pixels from all over the screen, and so holds a small copy of the whole picture. Pull
    the slider back to see the funnel weave them together. The frame is ${SIDE} pixels a side, and is drawn node by node
    in your browser. Ray tracing and the volume read pages from the host: have those sent on request, and more nodes
    only lengthen the queue.`;
  return figure({id: "funnel", caption, height: 500}, async () => {
    const held = screen(SIDE, "The small image in each node");
    const shown = screen(SIDE, "The screen that the funnel makes of them");
    const time = readout("seconds", "Simulated time", duration);
    const speedUp = speedUpReadout("speed-up");
    const limit = readout("limit", "Busiest part");
    const each = readout("each", "Pixels in a node", count);
    const differing = readout("differing", "Pixels unlike one processor's", count);
    const status = progress();
    const scene = select({label: "Draw", values: SCENE_NAMES}, update);
    const nodes = nodeChoice(16, update);
    const delivery = deliveryChoice(scene, update);
    const pictures = multiples(2, 2, [panel("In the nodes", held), panel("Through the funnel", shown)]);
    const numbers = controls(time, speedUp, limit, each, differing);
    let result: ReturnType<typeof tasks.funnel> | undefined;
    let animation = 0;
    const merged = slider({label: "Merged", value: 1, format: (share) => percent(share)}, () => {
      cancelAnimationFrame(animation);
      paint();
    });
    function paint(): void {
      if (!result) return;
      if (merged.value === 1) shown.showPixels(result.picture.pixels);
      else shown.showTiles(result.tiles, merged.value);
    }
    function play(): void {
      const start = performance.now();
      const step = (): void => {
        const share = Math.min(1, (performance.now() - start) / MILLISECONDS);
        merged.value = Math.sin((share * Math.PI) / 2) ** 2;
        paint();
        if (share < 1) animation = requestAnimationFrame(step);
      };
      cancelAnimationFrame(animation);
      step();
    }
    function show(next: ReturnType<typeof tasks.funnel>): void {
      result = next;
      held.showTiles(next.tiles);
      paint();
      time.set(next.timing.seconds);
      speedUp.set(next.timing.speedUp);
      limit.set(next.timing.limit);
      each.set(next.tiles[0].pixels.length);
      differing.set(next.differing, "exact");
    }
    function update(): Promise<void> {
      const run = {scene: scene.value, nodes: nodes.value, delivery: delivery.value, side: SIDE};
      return simulate(status, [pictures, numbers], (job) => simulator.call("funnel", run, job), show);
    }
    await update();
    return [
      controls(scene, nodes, delivery),
      pictures,
      controls(button("Watch them merge", play), merged),
      numbers,
      status,
    ];
  });
}
