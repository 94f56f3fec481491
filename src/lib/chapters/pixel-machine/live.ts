// One scene on one machine, as the chapter's live figures run it.
import {NODE_COUNTS} from "./configurations.js";
import {createMachine, type Machine, type MachineOptions, type Timing, timing} from "./machine.js";
import {type Delivery, SCENES, type Scene, type SceneName} from "./scenes.js";

/** Speed-ups are over the machine of this many nodes. */
export const FEWEST_NODES = Math.min(...NODE_COUNTS);

export interface Run extends Pick<MachineOptions, "nodes" | "pipelines" | "partition"> {
  readonly scene: SceneName;
  /** Of the square frame. */
  readonly side: number;
  readonly delivery?: Delivery;
}

export function drawn({scene, side, delivery, ...options}: Run): Machine {
  const machine = createMachine({...options, width: side, height: side});
  const draw: Scene = SCENES[scene];
  draw(machine, delivery);
  return machine;
}

/** The clocks of the machine that has drawn a run, and its gain over the smallest machine on the same run. */
export function timed(run: Run, machine: Machine = drawn(run)): Timing & {speedUp: number} {
  const own = timing(machine);
  const smallest = run.nodes === FEWEST_NODES ? own : timing(drawn({...run, nodes: FEWEST_NODES}));
  return {...own, speedUp: smallest.seconds / own.seconds};
}
