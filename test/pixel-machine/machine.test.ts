import {describe, expect, test} from "vitest";
import {InputError} from "../../src/lib/base/errors.js";
import {filterFrame} from "../../src/lib/chapters/pixel-machine/algorithms/filter.js";
import {MAX_PRIMITIVES, renderMask} from "../../src/lib/chapters/pixel-machine/algorithms/mask.js";
import {points} from "../../src/lib/chapters/pixel-machine/algorithms/points.js";
import {CONFIGURATIONS} from "../../src/lib/chapters/pixel-machine/configurations.js";
import {send} from "../../src/lib/chapters/pixel-machine/host.js";
import {createMachine, funnel} from "../../src/lib/chapters/pixel-machine/machine.js";
import {interleavedAxis} from "../../src/lib/chapters/pixel-machine/node.js";
import {deinterleave, interleave} from "../../src/lib/chapters/pixel-machine/torus.js";
import {allMachines, HEIGHT, interleavedMachines, WIDTH, withNoise} from "./machines.js";

const played = (machine) => machine.nodes.flatMap(({virtual}) => virtual);

// Nodes, screen width, pixels across and up in a node, virtual nodes, and their width: typed from the paper.
test.each([
  [16, 1024, 256, 256, 64, 128],
  [20, 1280, 256, 256, 80, 128],
  [32, 1024, 128, 256, 64, 128],
  [40, 1280, 128, 256, 80, 128],
  [64, 1024, 128, 128, 64, 128],
  [64, 1280, 160, 128, 64, 160],
])("%i nodes at a width of %i are as in Table 1", (nodes, width, across, up, virtualNodes, virtualWidth) => {
  expect(CONFIGURATIONS.find((row) => row.nodes === nodes).screens).toContain(width);
  const machine = createMachine({nodes, width, height: 1024});
  expect([width / machine.m, 1024 / machine.n]).toEqual([across, up]);
  expect(played(machine).map(({x, y}) => [x.count, y.count])).toEqual(Array(virtualNodes).fill([virtualWidth, 128]));
  expect(machine.nodes.map(({virtual}) => virtual.length)).toEqual(Array(nodes).fill(virtualNodes / nodes));
});

describe("ownership", () => {
  test("each pixel has exactly one owner, which for an interleaved frame is node (x mod m, y mod n)", () => {
    for (const machine of allMachines()) {
      const {m, n, nodes, partition} = machine;
      const wrong = [];
      for (let y = -1; y <= HEIGHT; y++) {
        for (let x = -1; x <= WIDTH; x++) {
          const owners = nodes.flatMap((node) =>
            node.virtual.filter((v) => v.x.owns(x) && v.y.owns(y)).map(() => node),
          );
          const inside = x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT;
          const misplaced = partition === "interleaved" && owners.some(({p, q}) => p !== x % m || q !== y % n);
          if (owners.length !== Number(inside) || misplaced) wrong.push([x, y]);
        }
      }
      expect(wrong).toEqual([]);
      expect(played(machine).reduce((sum, {frame}) => sum + frame.length, 0)).toBe(WIDTH * HEIGHT);
    }
  });

  test.each([4, 5, 8, 10])("with a step of %i, lo and hi are the first and last pixels that a search finds", (step) => {
    for (let offset = 0; offset < step; offset++) {
      const axis = interleavedAxis(step, offset, 100);
      const places = Array.from({length: axis.count}, (_, i) => step * i + offset);
      const xs = Array.from({length: 80}, (_, x) => [x - 0.4, x, x + 0.4]).flat();
      expect(xs.map((x) => axis.lo(x))).toEqual(xs.map((x) => places.findIndex((at) => at >= Math.round(x))));
      expect(xs.map((x) => axis.hi(x))).toEqual(xs.map((x) => places.findLastIndex((at) => at <= Math.round(x))));
    }
  });

  test("a point half-way between pixels is drawn once", () => {
    const machine = createMachine({nodes: 64, width: 8, height: 8});
    send(machine, points, [2.5, 3.5, 1, 7]);
    expect([...funnel(machine).pixels].flatMap((color, k) => (color ? [[k % 8, 7 - (k >> 3)]] : []))).toEqual([[3, 4]]);
  });
});

describe("the torus", () => {
  test.each([
    [WIDTH, HEIGHT, 0],
    [WIDTH, HEIGHT, 6],
    [3, 2, 1],
  ])(
    "de-interleaving %i × %i with a margin of %i gives blocks, and interleaving undoes it",
    (width, height, margin) => {
      for (const machine of interleavedMachines(width, height)) {
        const {m, n} = machine;
        const before = funnel(withNoise(machine));
        const {blocks} = deinterleave(machine, margin);
        // Going the shorter way round takes one step fewer than a ring has nodes.
        expect(machine.counts.steps).toBe(m - 1 + (n - 1));
        const misplaced = blocks.flatMap(({x, y, pixels}) =>
          [...pixels].filter((color, k) => {
            const [column, row] = [x[0] + (k % x.length), y[0] + Math.floor(k / x.length)];
            return color !== before.pixels[(height - 1 - row) * width + column];
          }),
        );
        expect(misplaced).toEqual([]);
        for (const {frame} of played(machine)) frame.fill(0);
        interleave(machine, blocks);
        expect(funnel(machine).pixels.join()).toBe(before.pixels.join());
      }
    },
  );

  test("on rings of four, a pixel makes a mean of one hop each way", () => {
    const machine = createMachine({nodes: 16, width: 64, height: 64});
    deinterleave(machine);
    expect(machine.counts.linkWords).toBe(((0 + 1 + 2 + 1) / 4) * 2 * 64 * 64);
  });
});

describe("refusals", () => {
  const build = (options) => createMachine({nodes: 16, width: 64, height: 64, ...options});
  const tooMany = {width: 8, height: 8, rects: {length: 4 * MAX_PRIMITIVES + 4}, traps: []};
  test.each([
    [() => build({nodes: 24}), /No Pixel Machine has 24 .* 16, 20, 32, 40, 64/],
    [() => build({width: 1280, height: 1024}), /81920 pixels, but its memory holds 65536. Use more nodes/],
    [() => build({width: 1e9, height: 1e9}), /its memory holds/],
    [() => build({width: 0}), /whole number of pixels/],
    [() => build({height: 1.5}), /whole number of pixels/],
    [() => build({pipelines: 3}), /single, parallel, serial/],
    [() => build({partition: "tiles"}), /interleaved, windows/],
    [() => send(build(), {...points, bytes: 30 * 1024}, [0, 0, 1, 1]), /"points" .* a node has 36864/],
    [() => filterFrame(build(), [1, 1, 1, 1]), /odd side/],
    [() => filterFrame(build(), Array(101 ** 2).fill(0)), /"filter" .* a node has 36864/],
    [() => filterFrame(build({partition: "windows"}), [1]), /Use an interleaved one/],
    [() => renderMask(build(), tooMany), /limit of 2000000/],
  ])("impossible request %# names its cause", (attempt, message) => {
    expect(attempt).toThrow(InputError);
    expect(attempt).toThrow(message);
  });
});
