import {type CellBuilder, LayoutBuilder} from "../builder.js";
import type {Layout} from "../model.js";
import {between, LAYER, pad, pick, type Random, tile, trapezoid, UNIT} from "./drawing.js";
import {drawWiring} from "./wiring.js";

const BANKS = [3, 43];
const BANK = [34_133, 38_102];
const RULES = {pitchX: 311, pitchY: 307, wire: 64, pad: 108, chamfer: 44};
/** The decoder takes this many tracks on the left of a bank. The array and its amplifiers fill the rest. */
const DECODER = 17;
const LEFT = (DECODER + 1) * RULES.pitchX;
const WIDTH = BANK[0] - LEFT - 300;
/** Heights of the strips of a bank, from the bottom up. The array has what is left. */
const AMPLIFIER_ROWS = 22;
const CONTACT_PITCH = 563;
const CONTACT_ROWS = 4;
const FAN = 3100;

/** A memory: arrays of slanted bit lines, fanned in to chamfered wiring and octagonal contacts. */
export function mixedLayout(random: Random): Layout {
  const builder = new LayoutBuilder(UNIT);
  pad(builder.cell("contact"), 0, 0, 171, 100);
  const banks = Array.from({length: 8}, (_, i) => drawBank(builder, random, `bank_${i}`));
  const top = builder.cell("mixed");
  for (let i = 0; i < BANKS[0]; i++) {
    for (let j = 0; j < BANKS[1]; j++) {
      const mirror = j % 2 === 1;
      top.place(pick(random, banks), {x: i * BANK[0], y: (mirror ? j + 1 : j) * BANK[1], mirror});
    }
  }
  return builder.finish();
}

function drawBank(builder: LayoutBuilder, random: Random, name: string): string {
  const bank = builder.cell(name);
  const {pitchX, pitchY} = RULES;
  const wiring = {...RULES, y: 160, bends: 2, padded: 0.3};
  const rows = Math.floor(BANK[1] / pitchY);
  drawWiring(bank, random, {...wiring, x: 160, columns: DECODER, rows, runX: 9, runY: 3});
  const columns = Math.floor(WIDTH / pitchX);
  drawWiring(bank, random, {...wiring, x: LEFT + 160, columns, rows: AMPLIFIER_ROWS, runX: 3, runY: 8});

  let y = (AMPLIFIER_ROWS + 1) * pitchY;
  for (let row = 0; row < CONTACT_ROWS; row++, y += CONTACT_PITCH) {
    const at = {x: LEFT + (row % 2 ? 480 : 200), y: y + 100};
    tile(bank, "contact", at, [Math.floor(WIDTH / CONTACT_PITCH), 1], [CONTACT_PITCH, CONTACT_PITCH]);
  }

  // Each bank has its own pitch and slant, which gives the pattern its range of angles.
  const pitch = between(random, 351, 397);
  const width = between(random, 165, 195);
  const [lean, rise, straight] = [between(random, 110, 330), between(random, 490, 560), between(random, 290, 340)];
  const lines = Math.floor((WIDTH - lean) / pitch);
  drawFans(bank, y, lines, pitch, width);
  y += FAN;

  const period = 2 * (rise + straight);
  const line = builder.cell(`${name}_line`);
  line.rect(LAYER, 0, 0, width, straight);
  trapezoid(line, straight, period / 2, 0, width, lean, lean + width);
  line.rect(LAYER, lean, period / 2, lean + width, period - rise);
  trapezoid(line, period - rise, period, lean, lean + width, 0, width);
  tile(bank, `${name}_line`, {x: LEFT, y}, [lines, Math.floor((BANK[1] - y - 100) / period)], [pitch, period]);
  return name;
}

/** Groups of bit lines close up to a finer pitch on their way down, each line at its own angle. */
function drawFans(bank: CellBuilder, y: number, lines: number, pitch: number, width: number): void {
  const [group, fine, narrow] = [24, 190, 90];
  const [low, high] = [y + 900, y + FAN - 700];
  for (let i = 0; i < lines; i++) {
    const above = LEFT + i * pitch;
    const members = Math.min(group, lines - i + (i % group));
    const below = above - Math.round(((i % group) - (members - 1) / 2) * (pitch - fine));
    bank.rect(LAYER, below, y, below + narrow, low);
    trapezoid(bank, low, high, below, below + narrow, above, above + width);
    bank.rect(LAYER, above, high, above + width, y + FAN);
  }
}
