// The light under a window, or under the part of it that is in sight, with the printed edges over it.
import type {Grid} from "../../../lib/layout/grid.js";
import type {AerialImage} from "../../../lib/optics/image.js";
import {PALETTE} from "../../kit/palette.js";
import {doseMap, strokeContours} from "../../kit/print/parts.js";
import {paintStamp} from "../../kit/stamp-image.js";
import {type Placement, paintPicture, type StampPicture} from "../../kit/stamp-paint.js";
import {type StampView, stampView} from "../../kit/stamp-view.js";

/** Samples along a pixel's side. The view counts in samples. */
export const OVERSAMPLE = 3;
/** CSS pixels in a sample at first, and those that a pixel needs for contours to be worth drawing. */
const [FIRST_SCALE, CONTOURS] = [4, 6];

interface Exposed {
  readonly image: AerialImage;
  readonly contours: readonly Float64Array[];
  readonly trueContours?: readonly Float64Array[];
}

export interface DoseView extends StampView {
  inSight(window: Grid): Grid;
  /** Shows the image of a part of a window. A window of a new size is looked at afresh. */
  expose(window: Grid, part: Grid, exposed: Exposed): void;
}

export function doseView(): DoseView {
  let shown: {window: Grid; part: Grid; picture: StampPicture; exposed: Exposed} | undefined;

  function overlay(context: CanvasRenderingContext2D, at: Placement): void {
    if (!shown) return;
    const {part, picture, exposed} = shown;
    /** Counted from the part's corner, in units of so many samples. */
    const onPart = (unit: number): Placement => ({
      ...at,
      scale: at.scale * unit,
      x: (u) => at.x(part.left * OVERSAMPLE + u * unit),
      y: (v) => at.y(part.bottom * OVERSAMPLE + v * unit),
    });
    paintPicture(context, picture, onPart(1));
    if (at.scale * OVERSAMPLE < CONTOURS) return;
    Object.assign(context, {strokeStyle: PALETTE.exact, lineWidth: 2.5});
    strokeContours(context, onPart(OVERSAMPLE), exposed.trueContours ?? [], part);
    Object.assign(context, {strokeStyle: PALETTE.sample, lineWidth: 1.25});
    strokeContours(context, onPart(OVERSAMPLE), exposed.contours, part);
  }
  const view = stampView({label: "The light in the resist", overlay});
  const isNew = (window: Grid): boolean => shown?.window.width !== window.width;

  function inSight(window: Grid): Grid {
    const camera = view.camera();
    if (!camera || isNew(window)) return window;
    const span = (middle: number, pane: number, side: number): number[] => {
      const half = pane / camera.scale / 2;
      const from = Math.max(0, Math.floor((middle - half) / OVERSAMPLE) - 1);
      return [from, Math.min(side, Math.ceil((middle + half) / OVERSAMPLE) + 1) - from];
    };
    const [left, width] = span(camera.x, view.clientWidth, window.width);
    const [bottom, height] = span(camera.y, view.clientHeight, window.height);
    return {...window, left, bottom, width, height};
  }

  function expose(window: Grid, part: Grid, exposed: Exposed): void {
    const [map, afresh] = [doseMap(exposed.image), isNew(window)];
    shown = {window, part, exposed, picture: {map, pyramid: paintStamp(map)}};
    const [width, height] = [window.width * OVERSAMPLE, window.height * OVERSAMPLE];
    view.cover({width, height});
    if (afresh) view.lookAt({x: width / 2, y: height / 2, scale: FIRST_SCALE});
  }
  return Object.assign(view, {inSight, expose});
}
