// What answers a point that asks for something from outside itself.
import {seededRandom} from "../../../base/random.js";
import {type Circuit, cacheBits, type Exchange, type Region} from "../assembler/circuit.js";
import {encoder} from "../assembler/format.js";
import {neighbourOf} from "../scene/scene.js";
import {textureNamed} from "../scene/textures.js";

export interface Provider {
  ask(beat: number, slot: number, point: number, words: number[]): void;
  /** Undefined while the answer has yet to come. What is written in a beat can be read from the next one on. */
  answer(beat: number, slot: number, point: number): number[] | undefined;
}

export interface Request {
  readonly words: readonly number[];
  /** The beat in which the answer comes. */
  readonly due: number;
  readonly answer: number[];
}

/** Answers in order, one request a beat, each after a random time from 1 to `latency` beats. Keeps a log. */
export function textureProvider({texture, at}: Exchange, {format}: Circuit, latency: number, log: Request[]): Provider {
  const [lookUp, encode, random] = [textureNamed(texture as string, at), encoder(format), seededRandom(1)];
  const bySlot: Request[] = [];
  return {
    ask(beat, slot, _, words) {
      const [s, t] = words.map((word) => word / 2 ** format.fraction);
      const due = Math.max(beat + 1 + Math.floor(random() * latency), (log.at(-1)?.due ?? 0) + 1);
      bySlot[slot] = {words, due, answer: lookUp(s, t).map(encode)};
      log.push(bySlot[slot]);
    },
    answer: (beat, slot) => (bySlot[slot].due < beat ? bySlot[slot].answer : undefined),
  };
}

/** A cache addressed by the low bits of a point's number. Each entry's semaphore flips whenever it is written. */
export function neighbourCache(region: Region, {columns, format}: Circuit): Provider {
  const bits = cacheBits(region, columns);
  const entries: {semaphore: number; written: number; words: number[]}[] = [];
  const expected = (point: number): number => 1 - ((point >> bits) & 1);
  return {
    ask(beat, _, point, words) {
      entries[point % 2 ** bits] = {semaphore: expected(point), written: beat, words};
    },
    answer(beat, _, point) {
      const others = [0, 1].map((axis) => neighbourOf(point, axis, columns));
      const found = others.map((other) => entries[other % 2 ** bits]);
      if (!found.every((entry, i) => entry?.semaphore === expected(others[i]) && entry.written < beat))
        return undefined;
      return [...others.map((other) => Number(other > point) << format.fraction), ...found[0].words, ...found[1].words];
    },
  };
}
