// The machines that could be built: the paper's Table 1.
import {InputError} from "../../base/errors.js";

export interface Configuration {
  readonly nodes: number;
  /** The array of physical nodes: m across and n up. */
  readonly physical: readonly [m: number, n: number];
  /** The array that the software is written for. */
  readonly virtual: readonly [m: number, n: number];
  /** The widths of the screens that it drove, all `SCREEN_HEIGHT` high. */
  readonly screens: readonly number[];
}

export const SCREEN_HEIGHT = 1024;

export const CONFIGURATIONS: readonly Configuration[] = [
  {nodes: 16, physical: [4, 4], virtual: [8, 8], screens: [1024]},
  {nodes: 20, physical: [5, 4], virtual: [10, 8], screens: [1280]},
  {nodes: 32, physical: [8, 4], virtual: [8, 8], screens: [1024]},
  {nodes: 40, physical: [10, 4], virtual: [10, 8], screens: [1280]},
  {nodes: 64, physical: [8, 8], virtual: [8, 8], screens: [1024, 1280]},
];

export const NODE_COUNTS = CONFIGURATIONS.map(({nodes}) => nodes);

export function configurationOf(nodes: number): Configuration {
  const found = CONFIGURATIONS.find((configuration) => configuration.nodes === nodes);
  if (found) return found;
  throw new InputError(`No Pixel Machine has ${nodes} pixel nodes. Choose one of ${NODE_COUNTS.join(", ")}.`);
}

/** One pipeline of nine nodes, two side by side, or two joined end to end. */
export const PIPELINES = ["single", "parallel", "serial"] as const;
export type Pipelines = (typeof PIPELINES)[number];

/** How the frame is shared: as the Pixel Machine did, or in strips of its full width as the thesis's FPGAs did. */
export const PARTITIONS = ["interleaved", "windows"] as const;
export type Partition = (typeof PARTITIONS)[number];
