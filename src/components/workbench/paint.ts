// One frame of a pane. Everything here copies or traces what the engine made: nothing is rasterized again.
import {primitiveAt} from "../../lib/geometry/primitives.js";
import {selectedIndex} from "../../lib/workbench/select.js";
import {PALETTE} from "../kit/palette.js";
import {paintStamp} from "../kit/stamp-image.js";
import {type Placement, paintPyramid} from "../kit/stamp-paint.js";
import {errorMap, rangeOf} from "./error-map.js";
import {OVERLAYS} from "./overlays/index.js";
import {tracePrimitive} from "./overlays/outlines.js";
import {type Overlay, type Pane, perSide} from "./overlays/overlay.js";
import type {Scene, State} from "./store.js";

const greys = perSide(({side}) => paintStamp(side.map));

export function shownOverlays(state: State): Overlay[] {
  return OVERLAYS.filter((overlay) => state.overlays.includes(overlay.name) && !overlay.unavailable?.(state));
}

/** Paints a pane and its overlays, and returns their hints. */
export function paintPane(context: CanvasRenderingContext2D, at: Placement, pane: Pane, state: State): string[] {
  const {scene, showsErrors} = pane;
  paintPyramid(context, showsErrors ? errorMap(scene, rangeOf(scene, state.range)) : greys(pane), at, !showsErrors);
  return shownOverlays(state).flatMap((overlay) => {
    context.save();
    const hint = overlay.paint(context, at, pane, state);
    context.restore();
    return hint ?? [];
  });
}

/** The selected primitive, and a frame around the pixel that is explained. */
export function paintMarks(context: CanvasRenderingContext2D, at: Placement, scene: Scene, state: State): void {
  const {located} = scene.method;
  const index = selectedIndex(located, state.selection);
  context.lineJoin = "round";
  if (index !== undefined) {
    context.beginPath();
    tracePrimitive(context, primitiveAt(located.primitives, index), at);
    Object.assign(context, {fillStyle: `${PALETTE.selected}30`, strokeStyle: PALETTE.selected, lineWidth: 2});
    // A primitive that is shown alone gets no fill, so that its grey levels can be read.
    if (scene.only === undefined) context.fill();
    context.stroke();
  }
  if (!state.pin) return;
  const side = Math.max(at.scale, 8) + 3;
  for (const [strokeStyle, lineWidth] of [["#000", 3.5] as const, ["#fff", 1.5] as const]) {
    Object.assign(context, {strokeStyle, lineWidth});
    context.strokeRect(at.x(state.pin.x + 0.5) - side / 2, at.y(state.pin.y + 0.5) - side / 2, side, side);
  }
}
