// One region as it runs. In each beat, stage s works on slot (beat − s) modulo the length: a circular buffer.
import type {Control, Exchange, Region} from "../assembler/circuit.js";
import type {Operator} from "../assembler/operators.js";
import {endlessLoop, LIMITS} from "../limits.js";
import {Datapath} from "./datapath.js";
import type {Provider} from "./exchanges.js";

export const EMPTY = -1;

export class Ring {
  /** By slot: the stage that the point needs next, and the point's number. */
  readonly labels: Int32Array;
  readonly points: Int32Array;
  /** How often a point found that its answer had not come, and went round again. */
  readonly stalls = {texture: 0, neighbours: 0};
  work = 0;
  private left = 0;
  private beat = -1;
  /** The slot that is at the last stage in this beat, and so at the first in the next. */
  private tail = 0;
  private readonly datapath: Datapath;
  private readonly controls: (Control | undefined)[];
  private readonly exchanges: ((Exchange & {provider: Provider}) | undefined)[];
  /** A stage ignores a point with another label, so only the meetings that matter are kept: lists of slots, by beat. */
  private readonly calendar: Int32Array;
  private readonly following: Int32Array;

  /** `turns` counts each point's turns of loops. */
  constructor(
    private readonly region: Region,
    operators: Record<string, Operator>,
    providerOf: (exchange: Exchange) => Provider,
    private readonly turns: Int32Array,
  ) {
    const {length} = region;
    [this.labels, this.points, this.following] = [0, 0, 0].map(() => new Int32Array(length).fill(EMPTY));
    this.calendar = new Int32Array(2 ** Math.ceil(Math.log2(length + 1))).fill(EMPTY);
    this.datapath = new Datapath(region, operators);
    [this.controls, this.exchanges] = [Array(length).fill(undefined), Array(length).fill(undefined)];
    for (const control of region.controls) this.controls[control.stage] = control;
    for (const exchange of region.exchanges) {
      this.exchanges[exchange.asks] = this.exchanges[exchange.awaits] = {...exchange, provider: providerOf(exchange)};
    }
  }

  hasRoom(): boolean {
    return this.labels[this.tail] === EMPTY;
  }

  enter(point: number, words: readonly number[]): void {
    const slot = this.tail;
    this.points[slot] = point;
    this.labels[slot] = 0;
    this.datapath.write(slot, this.region.inputs, words);
    this.book(slot, 1);
  }

  /** The number of the point that is ready to leave in this beat, if there is one. */
  leaving(): number {
    const slot = this.tail;
    const done = this.labels[slot] === this.region.length - 1;
    return done && (!this.region.ordered || this.points[slot] === this.left) ? this.points[slot] : EMPTY;
  }

  leave(): number[] {
    const slot = this.tail;
    this.work += this.datapath.apply(this.region.length - 1, slot);
    this.labels[slot] = EMPTY;
    this.left++;
    return this.region.outputs.map((output) => this.datapath.read(slot, output));
  }

  /** Lets every stage work that has a point with its own number as the label. */
  run(beat: number): void {
    const {length} = this.region;
    // Beats are skipped only while the ring is empty, when it does not matter where it stands.
    this.tail = this.tail === length - 1 ? 0 : this.tail + 1;
    this.beat = beat;
    const day = beat & (this.calendar.length - 1);
    let slot = this.calendar[day];
    this.calendar[day] = EMPTY;
    while (slot !== EMPTY) {
      const [stage, following] = [this.labels[slot], this.following[slot]];
      const label = this.operate(stage, slot, beat);
      this.labels[slot] = label;
      if (label !== length - 1) this.book(slot, label - stage + (label > stage ? 0 : length));
      slot = following;
    }
  }

  // #region operate
  /** What a stage does to a point whose label is the stage's number. Gives the point's new label. */
  private operate(stage: number, slot: number, beat: number): number {
    const {datapath} = this;
    const exchange = this.exchanges[stage];
    if (exchange?.awaits === stage) {
      const answer = exchange.provider.answer(beat, slot, this.points[slot]);
      if (!answer) {
        this.stalls[exchange.kind]++;
        return stage;
      }
      datapath.write(slot, exchange.results, answer);
    }
    this.work += datapath.apply(stage, slot);
    if (exchange?.asks === stage) {
      const words = exchange.operands.map((operand) => datapath.read(slot, operand));
      exchange.provider.ask(beat, slot, this.points[slot], words);
    }
    const control = this.controls[stage];
    if (!control) return stage + 1;
    const fails = control.kind === "branch" && datapath.read(slot, control.test ?? 0) === 0;
    const label = control.targets[fails ? 1 : 0];
    if (label <= stage) this.countTurn(slot, control);
    return label;
  }
  // #endregion

  private countTurn(slot: number, {at}: Control): void {
    if (++this.turns[this.points[slot]] <= LIMITS.turns) return;
    throw endlessLoop(at, "Check its condition, and that the number format can hold its counter and its step");
  }

  private book(slot: number, beatsAhead: number): void {
    const day = (this.beat + beatsAhead) & (this.calendar.length - 1);
    this.following[slot] = this.calendar[day];
    this.calendar[day] = slot;
  }
}
