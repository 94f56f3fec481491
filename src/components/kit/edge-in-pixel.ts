import type {Box} from "../../lib/layout/grid.js";
import {COLOR} from "./colors.js";
import {dot, type Point, rightOf} from "./marks.js";
import {type Drawing, line, rectangle} from "./plane.js";

const PIXEL: Box = [-0.5, -0.5, 0.5, 0.5];

/** The pixel around the origin, whose centre lies `distance` inside an edge that leans by `angle` from the vertical. */
export function edgeInPixel(angle: number, distance: number): Drawing {
  const [nx, ny] = [Math.cos(angle), Math.sin(angle)];
  const foot: Point = [distance * nx, distance * ny];
  const along: Point = [foot[0] + ny, foot[1] - nx];
  return [
    rectangle(PIXEL, {fill: COLOR.exact, "fill-opacity": 0.4}),
    rightOf(along, foot, {fill: COLOR.paper}),
    rightOf(foot, along, {class: "geometry", style: "fill-opacity: 0.08"}),
    rectangle(PIXEL, {fill: "none", stroke: COLOR.ink, "stroke-width": 1.5}),
    line(0, 0, ...foot, {stroke: COLOR.sample, "stroke-width": 2}),
    dot(0, 0, COLOR.sample),
  ];
}
