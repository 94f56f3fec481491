// Where to look when the stamp changes.

import type {Point} from "../../lib/geometry/mask-place.js";
import {holds, toGrid, toLayout} from "../../lib/geometry/mask-place.js";
import type {Spot} from "../../lib/workbench/view.js";
import type {LayerChoice} from "../kit/layout.js";
import {type Camera, confine} from "../kit/stamp-view.js";
import type {Place} from "./store.js";

type Aim = Pick<Spot, "camera">;

/** What makes a window of pixels: a choice without its stamp. */
export function layerKey({cell, layer, pixel, invert = false, mirror, magnify = 1}: LayerChoice): string {
  return JSON.stringify([cell, layer, pixel, invert, mirror, magnify]);
}

/** The middle of the view, in µm of the layout. */
export function middleOf({choice, grid}: Place, {camera}: Aim): Point {
  return toLayout(choice, grid, camera ?? {x: grid.width / 2, y: grid.height / 2});
}

/** The camera for a new stamp, if the previous view implies where to look in it. */
export function carriedCamera(from: Place | undefined, to: Place, {camera}: Aim): Aim | undefined {
  if (from?.layout !== to.layout || from.choice.cell !== to.choice.cell) return undefined;
  if (!camera) return {camera};
  if (layerKey(from.choice) === layerKey(to.choice)) return {camera: holds(to.grid, camera) ? camera : undefined};
  const point = toGrid(to.choice, to.grid, middleOf(from, {camera}));
  const [before, after] = [from, to].map(({choice}) => choice.pixel / (choice.magnify ?? 1));
  return point && {camera: {...point, scale: (camera.scale * after) / before}};
}

/** The same view, counted from another stamp of the same layer. */
export function cameraIn(from: Place, to: Place, camera: Camera): Camera | undefined {
  if (from.layout !== to.layout || layerKey(from.choice) !== layerKey(to.choice)) return undefined;
  return {...camera, x: camera.x + from.grid.left - to.grid.left, y: camera.y + from.grid.bottom - to.grid.bottom};
}

/** Keeps the view on the layer and the pin on its stamp, whatever a link says. */
export function fitSpot({camera, pin, ...rest}: Partial<Spot>, {grid, window}: Place): Partial<Spot> {
  return {...rest, camera: camera && confine(camera, grid, window), pin: pin && holds(grid, pin) ? pin : undefined};
}
