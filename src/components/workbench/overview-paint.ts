import {MINOR_ERROR} from "../../lib/fidelity/compare.js";
import {type Grid, stampAt} from "../../lib/layout/grid.js";
import {severity} from "../kit/colors.js";
import {fixed} from "../kit/format.js";
import {PALETTE} from "../kit/palette.js";
import type {Placement} from "../kit/stamp-paint.js";
import type {Finding, Survey} from "./survey.js";

/** For a stamp with no error above half a level, and for one that cannot be measured. */
export const [WITHIN, UNMEASURED] = [PALETTE.exact, "#8d939e"];
/** CSS pixels: no stamp is drawn smaller, so that a bad one shows among thousands. */
const SMALLEST = 3;

/** A whole window, fitted into the middle of a canvas. */
export function fitWindow({clientWidth: width, clientHeight: height}: HTMLElement, window: Grid): Placement {
  const scale = Math.min((width - 4) / window.width, (height - 4) / window.height);
  const [left, bottom] = [(width - window.width * scale) / 2, (height + window.height * scale) / 2];
  return {width, height, scale, x: (x) => left + x * scale, y: (y) => bottom - y * scale};
}

/** A thumbnail of the layer. Each measured stamp is tinted by its worst error, and the one on show is framed. */
export function paintOverview(canvas: HTMLCanvasElement, survey: Survey | undefined, shown: Grid | undefined): void {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = canvas.getContext("2d");
  if (!context || !survey || !shown) return;
  const {picture, texel, place} = survey;
  const at = fitWindow(canvas, place.window);
  const boxOf = ({left, bottom, width, height}: Grid): [number, number, number, number] => {
    const [across, up] = [width, height].map((side) => Math.max(SMALLEST, side * at.scale));
    return [at.x(left + width / 2) - across / 2, at.y(bottom + height / 2) - up / 2, across, up];
  };
  context.scale(devicePixelRatio, devicePixelRatio);
  // What is not measured yet stays paler than what is empty.
  context.fillStyle = "#8884";
  context.fillRect(...boxOf(place.window));
  const [width, height] = [picture.width, picture.height].map((side) => side * texel * at.scale);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, at.x(0), at.y(0) - height, width, height);

  const size = ({errors}: Finding): number => errors?.maxError ?? 0;
  const findings = [...survey.findings.values()].sort((a, b) => size(a) - size(b));
  const largest = Math.max(MINOR_ERROR, ...findings.slice(-1).map(size));
  const font = `11px ${getComputedStyle(canvas).fontFamily}`;
  Object.assign(context, {font, textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3});
  for (const finding of findings) {
    const [x, y, across, up] = boxOf(stampAt(place.window, finding.column, finding.row));
    const kind = severity(size(finding));
    context.globalAlpha = kind === "major" ? 0.25 + (0.4 * size(finding)) / largest : kind ? 0.6 : 0.3;
    context.fillStyle = kind ? PALETTE[kind] : finding.errors ? WITHIN : UNMEASURED;
    context.fillRect(x, y, across, up);
    context.globalAlpha = 1;
    if (!finding.errors || across < 28 || up < 14) continue;
    context.fillStyle = "#fff";
    for (const write of ["strokeText", "fillText"] as const)
      context[write](fixed(size(finding)), x + across / 2, y + up / 2);
  }
  for (const [strokeStyle, lineWidth] of [["#000", 3.5] as const, ["#fff", 1.5] as const]) {
    Object.assign(context, {strokeStyle, lineWidth}).strokeRect(...boxOf(shown));
  }
}
