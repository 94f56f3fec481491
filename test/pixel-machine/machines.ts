import {seededRandom} from "../../src/lib/base/random.js";
import {NODE_COUNTS, PIPELINES} from "../../src/lib/chapters/pixel-machine/configurations.js";
import {createMachine} from "../../src/lib/chapters/pixel-machine/machine.js";

/** No array of nodes divides these. */
export const [WIDTH, HEIGHT] = [43, 37];

/** Every size of machine, with the kinds of pipeline taken in turn, and one without virtual nodes. */
export function interleavedMachines(width = WIDTH, height = HEIGHT) {
  const options = [
    ...NODE_COUNTS.map((nodes, k) => ({nodes, pipelines: PIPELINES[k % 3]})),
    {nodes: 20, virtual: false},
  ];
  return options.map((choice) => createMachine({width, height, ...choice}));
}

/** Also windows: of several rows each, and more of them than there are rows. */
export function allMachines(width = WIDTH, height = HEIGHT) {
  const windows = [16, 64].map((nodes) => createMachine({nodes, width, height, partition: "windows"}));
  return [...interleavedMachines(width, height), ...windows];
}

/** Gives the machine a frame of random pixels, the same for any machine. */
export function withNoise(machine) {
  for (const {x, y, frame} of machine.nodes.flatMap(({virtual}) => virtual)) {
    frame.set(y.places.flatMap((row) => x.places.map((column) => 2 ** 24 * seededRandom(4096 * row + column)())));
  }
  return machine;
}
