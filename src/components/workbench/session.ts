// Keeps the scene in step with the chosen stamp and the settings.

import type {Point} from "../../lib/geometry/mask-place.js";
import {holds, toGrid} from "../../lib/geometry/mask-place.js";
import {shapeCount} from "../../lib/layout/shapes.js";
import type {Link} from "../../lib/workbench/link.js";
import {type PlacedRecording, recordingOfStamp} from "../../lib/workbench/recordings.js";
import type {StampContent} from "../../lib/workbench/setup.js";
import {FIRST_VIEW, NO_SPOT, type Spot, stampHolding} from "../../lib/workbench/view.js";
import {busiestSpot} from "../kit/busiest-spot.js";
import type {Choice, LayerChoice, OpenLayout} from "../kit/layout.js";
import type {Job} from "../kit/notice.js";
import {layoutPicker, type Picker} from "../kit/picker.js";
import {cameraIn, carriedCamera, fitSpot, layerKey, middleOf} from "./camera.js";
import {startStampWorker} from "./stamp-calls.js";
import type {State} from "./store.js";
import {type Place, requestOf, type Scene, type Store} from "./store.js";

export interface Session {
  readonly picker: Picker;
  /** Goes to a point of the whole window, in pixels. Without a scale it keeps the present one. */
  goTo(point: Point, options?: {scale?: number; pin?: boolean}): void;
  /** Opens what a link names. If that is a file which the user has yet to open, it ends once they have opened any. */
  follow(link: Link): Promise<void>;
}

/** CSS pixels to one of the stamp's, and milliseconds. */
const [FOLLOWED_FROM, REST] = [0.1, 200];

const stampKey = (choice: Choice): string => `${layerKey(choice)} ${choice.column} ${choice.row}`;

export function startSession(store: Store, takes: (file: File) => boolean, viewSize: () => [number, number]): Session {
  const {state} = store;
  const callsOn = startStampWorker();
  /** Where to look in the next stamp, and the link that waits for its file. */
  let arrival: Partial<Spot> | undefined;
  let awaited: Link | undefined;
  let drawn: {request: string; reloads: number; recording?: PlacedRecording; own: State["own"]} | undefined;
  let latest: Job | undefined;

  /** Another layer, pixel or mirror of the same cell opens at the same place, if it has anything there. */
  async function complete(layout: OpenLayout, wanted: Partial<Choice>, job: Job): Promise<Partial<Choice>> {
    if (awaited && (wanted === awaited.choice || !(awaited.file ?? awaited.pattern))) {
      const {choice, view} = awaited;
      const {camera, pin, selection, hide = false} = view;
      [awaited, arrival] = [undefined, {...("camera" in view && {camera}), pin, selection, hide}];
      return {...wanted, ...choice};
    }
    const place = state.scene?.place;
    if (place && place.layout !== layout && place.layout.name === layout.name) {
      // The same file again, perhaps after an edit, opens where it was if that stamp still exists.
      if (!(await layout.shapesAt(place.choice, job).catch(() => undefined))) return wanted;
      arrival = {camera: state.camera, pin: state.pin};
      return place.choice;
    }
    const stays = place?.layout === layout && wanted.cell === place.choice.cell && wanted.layer !== undefined;
    if (!stays || wanted.column !== undefined) return wanted;
    const choice = wanted as LayerChoice;
    const point = toGrid(choice, await layout.window(choice, job), middleOf(place, state));
    if (!point) return wanted;
    const {column, row} = stampHolding(point);
    const {shapes} = await layout.shapesAt({...choice, column, row}, job);
    return shapeCount(shapes) > 0 ? {...choice, column, row} : wanted;
  }

  function contentOf(place: Place, last?: Scene): StampContent {
    if (last?.place === place && drawn?.recording === state.recording && drawn?.own === state.own) return last.content;
    const recording = state.recording && recordingOfStamp(state.recording, place.grid);
    return {shapes: place.shapes, recording, code: state.own.map(({code}) => code)};
  }

  async function draw(layout: OpenLayout, choice: Choice, job: Job, wanted?: Partial<Spot>): Promise<void> {
    const last = state.scene;
    const stays = last?.place.layout === layout && stampKey(last.place.choice) === stampKey(choice);
    const place = stays ? last.place : {layout, choice, ...(await layout.shapesAt(choice, job))};
    const moved = stays ? wanted : {...NO_SPOT, ...wanted};
    const {reloads, recording, own} = state;
    const content = contentOf(place, last);
    const ask = callsOn(content);
    const request = requestOf({...state, ...moved});
    if (drawn && drawn.reloads !== reloads) await ask("reload", undefined, job);
    const scene = {...(await ask("draw", request, job)), place, content, request, ask};
    drawn = {request: JSON.stringify(request), reloads, recording, own};
    if (!moved) return store.set({scene});
    const follows = state.following && last && state.camera && cameraIn(last.place, place, state.camera);
    const given = follows
      ? {camera: follows}
      : wanted && "camera" in wanted
        ? wanted
        : carriedCamera(last?.place, place, state);
    const camera = given ? given.camera : busiestSpot(scene.reference.map, ...viewSize());
    store.set({...fitSpot({...moved, camera}, place), hover: undefined, scene});
  }

  async function show(layout: OpenLayout, choice: Choice, job: Job): Promise<void> {
    const wanted = arrival;
    [latest, arrival] = [job, undefined];
    if (state.scene?.place.layout !== layout) awaited = undefined;
    // The picker has closed the last layout by now.
    const gone = state.scene && state.scene.place.layout !== layout;
    store.set({drawing: true, ...(gone && {scene: undefined, recording: undefined})});
    try {
      await draw(layout, choice, job, wanted);
    } finally {
      if (latest === job) store.set({drawing: false});
    }
    if (latest === job && !isDrawn()) void picker.refresh();
  }

  const onOutdated = (stale: boolean): void => store.set({stale});
  const picker = layoutPicker({pattern: "stress", mask: true, takes, complete, onOutdated}, show);

  function isDrawn(): boolean {
    const same = drawn?.reloads === state.reloads && drawn.recording === state.recording && drawn.own === state.own;
    return same && drawn?.request === JSON.stringify(requestOf(state));
  }
  function redrawIfNeeded(): void {
    if ((state.stale || !isDrawn()) && !state.drawing && picker.layout) void picker.refresh();
  }
  store.watch(["method", "reference", "levels", "shaders", "mode", "overlays", "hide", "selection"], redrawIfNeeded);
  store.watch(["recording", "reloads", "own"], redrawIfNeeded);

  function goTo(point: Point, {scale = state.camera?.scale, pin}: {scale?: number; pin?: boolean} = {}): void {
    const choice = state.scene?.place.choice;
    store.set({following: false});
    const {column, row, x, y} = stampHolding(point);
    const spot = {camera: scale ? {x, y, scale} : undefined, ...(pin && {pin: {x: Math.floor(x), y: Math.floor(y)}})};
    if (choice?.column === column && choice.row === row && !state.drawing && !state.stale) store.set(spot);
    else {
      arrival = spot;
      void picker.choose({...choice, column, row});
    }
  }

  /** Once the view rests close up on another stamp, that becomes the one that the panels are about. */
  async function followCamera(): Promise<void> {
    const {scene, camera, stale, following} = state;
    if (!scene || !camera || stale || following || camera.scale < FOLLOWED_FROM || holds(scene.place.grid, camera))
      return;
    const {grid, window, choice} = scene.place;
    const middle = {x: grid.left + camera.x, y: grid.bottom + camera.y};
    if (!holds(window, middle)) return;
    const {column, row} = stampHolding(middle);
    store.set({following: true});
    await picker.choose({...choice, column, row});
    store.set({following: false});
    if (state.scene !== scene) void followCamera();
  }
  let resting: ReturnType<typeof setTimeout> | undefined;
  store.watch(["camera"], () => {
    clearTimeout(resting);
    resting = setTimeout(followCamera, REST);
  });

  function follow(link: Link): Promise<void> {
    const {camera, pin, selection, hide, ...settings} = {...FIRST_VIEW, ...link.view};
    const name = link.file ?? (link.pattern && `pattern:${link.pattern}`) ?? picker.layout?.name;
    awaited = link;
    store.set(settings);
    return name === undefined ? picker.start() : picker.follow({name, choice: link.choice});
  }

  return {picker, goTo, follow};
}
