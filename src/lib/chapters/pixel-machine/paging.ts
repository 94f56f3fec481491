// The active server: the nodes work through their pixels unasked, and call on the host for data that they lack.
import {cyclesOf, HOST_REQUEST, HOST_WORD, PRICES} from "./costs.js";
import {loadOverlay} from "./host.js";
import type {Machine} from "./machine.js";
import {type Overlay, PAGE_BYTES, PAGE_FRAMES} from "./memory.js";
import type {PixelNode} from "./node.js";
import {type Page, PageTable} from "./page-table.js";

/** Work that stops at a page fault. It yields the number of the page, and is resumed with the page. */
export type Paged<Result> = Generator<number, Result, Page>;

export interface PagedProgram extends Overlay {
  /** The host's memory. */
  readonly pages: readonly Page[];
  /** The first so many pages, such as a display list, are broadcast. The others go only to the node that asks. */
  readonly broadcast: number;
  /** What must stay in each node's fast memory. */
  readonly tableBytes: number;
  /** The colour of a pixel of the screen. */
  shade(x: number, y: number, memory: PageTable): Paged<number>;
}

interface Delivery {
  readonly id: number;
  readonly arrival: number;
}

interface Task {
  readonly node: PixelNode;
  readonly memory: PageTable;
  /** Yields at each fault, and with no page between two pixels. */
  readonly work: Generator<number | undefined, void, Page>;
  /** The pages on their way to it, in order. */
  readonly inbox: Delivery[];
  fault?: number;
}

const PAGE_WORDS = PAGE_BYTES / 4;
const STORE_PAGE = cyclesOf({words: PAGE_WORDS, depths: PAGE_WORDS});

/** Renders the frame. Gives the most cycles that any node spent on pixels: the time that it would take without paging. */
export function renderPaged(machine: Machine, program: PagedProgram): number {
  const {nodes, pageFrames, counts, pipeline} = machine;
  const {pages, broadcast} = program;
  const {host} = pipeline;
  // The page table has a byte for each page, and two for each frame.
  loadOverlay(machine, program, program.tableBytes + pages.length + 2 * PAGE_FRAMES);
  const tasks = nodes.map((node): Task => {
    const memory = new PageTable(pages.length, pageFrames);
    return {node, memory, work: pixelsOf(node, program, memory), inbox: []};
  });

  function serve(id: number, to: readonly Task[]): void {
    host.work(HOST_WORD * PAGE_WORDS);
    const delivery = {id, arrival: host.clock};
    for (const {inbox} of to) inbox.push(delivery);
  }

  /** Waits for the next page on its way to a node, and stores it. */
  function receive({node, memory, inbox}: Task): void {
    const {id, arrival} = inbox.shift() as Delivery;
    node.waitUntil(arrival);
    node.work(STORE_PAGE);
    memory.put(id, pages[id]);
  }

  // #region fault
  function fault(task: Task, id: number): void {
    counts.requested++;
    // If another node has asked for the page, it is on its way to this one too.
    if (!task.inbox.some((delivery) => delivery.id === id)) {
      counts.serviced++;
      host.waitUntil(task.node.clock);
      host.work(HOST_REQUEST);
      serve(id, id < broadcast ? tasks : [task]);
    }
    while (!task.memory.has(id)) receive(task);
  }
  // #endregion

  for (let id = 0; id < Math.min(broadcast, pageFrames); id++) serve(id, tasks);
  for (const task of tasks) while (task.inbox.length > 0) receive(task);

  // The node that is furthest behind goes next, so that the host sees requests in the order of their times.
  for (const running = [...tasks]; running.length > 0; ) {
    let task = running[0];
    for (const other of running) if (other.node.clock < task.node.clock) task = other;
    const {node, memory, inbox, work} = task;
    // A node has no interrupts. It looks for new pages between two pixels, and when it misses one.
    const missing = task.fault !== undefined && !memory.has(task.fault);
    if ((missing || task.fault === undefined) && inbox[0]?.arrival <= node.clock) {
      receive(task);
      continue;
    }
    if (missing) fault(task, task.fault as number);
    const before = memory.cycles;
    const step = task.fault === undefined ? work.next() : work.next(memory.get(task.fault) as Page);
    node.work(memory.cycles - before);
    if (step.done) running.splice(running.indexOf(task), 1);
    else task.fault = step.value;
  }
  return Math.max(...tasks.map(({memory}) => memory.cycles));
}

function* pixelsOf({virtual}: PixelNode, {shade}: PagedProgram, memory: PageTable): Task["work"] {
  for (const {x, y, frame} of virtual) {
    for (let j = 0; j < y.count; j++) {
      for (let i = 0; i < x.count; i++) {
        frame[j * x.count + i] = yield* shade(x.at(i), y.at(j), memory);
        memory.cycles += PRICES.pixels;
        yield undefined;
      }
    }
  }
}
