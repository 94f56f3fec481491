// The pipe nodes' programs that all geometry shares. A message starts with x, y and z of each of its vertices.
import {CONVERSION, cyclesOf} from "../costs.js";
import type {Message, Stage, Stages} from "../pipeline.js";

/** Finding a node's first and last row and column, for a box on the screen: ilo, ihi, jlo and jhi. */
export const MAP_BOX = cyclesOf({flops: 4, integers: 2});

/** By default to 24 bits, as in the DSP32's floating point. */
export function convert(numbers: number, round: (value: number) => number = Math.fround): Stage {
  return {cycles: CONVERSION * numbers, run: (message) => message.map((value) => round(value))};
}

function transform(vertices: number): Stage {
  return {
    cycles: cyclesOf({tuned: 12 * vertices}),
    run: (message, {matrix}) =>
      message.map((value, k) => {
        if (!matrix || k >= 3 * vertices) return value;
        const [row, first] = [4 * (k % 3), k - (k % 3)];
        const [x, y, z] = [message[first], message[first + 1], message[first + 2]];
        return matrix[row] * x + matrix[row + 1] * y + matrix[row + 2] * z + matrix[row + 3];
      }),
  };
}

/** Drops what lies wholly beyond one side of the frame. The nodes' mappings cut off the rest. */
function clip(vertices: number, reach: (message: Message) => number): Stage {
  return {
    cycles: cyclesOf({flops: 4 * vertices}),
    run(message, {width, height}) {
      const margin = reach(message);
      const outside = [width, height].some((side, axis) => {
        const places = Array.from({length: vertices}, (_, k) => message[3 * k + axis]);
        return Math.max(...places) < -margin || Math.min(...places) > side + margin;
      });
      return outside ? undefined : message;
    },
  };
}

/** `reach` is how many pixels the primitive can paint beyond its vertices. */
export function geometryStages(vertices: number, numbers: number, reach = (_: Message): number => 2): Stages {
  return {convert: convert(numbers), transform: transform(vertices), clip: clip(vertices, reach)};
}
