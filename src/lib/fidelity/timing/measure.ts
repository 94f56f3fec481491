// The phases of a stamp's way through a renderer, each timed on its own.
import type {Grid} from "../../layout/grid.js";
import {IN_FLIGHT} from "../../raster/engine/backend.js";
import {type Case, isOn} from "./cases.js";
import type {CountedWork, Times} from "./rows.js";
import {type Batch, byWall, inTurn, type Plan, sample} from "./sample.js";
import type {TimedStamps} from "./timed-stamps.js";

/** One prepared stamp, with its memory on the device. */
export interface Loaded {
  readonly bytes: number;
  /** With `alone`, no draw will follow, so the upload must be forced: a driver could otherwise skip it. */
  upload(alone?: boolean): void;
  draw(shade: boolean): void;
  /** Grey levels, top row first. With `overlapped`, it returns at once, and more may be drawn before it is awaited. */
  read(into: Uint8Array, overlapped: boolean): Promise<void>;
}

export interface Device<Prepared> {
  /** The CPU's share of the work. */
  prepare(timed: Case, timedStamps: TimedStamps, grid: Grid): Prepared;
  load(timed: Case, prepared: Prepared): Loaded | Promise<Loaded>;
  /** Frees all that was loaded. */
  unload(): void;
  /** Waits until the device has done everything that it was given. */
  finish(): unknown;
  /** The milliseconds that some draws take by the device's own timer, unless it has none or that was disturbed. */
  timer(draws: () => void): Promise<number | undefined>;
}

export interface Measured extends Times {
  /** For one round of stamps. */
  readonly bytes?: number;
  /** The first stamp, as it came out. */
  readonly levels: Uint8Array;
  /** Where that stamp was also drawn without rounding: whether it then agreed with the CPU. */
  readonly agrees?: boolean;
  readonly work?: CountedWork;
}

export interface Timer {
  readonly renderer: string;
  readonly software: boolean;
  measure(timed: Case, timedStamps: TimedStamps, plan: Plan): Promise<Measured>;
  destroy(): void;
}

// #region stream
async function stream(stamps: readonly Loaded[], rounds: number, outputs: Uint8Array[], overlapped: boolean) {
  const waiting: Promise<void>[] = [];
  for (let i = 0; i < rounds * stamps.length; i++) {
    const stamp = stamps[i % stamps.length];
    stamp.upload();
    stamp.draw(true);
    waiting.push(stamp.read(outputs[i % IN_FLIGHT], overlapped));
    if (waiting.length === (overlapped ? IN_FLIGHT : 1)) await waiting.shift();
  }
  await Promise.all(waiting);
}
// #endregion

async function timeDraws(device: Device<unknown>, draws: (rounds: number) => void, plan: Plan) {
  let trusted = true;
  const queried: Batch = async (rounds) => {
    const time = await device.timer(() => draws(rounds));
    trusted &&= time !== undefined;
    return time ?? plan.batch;
  };
  const draw = await sample(queried, plan);
  if (trusted) return {draw, clock: "timer query"} as const;
  return {draw: await sample(byWall(draws, device.finish), plan), clock: "wall"} as const;
}

export async function measureOn<Prepared>(
  device: Device<Prepared>,
  timed: Case,
  timedStamps: TimedStamps,
  plan: Plan,
): Promise<Measured> {
  const {grids} = timedStamps;
  const prepare = (grid: Grid): Prepared => device.prepare(timed, timedStamps, grid);
  const overlapped = isOn(timed, "overlap");
  const outputs = Array.from({length: IN_FLIGHT}, () => new Uint8Array(grids[0].width * grids[0].height));
  try {
    const stamps: Loaded[] = [];
    for (const prepared of grids.map(prepare)) stamps.push(await device.load(timed, prepared));
    const time = (visit: (stamp: Loaded) => void) => sample(byWall(inTurn(stamps, visit), device.finish), plan);
    const uploadAndDraw = (shade: boolean) => (stamp: Loaded) => {
      stamp.upload();
      stamp.draw(shade);
    };
    const readAll = async (rounds: number): Promise<void> => {
      for (let i = 0; i < rounds * stamps.length; i++) await stamps[i % stamps.length].read(outputs[0], false);
    };
    const streamAll = (rounds: number): Promise<void> => stream(stamps, rounds, outputs, overlapped);
    await stream(stamps.slice(0, IN_FLIGHT), 1, outputs, overlapped);
    // A forced upload has a shader of its own. Were it compiled in the first batch, that batch would seem long enough.
    stamps[0].upload(true);
    await device.finish();
    return {
      levels: outputs[0].slice(),
      bytes: stamps.reduce((sum, {bytes}) => sum + bytes, 0),
      prepare: await sample(byWall(inTurn(grids, prepare)), plan),
      upload: await time((stamp) => stamp.upload(true)),
      withoutDrawing: await time(uploadAndDraw(false)),
      stamp: await time(uploadAndDraw(true)),
      ...(await timeDraws(
        device,
        inTurn(stamps, (stamp) => stamp.draw(true)),
        plan,
      )),
      readback: await sample(byWall(readAll), plan),
      roundTrip: timed.switch === "overlap" ? await sample(byWall(streamAll), plan, 2 * IN_FLIGHT) : undefined,
    };
  } finally {
    device.unload();
  }
}
