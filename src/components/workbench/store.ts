// The workbench's state. Each part of the page sets what the user changes, and watches what it shows.

import type {Configuration} from "../../lib/fidelity/configuration.js";
import {labelOf} from "../../lib/fidelity/configuration.js";
import type {Point} from "../../lib/geometry/mask-place.js";
import type {PixelSource} from "../../lib/raster/engine/pixel-source.js";
import {pixelSource} from "../../lib/raster/engine/sources.js";
import {methodNames} from "../../lib/raster/methods/index.js";
import type {Recording} from "../../lib/raster/recording/recording.js";
import type {PlacedRecording} from "../../lib/workbench/recordings.js";
import {onWriter, type Setup, type StampContent} from "../../lib/workbench/setup.js";
import {FIRST_VIEW, type View} from "../../lib/workbench/view.js";
import type {Choice, OpenLayout, PreparedStamp} from "../kit/layout.js";
import type {OpenMethod} from "../kit/own-methods/open.js";
import type {StampCalls} from "./stamp-calls.js";
import type {Drawn, Request} from "./stamp-worker.js";

/** A stamp and where it is from. The same stamp stays the same object. */
export interface Place extends Pick<PreparedStamp, "window" | "grid" | "shapes"> {
  readonly layout: OpenLayout;
  readonly choice: Choice;
}

/** What is on show. It never changes: other settings make another scene. */
export interface Scene extends Drawn {
  readonly place: Place;
  readonly content: StampContent;
  readonly request: Request;
  /** Calls the worker on this stamp. */
  readonly ask: ReturnType<StampCalls>;
}

export interface State extends View {
  readonly reference: Setup;
  readonly scene?: Scene;
  /** Whether a scene is being drawn, or methods timed. The overview then waits. */
  readonly drawing: boolean;
  readonly timing: boolean;
  /** Whether stamps that have come into sight are being drawn. The overview waits for them too. */
  readonly mapping: boolean;
  /** Whether the scene is moving to the stamp that the view has been panned to. */
  readonly following: boolean;
  /** The overview's picture of the whole layer, and the pixels along the side of one of its texels. */
  readonly thumbnail?: {readonly picture: OffscreenCanvas; readonly texel: number};
  /** Whether the scene on show is not the one that the controls ask for. */
  readonly stale: boolean;
  readonly hover?: Point;
  /** By method: the settings that it last had, its last good edited shader, and the log of an edit that failed. */
  readonly settings: Readonly<Record<string, Configuration>>;
  readonly shaders: Readonly<Record<string, string | undefined>>;
  readonly logs: Readonly<Record<string, string | undefined>>;
  readonly recording?: PlacedRecording;
  /** The methods that the user has opened. */
  readonly own: readonly OpenMethod[];
  /** How often shaders and tables have been reloaded. */
  readonly reloads: number;
}

export interface Store {
  readonly state: State;
  set(change: Partial<State>): void;
  /** Calls back now, and after each change to any of these keys. */
  watch(keys: readonly (keyof State)[], listener: (state: State) => unknown): void;
}

export function createStore(): Store {
  const idle = {drawing: false, timing: false, mapping: false, following: false, stale: false};
  const state: State = {...FIRST_VIEW, ...idle, settings: {}, shaders: {}, logs: {}, own: [], reloads: 0};
  const watchers: Parameters<Store["watch"]>[] = [];
  return {
    state,
    set(change) {
      const changed = (Object.keys(change) as (keyof State)[]).filter((key) => change[key] !== state[key]);
      Object.assign(state, change);
      for (const [keys, listener] of watchers) if (keys.some((key) => changed.includes(key))) listener(state);
    },
    watch(keys, listener) {
      watchers.push([keys, listener]);
      listener(state);
    },
  };
}

export function nameOf(setup: Setup): string {
  return `${labelOf(setup)}${setup.fragment === undefined ? "" : " (edited)"}`;
}

/** What a page may know of a setup's pixel source. It never runs a user's method, so it has only that one's facts. */
export function traitsOf(
  {method, own}: Setup,
  recording?: Recording,
): Pick<PixelSource, "facts" | "fromShapes" | "isExact" | "micropixels"> {
  return own ? {facts: own, fromShapes: true, isExact: false} : pixelSource({method, recording});
}

/** Ours, and then the user's. */
export function namesIn({own}: State): string[] {
  return [...methodNames, ...own.map(({facts}) => facts.name)];
}

/** A recording has no primitives to hide. */
export function canHide({method, reference}: State): boolean {
  return [method, reference].every((setup) => traitsOf(setup).fromShapes);
}

/** What the worker must draw for a state. */
export function requestOf(state: State): Request {
  const {method, reference, shaders, mode} = state;
  const shown = mode === "error" ? [] : mode === "single" ? ["method" as const] : (["method", "reference"] as const);
  return {
    ...onWriter({...method, fragment: shaders[method.method]}, reference, state.levels),
    only: state.hide && canHide(state) ? state.selection : undefined,
    micropixels: state.overlays.includes("micropixels") ? shown : [],
  };
}
