// The debug build, which the tests run, keeps every `assert` and counts routes and work. The release build drops both.
import {Table} from "./records";
import {Route} from "./routes";

export const DEBUG = !ASC_NO_ASSERT;

@unmanaged
class Meter {
  /** Turns of the inner loops so far. Unlike time, it is the same on every run and every machine. */
  work: f64;
  /** If this is not 0, more work than this fails an assertion. A test of a stall then fails and does not hang. */
  limit: f64;
}

const MOST_ROUTES = 32;
const meter = changetype<Meter>(memory.data(offsetof<Meter>(), 8));
const timesTaken = changetype<Table<i32>>(memory.data(MOST_ROUTES * 4, 4));

// @inline
export function took(route: Route): void {
  if (DEBUG) timesTaken[route] = timesTaken[route] + 1;
}

// @inline
export function spend(steps: i32): void {
  if (DEBUG) {
    meter.work += steps;
    assert(meter.limit === 0 || meter.work <= meter.limit, "the work is over its limit");
  }
}

export function resetMeter(limit: f64): void {
  meter.work = 0;
  meter.limit = limit;
  timesTaken.clear(MOST_ROUTES);
}

export function workDone(): f64 {
  return meter.work;
}

export function routeCount(route: Route): i32 {
  return timesTaken[route];
}
