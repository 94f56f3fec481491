// Paints the layer around the stamp on show.
import {type Box, stampAt} from "../../lib/layout/grid.js";
import {type Tile, texelFor} from "../../lib/workbench/tiles.js";
import {type Painter, paintGrey, paintLevel} from "../kit/stamp-image.js";
import type {Placement} from "../kit/stamp-paint.js";
import type {Atlas} from "./atlas.js";
import {errorPainter, rangeOf} from "./error-map.js";
import type {Pane} from "./overlays/overlay.js";
import {paintStains, stainOpacity} from "./overlays/verify.js";
import {UNMEASURED} from "./overview-paint.js";
import type {Scene, State} from "./store.js";

/** What is in sight, in pixels of the whole window. It may reach past that. */
export function boxInSight({place: {grid}}: Scene, at: Placement): Box {
  const [x0, y1] = [grid.left - at.x(0) / at.scale, grid.bottom + at.y(0) / at.scale];
  return [x0, y1 - at.height / at.scale, x0 + at.width / at.scale, y1];
}

const pictures = new WeakMap<Tile, Map<string, OffscreenCanvas>>();

function pictureOf(tile: Tile, name: string, shades: Float32Array, painter: () => Painter): OffscreenCanvas {
  const made = pictures.get(tile) ?? new Map<string, OffscreenCanvas>();
  if (!made.has(name)) pictures.set(tile, made.set(name, paintLevel({...tile, shades}, painter())));
  return made.get(name) as OffscreenCanvas;
}

function layersOf(tile: Tile, {scene, side, showsErrors}: Pane, state: State): OffscreenCanvas[] {
  const range = rangeOf(scene, state.range);
  if (showsErrors && tile.errors)
    return [pictureOf(tile, `errors ${range}`, tile.reference, () => errorPainter(range))];
  if (side === scene.reference) return [pictureOf(tile, "reference", tile.reference, () => paintGrey)];
  const greys = pictureOf(tile, "method", tile.method, () => paintGrey);
  return tile.errors && state.overlays.includes("verify")
    ? [greys, pictureOf(tile, "stains", tile.method, () => paintStains)]
    : [greys];
}

/** Returns whether any other stamp is in sight. */
export function paintSurroundings(
  context: CanvasRenderingContext2D,
  at: Placement,
  pane: Pane,
  state: State,
  atlas: Atlas,
): boolean {
  const {grid, window} = pane.scene.place;
  /** On whole pixels of the screen, so that no seam shows between stamps. */
  function boxOf(left: number, bottom: number, width: number, height: number): [number, number, number, number] {
    const snap = (length: number): number => Math.round(length * devicePixelRatio) / devicePixelRatio;
    const [x, y] = [snap(at.x(left - grid.left)), snap(at.y(bottom + height - grid.bottom))];
    return [x, y, snap(at.x(left + width - grid.left)) - x, snap(at.y(bottom - grid.bottom)) - y];
  }
  context.save();
  context.beginPath();
  context.rect(...boxOf(0, 0, window.width, window.height));
  context.clip();
  // What is not drawn yet is paler than what is empty, and has the overview's picture where there is one.
  context.fillStyle = "#8884";
  context.fillRect(0, 0, at.width, at.height);
  const {picture, texel = 1} = state.thumbnail ?? {};
  if (picture && at.scale < 1) {
    context.globalAlpha = 0.6;
    context.drawImage(picture, ...boxOf(0, 0, picture.width * texel, picture.height * texel));
    context.globalAlpha = 1;
  }
  const stamps = atlas.look(boxInSight(pane.scene, at), texelFor(at.scale * devicePixelRatio));
  for (const {column, row, entry} of stamps) {
    const {left, bottom, width, height} = stampAt(window, column, row);
    if (typeof entry === "string") {
      context.fillStyle = entry === "empty" ? "#000" : UNMEASURED;
      context.fillRect(...boxOf(left, bottom, width, height));
    } else if (entry) {
      const box = boxOf(left, bottom, entry.width * entry.texel, entry.height * entry.texel);
      for (const [i, layer] of layersOf(entry, pane, state).entries()) {
        context.imageSmoothingEnabled = i === 0 && !pane.showsErrors && at.scale * entry.texel * devicePixelRatio < 2;
        context.globalAlpha = i === 0 ? 1 : stainOpacity(at);
        context.drawImage(layer, ...box);
        context.globalAlpha = 1;
      }
    }
  }
  context.restore();
  return stamps.length > 0;
}

/** A frame round the stamp that the panels and the overlays are about. */
export function paintStampFrame(context: CanvasRenderingContext2D, at: Placement, {place: {grid}}: Scene): void {
  for (const [strokeStyle, lineWidth] of [["#000", 3] as const, ["#5aa2ff", 1.5] as const]) {
    Object.assign(context, {strokeStyle, lineWidth});
    context.strokeRect(at.x(0) - 1.5, at.y(grid.height) - 1.5, grid.width * at.scale + 3, grid.height * at.scale + 3);
  }
}
