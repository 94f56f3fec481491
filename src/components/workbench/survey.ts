// Measures a layer's stamps one after another, whenever nothing else is going on.
import {InputError} from "../../lib/base/errors.js";
import {configurationOf} from "../../lib/fidelity/configuration.js";
import {type Grid, stampAt, stampCount} from "../../lib/layout/grid.js";
import {type Shapes, shapeCount} from "../../lib/layout/shapes.js";
import {OUT_OF_TIME} from "../../lib/raster/methods/own.js";
import {recordingOfStamp} from "../../lib/workbench/recordings.js";
import {onWriter, type StampContent} from "../../lib/workbench/setup.js";
import {coarseToFine, LONGEST_SURVEY, type Surveyed, texelSide} from "../../lib/workbench/survey.js";
import {coalesce} from "../kit/notice.js";
import {connect} from "../kit/worker.js";
import {layerKey} from "./camera.js";
import type {Place, State, Store} from "./store.js";
import {traitsOf} from "./store.js";
import type {tasks} from "./survey-worker.js";

export interface Finding extends Pick<Surveyed, "errors"> {
  readonly column: number;
  readonly row: number;
}

export interface Survey {
  readonly place: Place;
  readonly total: number;
  /** A thumbnail of the layer, kept when the method changes, and the pixels along the side of one of its texels. */
  readonly picture: OffscreenCanvas;
  readonly texel: number;
  /** The stamps that hold anything, by "column,row". */
  readonly findings: Map<string, Finding>;
  done: number;
  failure?: string;
}

export const surveyWorker = connect<typeof tasks>(import.meta.resolve("./survey-worker.js"));

/** The two methods, without any edited shader. */
export function surveyedIn({method, reference, levels}: State): ReturnType<typeof onWriter> {
  return onWriter(configurationOf(method), configurationOf(reference), levels);
}

export function contentFor(state: State, shapes: Shapes, grid: Grid): StampContent {
  const played = Object.values(surveyedIn(state)).some((setup) => !traitsOf(setup).fromShapes)
    ? state.recording
    : undefined;
  return {shapes, recording: played && recordingOfStamp(played, grid), code: state.own.map(({code}) => code)};
}

/** Without a thumbnail the stamp is empty, and black. */
function addThumbnail({picture, texel}: Survey, grid: Grid, thumbnail?: Surveyed["thumbnail"]): void {
  const image = new ImageData(Math.ceil(grid.width / texel), Math.ceil(grid.height / texel));
  for (let i = 0; i < image.data.length; i++) {
    // The square root keeps a thin line in sight.
    image.data[i] = i % 4 === 3 ? 255 : Math.sqrt(255 * (thumbnail?.values[i >> 2] ?? 0));
  }
  picture.getContext("2d")?.putImageData(image, grid.left / texel, picture.height - grid.bottom / texel - image.height);
}

/** Calls back with the present survey whenever it has grown or been replaced. Gives the way to wake it. */
export function startSurvey(store: Store, inSight: () => boolean, onChange: (survey?: Survey) => void): () => void {
  const {state} = store;
  let current: {survey: Survey; key: string; recording: unknown; step(): Promise<void>} | undefined;

  function begin(place: Place, picture?: OffscreenCanvas): {survey: Survey; step(): Promise<void>} {
    const {layout, choice, window} = place;
    const {method, reference} = surveyedIn(state);
    const [columns, rows] = stampCount(window);
    const texel = texelSide(window);
    const size = [Math.ceil(window.width / texel), Math.ceil(window.height / texel)] as const;
    const total = columns * rows;
    const survey: Survey = {
      place,
      total,
      texel,
      picture: picture ?? new OffscreenCanvas(...size),
      findings: new Map(),
      done: 0,
    };
    const order = coarseToFine(columns, rows);

    async function step(): Promise<void> {
      const [column, row] = order.next().value ?? [0, 0];
      const grid = stampAt(window, column, row);
      try {
        const shapes = await layout.shapes(choice, grid);
        const content = contentFor(state, shapes, grid);
        const empty = shapeCount(shapes) === 0 && !content.recording;
        const found = empty ? undefined : await surveyWorker.call("surveyStamp", {content, method, reference, texel});
        addThumbnail(survey, grid, found?.thumbnail);
        if (found) survey.findings.set(`${column},${row}`, {column, row, errors: found.errors});
      } catch (error) {
        // A method that hangs on one stamp would hold up every other.
        if (error instanceof InputError && (error as {code?: string}).code !== OUT_OF_TIME)
          survey.findings.set(`${column},${row}`, {column, row});
        else survey.failure = (error as Error).message;
      }
      survey.done++;
    }
    return {survey, step};
  }

  const run = coalesce(async () => {
    const idle = (): boolean => state.survey && !state.drawing && !state.timing && !state.mapping && inSight();
    while (current && idle() && current.survey.done < current.survey.total && !current.survey.failure) {
      await current.step();
      onChange(current?.survey);
    }
  });

  store.watch(["scene"], ({scene, recording}) => {
    const place = scene?.place;
    if (!place || Math.max(place.window.width, place.window.height) > LONGEST_SURVEY) current = undefined;
    else {
      const last = current?.survey;
      const sameLayer = last?.place.layout === place.layout && layerKey(last.place.choice) === layerKey(place.choice);
      const key = JSON.stringify(surveyedIn(state));
      if (!sameLayer || key !== current?.key || recording !== current.recording) {
        current = {...begin(place, sameLayer ? last.picture : undefined), key, recording};
      }
    }
    store.set({thumbnail: current?.survey});
    onChange(current?.survey);
  });
  store.watch(["survey", "drawing", "timing", "mapping"], run);
  return run;
}
