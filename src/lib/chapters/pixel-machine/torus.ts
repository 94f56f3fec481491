// Moves pixels between the nodes, by messages to their four neighbours.
import {InputError} from "../../base/errors.js";
import {BARRIER, LINK_WORD, PRICES} from "./costs.js";
import type {Machine} from "./machine.js";
import {blockAxis, interleavedAxis, type VirtualNode} from "./node.js";

/** The pixels at some columns and rows of the screen, in rows from the bottom. */
export interface Tile {
  readonly x: readonly number[];
  readonly y: readonly number[];
  readonly pixels: Uint32Array;
}

type Along = "x" | "y";

export function blankTile({x, y}: Pick<Tile, Along>): Tile {
  return {x, y, pixels: new Uint32Array(x.length * y.length)};
}

/** Copies the pixels that two tiles have in common, and gives the second. */
function copy(from: Tile, to: Tile): Tile {
  const [columns, rows] = (["x", "y"] as const).map((along) => to[along].map((place) => from[along].indexOf(place)));
  for (const [j, row] of rows.entries()) {
    for (let i = 0; row >= 0 && i < columns.length; i++) {
      if (columns[i] >= 0) to.pixels[j * columns.length + i] = from.pixels[row * from.x.length + columns[i]];
    }
  }
  return to;
}

/** One lock step: all nodes meet, and each sends its parcels to the neighbour on the same side. Gives what each got. */
function shift({m, n, nodes, counts}: Machine, parcels: Tile[][], along: Along, direction: number): Tile[][] {
  const words = parcels.map((held) => held.reduce((sum, {pixels}) => sum + pixels.length, 0));
  const start = Math.max(...nodes.map(({clock}) => clock));
  const cycles = BARRIER + LINK_WORD * Math.max(...words);
  for (const node of nodes) {
    node.waitUntil(start);
    node.work(cycles);
  }
  counts.steps++;
  counts.linkWords += words.reduce((a, b) => a + b);
  const [dp, dq] = along === "x" ? [direction, 0] : [0, direction];
  return nodes.map(({p, q}) => parcels[((q - dq + n) % n) * m + ((p - dp + m) % m)]);
}

// #region exchange
/** Within each ring of the torus, brings the node at place k the columns or the rows `wanted[k]`. */
function exchange(machine: Machine, tiles: Tile[], along: Along, wanted: number[][]): Tile[] {
  const size = wanted.length;
  const places = machine.nodes.map(({p, q}) => (along === "x" ? p : q));
  const kept = tiles.map((tile, k) => copy(tile, blankTile({...tile, [along]: wanted[places[k]]})));
  for (const direction of [1, -1]) {
    // Each parcel takes the shorter way round. A node packs one for each hop, the nearest first.
    const hops = direction > 0 ? Math.floor(size / 2) : Math.ceil(size / 2) - 1;
    let parcels = tiles.map((tile, k) =>
      Array.from({length: hops}, (_, hop) => {
        const theirs = wanted[(places[k] + direction * (hop + 1) + size) % size];
        return copy(tile, blankTile({...tile, [along]: tile[along].filter((at) => theirs.includes(at))}));
      }),
    );
    for (let hop = 0; hop < hops; hop++) {
      const received = shift(machine, parcels, along, direction);
      for (const [k, [first]] of received.entries()) copy(first, kept[k]);
      parcels = received.map((held) => held.slice(1));
    }
  }
  return kept;
}
// #endregion

const tileOf = ({x, y, frame}: VirtualNode): Tile => ({x: x.places, y: y.places, pixels: frame});

function interleavedPlaces(parts: number, length: number): number[][] {
  return Array.from({length: parts}, (_, k) => interleavedAxis(parts, k, length).places);
}

function blockPlaces(parts: number, length: number, margin: number): number[][] {
  return Array.from({length: parts}, (_, k) => {
    const {offset, count} = blockAxis(parts, k, length);
    return interleavedAxis(1, Math.max(0, offset - margin), Math.min(length, offset + count + margin)).places;
  });
}

/** Each node's own pixels, with those of its virtual nodes put together. */
export function ownTiles({m, n, width, height, nodes, partition}: Machine): Tile[] {
  if (partition !== "interleaved") throw new InputError("This frame is cut into windows. Use an interleaved one.");
  const [columns, rows] = [interleavedPlaces(m, width), interleavedPlaces(n, height)];
  return nodes.map(({p, q, virtual}) =>
    virtual.reduce((tile, played) => copy(tileOf(played), tile), blankTile({x: columns[p], y: rows[q]})),
  );
}

/** What the nodes hold after the exchange across, and then after the one up and down: a block each, with its margin. */
export function deinterleave(machine: Machine, margin = 0): {strips: Tile[]; blocks: Tile[]} {
  const {m, n, width, height, nodes} = machine;
  const own = ownTiles(machine);
  for (const [k, node] of nodes.entries()) node.work(PRICES.pixels * own[k].pixels.length);
  const strips = exchange(machine, own, "x", blockPlaces(m, width, margin));
  return {strips, blocks: exchange(machine, strips, "y", blockPlaces(n, height, margin))};
}

/** Sends the pixels of each node's block to the frames where the funnel looks for them. */
export function interleave(machine: Machine, blocks: Tile[]): void {
  const {m, n, width, height, nodes} = machine;
  const strips = exchange(machine, blocks, "y", interleavedPlaces(n, height));
  const own = exchange(machine, strips, "x", interleavedPlaces(m, width));
  for (const [k, node] of nodes.entries()) {
    for (const played of node.virtual) copy(own[k], tileOf(played));
    node.work(PRICES.pixels * own[k].pixels.length);
  }
}
