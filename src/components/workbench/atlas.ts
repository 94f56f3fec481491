// Draws the stamps that come into sight, one at a time, and keeps the latest.
import {InputError} from "../../lib/base/errors.js";
import {type Box, stampAt} from "../../lib/layout/grid.js";
import {shapeCount} from "../../lib/layout/shapes.js";
import {OUT_OF_TIME} from "../../lib/raster/methods/own.js";
import {stampsIn, type Tile} from "../../lib/workbench/tiles.js";
import {coalesce} from "../kit/notice.js";
import {layerKey} from "./camera.js";
import type {Scene, Store} from "./store.js";
import {contentFor, surveyedIn, surveyWorker} from "./survey.js";

/** A stamp with no shapes, and one that is past a limit. */
export type Entry = Tile | "empty" | "refused";

export interface Atlas {
  /** The stamps in a box of the window's pixels, each with what there is of it so far. Those not yet this fine are drawn. */
  look(box: Box, texel: number): {column: number; row: number; entry?: Entry}[];
}

/** Squares of all the tiles that are kept. Each takes about 20 bytes, with its pictures. */
const KEPT_TEXELS = 8e6;

const sizeOf = (entry: Entry): number => (typeof entry === "string" ? 1 : entry.width * entry.height);

export function startAtlas(store: Store, onDrawn: () => void): Atlas {
  const {state} = store;
  /** By "column,row", from the one that was longest out of sight. */
  let entries = new Map<string, Entry>();
  let made: unknown[] = [];
  let wanted: {column: number; row: number; texel: number}[] = [];
  let [inSight, failed] = [0, false];

  async function draw({place}: Scene, {column, row, texel}: (typeof wanted)[number]): Promise<Entry> {
    const grid = stampAt(place.window, column, row);
    try {
      const content = contentFor(state, await place.layout.shapes(place.choice, grid), grid);
      if (shapeCount(content.shapes) === 0 && !content.recording) return "empty";
      return await surveyWorker.call("tile", {content, ...surveyedIn(state), texel});
    } catch (error) {
      // A method that hangs on one stamp would hang on the next.
      failed ||= !(error instanceof InputError) || (error as {code?: string}).code === OUT_OF_TIME;
      return "refused";
    }
  }

  function dropOldest(): void {
    let total = [...entries.values()].reduce((sum, entry) => sum + sizeOf(entry), 0);
    for (const [key, entry] of entries) {
      if (total <= KEPT_TEXELS || entries.size <= inSight) return;
      total -= sizeOf(entry);
      entries.delete(key);
    }
  }

  const run = coalesce(async () => {
    while (wanted.length > 0 && state.scene && !state.stale && !state.timing && !failed) {
      const [next, into] = [wanted[0], entries];
      store.set({mapping: true});
      into.set(`${next.column},${next.row}`, await draw(state.scene, next));
      if (into === entries)
        wanted = wanted.filter(
          ({column, row, texel}) => column !== next.column || row !== next.row || texel < next.texel,
        );
      dropOldest();
      onDrawn();
    }
    store.set({mapping: false});
  });

  store.watch(["scene"], ({scene, recording, own}) => {
    const next = [
      scene?.place.layout,
      scene && layerKey(scene.place.choice),
      JSON.stringify(surveyedIn(state)),
      recording,
      own,
    ];
    if (next.some((part, i) => part !== made[i])) [entries, wanted, made, failed] = [new Map(), [], next, false];
  });
  store.watch(["stale", "timing"], run);

  const look: Atlas["look"] = (box, texel) => {
    if (!state.scene) return [];
    const {window, choice} = state.scene.place;
    const stamps = stampsIn(window, box).filter(({column, row}) => column !== choice.column || row !== choice.row);
    [wanted, inSight] = [[], stamps.length];
    const found = stamps.map(({column, row}) => {
      const key = `${column},${row}`;
      const entry = entries.get(key);
      if (entry && entries.delete(key)) entries.set(key, entry);
      if (!entry || (typeof entry !== "string" && entry.texel > texel)) wanted.push({column, row, texel});
      return {column, row, entry};
    });
    if (wanted.length > 0) void run();
    return found;
  };
  return {look};
}
