// Simulated time, against cases that can be worked out by hand.
import {describe, expect, test} from "vitest";
import {OBJECTS_PER_PAGE} from "../../src/lib/chapters/pixel-machine/algorithms/display-list.js";
import {points} from "../../src/lib/chapters/pixel-machine/algorithms/points.js";
import {rayTracer} from "../../src/lib/chapters/pixel-machine/algorithms/rays.js";
import {spheres} from "../../src/lib/chapters/pixel-machine/algorithms/spheres.js";
import {aliasedVectors} from "../../src/lib/chapters/pixel-machine/algorithms/vectors.js";
import {CONFIGURATIONS} from "../../src/lib/chapters/pixel-machine/configurations.js";
import {CYCLES_PER_SECOND, DISPATCH, HOST_REQUEST, HOST_WORD} from "../../src/lib/chapters/pixel-machine/costs.js";
import {send} from "../../src/lib/chapters/pixel-machine/host.js";
import {drawn, timed} from "../../src/lib/chapters/pixel-machine/live.js";
import {
  createMachine,
  differingPixels,
  funnel,
  oneProcessor,
  timing,
} from "../../src/lib/chapters/pixel-machine/machine.js";
import {FIFO_WORDS, PAGE_BYTES, PAGE_FRAMES} from "../../src/lib/chapters/pixel-machine/memory.js";
import {ringOfBalls} from "../../src/lib/chapters/pixel-machine/models.js";
import {PageTable} from "../../src/lib/chapters/pixel-machine/page-table.js";
import {renderPaged} from "../../src/lib/chapters/pixel-machine/paging.js";
import {comparePartitions, squares} from "../../src/lib/chapters/pixel-machine/partitions.js";
import {PAGED_SCENES} from "../../src/lib/chapters/pixel-machine/scenes.js";
import {primitiveScaling, rayScaling} from "../../src/lib/chapters/pixel-machine/sweeps.js";
import {workloads} from "../../src/lib/chapters/pixel-machine/workloads.js";

const build = (options) => createMachine({nodes: 64, width: 8, height: 8, ...options});
const cycles = (machine) => Math.round(timing(machine).seconds * CYCLES_PER_SECOND);

/** Sends messages of four words, which cost a pipe node `pipe` cycles and each virtual node `pixel(node, number)`. */
function stream(machine, length, {pipe = 0, pixel = () => 0}) {
  const stages = {clip: {cycles: pipe, run: (message) => message}};
  const draw = (node, [number]) => {
    node.cycles += pixel(node, number);
  };
  for (let k = 0; k < length; k++) send(machine, {name: "test", bytes: 0, stages, draw}, [k, 0, 0]);
  return machine;
}
const [PASS, READ] = [DISPATCH + 8, DISPATCH + 4];

describe("the pipeline", () => {
  test("one message takes the sum of its stages, and each further one that of the slowest", () => {
    const first = 4 * HOST_WORD + 9 * PASS + 100 + READ;
    expect(cycles(stream(build(), 1, {pipe: 100}))).toBe(first);
    const machine = stream(build(), 500, {pipe: 100});
    expect(cycles(machine)).toBe(first + 499 * (100 + PASS));
    expect(timing(machine).limit).toBe("clip");
  });

  test.each([
    ["parallel", (100 + PASS) / 2],
    ["serial", (100 + 2 * PASS) / 2],
  ])("two %s pipelines take %i cycles a message", (pipelines, each) => {
    const [short, long] = [200, 400].map((length) => cycles(stream(build({pipelines}), length, {pipe: 100})));
    expect((long - short) / 200).toBe(each);
  });

  test.each(CONFIGURATIONS)(
    "$nodes nodes read a message once, and run it for each virtual node",
    ({nodes, virtual}) => {
      const machine = stream(build({nodes}), 1, {pixel: () => 1000});
      expect(machine.nodes[0].busy).toBe(READ + (1000 * virtual[0] * virtual[1]) / nodes);
    },
  );

  test("the other nodes run ahead of a stalled one by no more than its FIFO holds", () => {
    const pixel = ({x, y}, number) => (x.offset + y.offset === 0 && number === 0 ? 1e6 : 0);
    const othersFinish = (length) => stream(build(), length, {pixel}).nodes[1].clock;
    expect(othersFinish(1 + FIFO_WORDS / 4)).toBeLessThan(1e6);
    expect(othersFinish(2 + FIFO_WORDS / 4)).toBeGreaterThan(1e6);
  });

  test("an overlay is sent whenever the program changes, and only then", () => {
    const machine = build();
    for (const program of [points, points, spheres, points])
      send(machine, program, program === points ? [1, 1, 1, 1] : [1, 1, 1, 1, 1]);
    expect(machine.counts.overlays).toBe(3);
    expect(machine.pipeline.host.busy).toBeGreaterThan((HOST_WORD * (2 * points.bytes + spheres.bytes)) / 4);
  });
});

describe("paging", () => {
  /** Each pixel is the one word of the page that it reads. */
  function reading(pageAt, broadcast) {
    const pages = Array.from({length: 300}, (_, id) => Uint32Array.of(id));
    function* shade(x, y, memory) {
      return (memory.get(pageAt(x, y)) ?? (yield pageAt(x, y)))[0];
    }
    const machine = build();
    renderPaged(machine, {name: "test", bytes: 0, tableBytes: 0, pages, broadcast, shade});
    expect([...funnel(machine).pixels]).toEqual(Array.from({length: 64}, (_, k) => pageAt(k % 8, 7 - (k >> 3))));
    return machine;
  }
  const faults = ({counts}) => [counts.requested, counts.serviced];

  test("one broadcast serves all who want a page, but a texture's page is sent to each", () => {
    expect(faults(reading(() => 5, 300))).toEqual([0, 0]);
    expect(faults(reading(() => 200, 300))).toEqual([64, 1]);
    expect(faults(reading((x) => 200 + x, 300))).toEqual([64, 8]);
    const routed = reading(() => 200, 0);
    expect(faults(routed)).toEqual([64, 64]);
    // The host sends them one after another.
    expect(cycles(routed)).toBeGreaterThan(64 * (HOST_REQUEST + (HOST_WORD * PAGE_BYTES) / 4));
  });

  test("the page that was used longest ago makes way", () => {
    const table = new PageTable(5, 3);
    for (const id of [0, 1, 2]) table.put(id, new Uint8Array(1));
    table.get(0);
    for (const id of [3, 3, 4]) table.put(id, new Uint8Array(1));
    expect([0, 1, 2, 3, 4].filter((id) => table.has(id))).toEqual([0, 3, 4]);
  });

  test("faults begin when the scene outgrows the memory, and change no pixel", () => {
    for (const extra of [0, 3000]) {
      const program = rayTracer({balls: ringOfBalls(PAGE_FRAMES * OBJECTS_PER_PAGE + extra)}, 40, 40);
      const machines = [build({width: 40, height: 40}), oneProcessor(40, 40)];
      for (const machine of machines) renderPaged(machine, program);
      expect(machines[0].counts.requested > 0).toBe(extra > 0);
      expect(differingPixels(...machines.map(funnel))).toBe(0);
    }
  });

  test("the boxes for the paper's 50,000 objects fit a node, and twice as many are refused", () => {
    const program = rayTracer({balls: ringOfBalls(50_000)}, 8, 8);
    expect(renderPaged(build(), program)).toBeGreaterThan(0);
    const larger = {...program, tableBytes: 2 * program.tableBytes};
    expect(() => renderPaged(build(), larger)).toThrow(
      /"ray tracing" and its tables need \d+ bytes, but a node has 36864/,
    );
  });
});

describe("the paper's claims", () => {
  const largest = (name, size) =>
    primitiveScaling(workloads().find((load) => load.program.name === name && load.size === size)).filter(
      ({nodes}) => nodes === 64,
    );

  test("raster operations and ray tracing scale almost linearly", () => {
    for (const {speedUp} of [largest("raster operations", 128)[0], rayScaling(400, 160).at(-1)]) {
      expect(speedUp).toBeGreaterThan(3.6);
      expect(speedUp).toBeLessThanOrEqual(4);
    }
  });

  test("points are limited by conversion, and one node in 64 draws each", () => {
    const [one, two] = largest("points", 1);
    expect(one).toMatchObject({limit: "convert", merit: 1 / 64});
    expect(one.seconds / two.seconds).toBeCloseTo(2, 1);
  });

  test.each(CONFIGURATIONS)(
    "on $nodes nodes, a vector's worse direction has a merit of min(m, n) / mn",
    ({nodes, virtual: [m, n]}) => {
      const merits = [
        [79, 30],
        [30, 79],
      ].map((end) => {
        const machine = build({nodes, width: 80, height: 80});
        send(machine, aliasedVectors, [0, 0, 1, ...end, 1, 1]);
        const total = (key) => machine.nodes.flatMap(({virtual}) => virtual).reduce((sum, node) => sum + node[key], 0);
        return total("hits") / total("tries");
      });
      expect(Math.min(...merits)).toBe(Math.min(m, n) / (m * n));
    },
  );
});

describe.each(PAGED_SCENES)("the live scene %s", (scene) => {
  const run = {scene, side: 320, nodes: 64};

  test("scales linearly, and windows gain nothing on it, as the chapter says", () => {
    const machine = drawn(run);
    const {seconds, speedUp, limit} = timed(run, machine);
    expect([machine.counts.requested, limit]).toEqual([0, "pixel nodes"]);
    expect(speedUp).toBeGreaterThan(0.9 * 4);
    const windows = timing(drawn({...run, partition: "windows"})).seconds;
    // Every row of the volume takes the same samples, so its windows are evenly loaded too.
    if (scene === "Volume") expect(seconds / windows).toBeCloseTo(1, 2);
    else expect(seconds).toBeLessThan(windows);
  });

  test("waits for the host, and favours windows, when its pages are sent on request", () => {
    const small = {...run, side: 160};
    const [asked, windows] = ["interleaved", "windows"].map((partition) =>
      drawn({...small, delivery: "on request", partition}),
    );
    expect(timing(asked).limit).toBe("host");
    expect(timing(windows).seconds).toBeLessThan(timing(asked).seconds);
    expect(differingPixels(funnel(asked), funnel(drawn(small)))).toBe(0);
  });
});

test("windows win on many small shapes, and interleaving on a few large ones in a corner", () => {
  const [small, large] = [squares(8, 2048), squares(128, 256)].map((stamp) => comparePartitions(stamp, 64));
  expect([small.differing, large.differing]).toEqual([0, 0]);
  expect(small.shares[1].busiest).toBeLessThan(small.shares[0].busiest);
  expect(large.shares[0].busiest).toBeLessThan(large.shares[1].busiest);
});
