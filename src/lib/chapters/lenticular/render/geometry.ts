// The geometry engine, which the paper keeps outside its chip: it turns faces into triangles on the screen.
import {type DisparityMap, type RgbImage, type Size, type StereoPair, VIEW} from "../picture.js";
import {advance, dot, type Face, sceneAt, type Vector} from "./scene.js";
import type {Material} from "./textures.js";

export interface Shot extends Size {
  /** Of the cube, in degrees. */
  readonly turn: number;
  /** From the left camera to the right, in sides of the cube. */
  readonly baseline: number;
}

export const SHOT: Shot = {...VIEW, turn: 35, baseline: 0.2};

/** The whole scene lies between these distances, so nothing needs clipping in depth. */
export const NEAR = 2;
export const FAR = 10;
/** What is at this distance has no disparity, and seems to lie in the panel. */
export const FOCUS = 4.2;
const LIGHT: Vector = [-0.48, 0.64, -0.6];

/** x and y are in pixels from the upper left corner, and u and v in periods of the texture. */
export interface Vertex {
  readonly x: number;
  readonly y: number;
  readonly distance: number;
  readonly u: number;
  readonly v: number;
}

export interface Triangle {
  readonly vertices: readonly Vertex[];
  readonly material: Material;
  readonly light: number;
}

/** What one pass of the rendering engine leaves. `depth` runs from 0 at `FAR` to 255 at `NEAR`, evenly in 1/distance. */
export interface Rendering {
  readonly picture: RgbImage;
  readonly depth: Uint8Array;
}

/** Renders from a place between the left camera, 0, and the right one, 1. */
export type RenderingEngine = (shot: Shot, place: number) => Rendering;

/** In pixels. */
const focalLength = ({width}: Size): number => width;

/** To 1/16 pixel, which every GPU's rasterizer holds exactly. */
const snap = (pixels: number): number => Math.round(16 * pixels) / 16;

/** The cameras slide sideways and never turn, so a point keeps its row in every view. */
export function project(shot: Shot, place: number): Triangle[] {
  const camera = (place - 0.5) * shot.baseline;
  const vertex = ({centre, across, along, period}: Face, s: number, t: number): Vertex => {
    const [x, y, distance] = advance(advance(centre, across, s - 0.5), along, t - 0.5);
    return {
      x: snap(shot.width / 2 + focalLength(shot) * ((x - camera) / distance + camera / FOCUS)),
      y: snap(shot.height / 2 - (focalLength(shot) * y) / distance),
      distance,
      u: (s * Math.hypot(...across)) / period,
      v: (t * Math.hypot(...along)) / period,
    };
  };
  return sceneAt(shot.turn)
    .filter(({centre, normal}) => dot(normal, centre) < normal[0] * camera)
    .flatMap((face) => {
      const [a, b, c, d] = [vertex(face, 0, 0), vertex(face, 1, 0), vertex(face, 1, 1), vertex(face, 0, 1)];
      const look = {material: face.material, light: 0.55 + 0.45 * Math.max(0, dot(face.normal, LIGHT))};
      return [
        {...look, vertices: [a, b, c]},
        {...look, vertices: [a, c, d]},
      ];
    });
}

// #region disparity
export function depthToDisparity(shot: Shot, depth: Uint8Array): DisparityMap {
  const reach = focalLength(shot) * shot.baseline;
  const origin = reach * (1 / FAR - 1 / FOCUS);
  const step = (reach * (1 / NEAR - 1 / FAR)) / 255;
  return {width: shot.width, height: shot.height, codes: depth, origin, step};
}
// #endregion

/** The paper's two passes. */
export function renderPair(engine: RenderingEngine, shot: Shot): StereoPair {
  const {picture, depth} = engine(shot, 0);
  return {left: picture, right: engine(shot, 1).picture, disparity: depthToDisparity(shot, depth)};
}
