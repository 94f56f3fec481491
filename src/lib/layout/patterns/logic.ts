import {type CellBuilder, LayoutBuilder} from "../builder.js";
import type {Layout} from "../model.js";
import {between, LAYER, pad, pick, type Random, tile, UNIT} from "./drawing.js";
import {drawWiring} from "./wiring.js";

// No pitch is a multiple of 100 nm, so each copy of a cell meets the pixels at another phase.
const TILES = [22, 79];
const TILE = [37_236, 41_478];
const PITCH = {pitchX: 313, pitchY: 333};
const RULES = {...PITCH, wire: 78, pad: 112};
const RAIL = 330;
const GATE_TRACKS = 8;
const ROW = GATE_TRACKS * PITCH.pitchY + RAIL + 120;
const BIT = [3 * PITCH.pitchX, 4 * PITCH.pitchY];
/** Tracks in a routing channel. Channels run along the top and the right of each tile, around its core. */
const CHANNEL = 16;
const CORE = [TILE[0] - (CHANNEL + 1) * PITCH.pitchX, TILE[1] - (CHANNEL + 1) * PITCH.pitchY];

interface Gate {
  readonly name: string;
  readonly width: number;
}

/** The first metal of an FPGA: tiles of gates and configuration bits between channels, and columns of block memory. */
export function logicLayout(random: Random): Layout {
  const builder = new LayoutBuilder(UNIT);
  const gates = Array.from({length: 48}, (_, i) => drawGate(builder, random, `gate_${i}`, 3 + (i % 12)));
  drawBits(builder);
  const makeTiles = (kind: string, count: number, rows: () => number) =>
    Array.from({length: count}, (_, i) => {
      const cell = builder.cell(`${kind}_${i}`);
      drawCore(cell, random, gates, rows());
      drawChannels(cell, random);
      return `${kind}_${i}`;
    });
  const logic = makeTiles("logic_tile", 14, () => between(random, 7, 9));
  const memory = makeTiles("memory_tile", 3, () => 3);

  const top = builder.cell("logic");
  for (let i = 0; i < TILES[0]; i++) {
    for (let j = 0; j < TILES[1]; j++) {
      top.place(pick(random, i % 7 === 4 ? memory : logic), {x: i * TILE[0], y: j * TILE[1]});
    }
  }
  return builder.finish();
}

/** A standard cell: wiring between the rails, and a strap from each rail on a track of its own. */
function drawGate(builder: LayoutBuilder, random: Random, name: string, columns: number): Gate {
  const cell = builder.cell(name);
  const {pitchX, pitchY, wire} = RULES;
  const x = (pitchX + 1) / 2;
  const y = (ROW - (GATE_TRACKS - 1) * pitchY - 1) / 2;
  const field = {x: x + pitchX, y, columns: columns - 1, rows: GATE_TRACKS};
  drawWiring(cell, random, {...RULES, ...field, runX: 4, runY: 6, bends: 2, padded: 0.4});
  cell.rect(LAYER, x - wire, RAIL / 2, x + wire, y + between(random, 1, 2) * pitchY);
  cell.rect(LAYER, x - wire, ROW - y - between(random, 1, 3) * pitchY, x + wire, ROW - RAIL / 2);
  return {name, width: columns * pitchX};
}

/** A memory bit, and the group of four mirror images that arrays repeat. */
function drawBits(builder: LayoutBuilder): void {
  const bit = builder.cell("bit");
  bit.rect(LAYER, 85, 0, 233, BIT[1]);
  bit.rect(LAYER, 395, 100, 555, 730);
  bit.rect(LAYER, 555, 100, BIT[0], 265);
  pad(bit, 766, 590, 98);
  bit.rect(LAYER, 395, 895, 830, 1225);
  const group = builder.cell("bits");
  const [x, y] = BIT;
  for (const angle of [0, 180]) for (const mirror of [false, true]) group.place("bit", {x, y, angle, mirror});
}

/** Rows of gates that share their rails, under as many memory bits as fit. */
function drawCore(cell: CellBuilder, random: Random, gates: readonly Gate[], rows: number): void {
  const bottom = RAIL;
  for (let row = 0; row <= rows; row++) {
    const y = bottom + row * ROW;
    cell.rect(LAYER, 0, y - RAIL / 2, CORE[0], y + RAIL / 2);
    for (let x = 0; row < rows; ) {
      const fitting = gates.filter(({width}) => x + width <= CORE[0]);
      if (fitting.length === 0) break;
      const {name, width} = pick(random, fitting);
      cell.place(name, row % 2 ? {x, y: y + ROW, mirror: true} : {x, y});
      x += width;
    }
  }
  const y = bottom + rows * ROW + RAIL;
  const steps = BIT.map((side) => 2 * side);
  const counts = [Math.floor(CORE[0] / steps[0]), Math.floor((CORE[1] - y) / steps[1])];
  tile(cell, "bits", {x: 0, y}, counts, steps);
}

/** Long wires along the top and right, and the switch box where they meet. */
function drawChannels(cell: CellBuilder, random: Random): void {
  const {pitchX, pitchY} = PITCH;
  const [x, y] = [CORE[0] + pitchX, CORE[1] + pitchY];
  const [columns, rows] = [Math.floor(CORE[0] / pitchX), Math.floor(CORE[1] / pitchY)];
  const long = {...RULES, bends: 0, padded: 1};
  drawWiring(cell, random, {...long, x: x - columns * pitchX, y, columns, rows: CHANNEL, runX: 60, runY: 0});
  drawWiring(cell, random, {...long, x, y: y - rows * pitchY, columns: CHANNEL, rows, runX: 0, runY: 60});
  drawWiring(cell, random, {...RULES, x, y, columns: CHANNEL, rows: CHANNEL, runX: 7, runY: 7, bends: 2, padded: 1});
}
