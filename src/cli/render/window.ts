// The default window holds the layer as it is written, which a stage may have made larger than it was drawn.
import type {Source} from "../../lib/geometry/source.js";
import {gridAround} from "../../lib/layout/window.js";
import type {Engine} from "../../lib/raster/engine/engine.js";
import {largestShift} from "../../lib/raster/stages/distortion.js";
import {factsOf, type Job} from "../../node/render/job.js";
import {wasBegunOver} from "../../node/render/job-state.js";
import {warn} from "../input.js";
import {passJobs} from "./stages.js";

/** `job` lies over the layer's bounds. */
export function withRoomForStages(job: Job, {bounds: [x0, y0, x1, y1]}: Source, engine: Engine): Job {
  const {bias = 0, distortion = {}} = job.stages;
  // In reversed tone the shapes are the openings, and a negative bias widens those.
  const reach = (Math.max(0, job.source.invert ? -bias : bias) + largestShift(distortion)) * job.grid.pixel;
  if (reach === 0) return job;
  const grid = gridAround([x0 - reach, y0 - reach, x1 + reach, y1 + reach], job.grid.pixel);
  if (grid.width === job.grid.width && grid.height === job.grid.height) return job;
  const begun = passJobs(job, engine).find((pass) => wasBegunOver(pass.path, factsOf(pass).window));
  if (!begun) return {...job, grid};
  warn(
    `${begun.path} was begun over the layer's bounds, and keeps that window. Edges that move beyond it are cut off.`,
  );
  return job;
}
