// Runs the simulator off the page's thread.
import {PARTITIONS} from "../../../lib/chapters/pixel-machine/configurations.js";
import {CYCLES_PER_SECOND} from "../../../lib/chapters/pixel-machine/costs.js";
import {drawn, type Run, timed} from "../../../lib/chapters/pixel-machine/live.js";
import {differingPixels, funnel, oneProcessor, timing} from "../../../lib/chapters/pixel-machine/machine.js";
import {comparePartitions} from "../../../lib/chapters/pixel-machine/partitions.js";
import {SCENES} from "../../../lib/chapters/pixel-machine/scenes.js";
import {deinterleave, interleave, ownTiles} from "../../../lib/chapters/pixel-machine/torus.js";
import type {Primitives} from "../../../lib/geometry/primitives.js";
import {serve} from "../../kit/worker.js";

export const tasks = {
  funnel(run: Run) {
    const machine = drawn(run);
    const plain = oneProcessor(run.side, run.side);
    SCENES[run.scene](plain);
    const picture = funnel(machine);
    const differing = differingPixels(picture, funnel(plain));
    return {tiles: ownTiles(machine), picture, differing, timing: timed(run, machine)};
  },
  load: (run: Run) => PARTITIONS.map((partition) => timed({...run, partition})),
  roundTrip(run: Run) {
    const machine = drawn(run);
    const [own, before, start] = [ownTiles(machine), funnel(machine), timing(machine).seconds];
    for (const node of machine.nodes) node.waitUntil(start * CYCLES_PER_SECOND);
    const {strips, blocks} = deinterleave(machine);
    const {steps, linkWords} = machine.counts;
    const seconds = timing(machine).seconds - start;
    // Emptied, so that what is there afterwards can only have come back over the links.
    for (const {frame} of machine.nodes.flatMap(({virtual}) => virtual)) frame.fill(0);
    interleave(machine, blocks);
    return {
      stages: [own, strips, blocks],
      steps,
      linkWords,
      seconds,
      changed: differingPixels(before, funnel(machine)),
    };
  },
  stamp: ({primitives, nodes}: {primitives: Primitives; nodes: number}) => comparePartitions(primitives, nodes),
};

serve(tasks);
