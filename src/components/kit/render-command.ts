import {shellPath, shellWord} from "../../lib/base/shell.js";
import {type Configuration, flagsOf} from "../../lib/fidelity/configuration.js";
import {boxInLayout} from "../../lib/geometry/mask-place.js";
import type {Box} from "../../lib/layout/grid.js";
import {tidy} from "../../lib/layout/window.js";
import type {LayerChoice, OpenLayout} from "./layout.js";

/** The command that writes a window of the mask, in µm, as the page shows it. */
export function renderCommand(
  layout: OpenLayout,
  choice: LayerChoice,
  window: Box,
  configuration: Configuration,
): string {
  const {name, summary, choices} = layout;
  const flags = {
    member: choices.member,
    unit: choices.unit,
    cell: choice.cell === summary.cell?.name ? undefined : choice.cell,
    layer: choice.layer,
    pixel: `${tidy(choice.pixel * 1000)}nm`,
    mirror: choice.mirror,
    magnify: choice.magnify === 1 ? undefined : choice.magnify,
    window: boxInLayout(choice, window)
      .map((edge) => Number(edge.toFixed(9)))
      .join(),
  };
  const words = Object.entries(flags).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, shellWord(`${value}`)],
  );
  if (choice.invert) words.push("--invert");
  if (choices.allowMissingCells) words.push("--allow-missing-cells");
  return ["npx micropixel render", shellPath(name), ...words, flagsOf(configuration), "--out stamp.npy"].join(" ");
}
