import {shellPath, shellWord} from "../../../lib/base/shell.js";
import type {Box} from "../../../lib/layout/grid.js";
import {tidy} from "../../../lib/layout/window.js";
import type {RenderOptions} from "../../../lib/raster/engine/pixel-source.js";
import type {Choice, OpenLayout} from "../../kit/layout.js";

/** The command that writes a stamp as the page shows it. */
export function renderCommand(layout: OpenLayout, choice: Choice, window: Box, options: RenderOptions): string {
  const {
    name,
    summary,
    choices: {allowMissingCells, member, unit},
  } = layout;
  const flags = {
    member,
    unit,
    cell: choice.cell === summary.cell?.name ? undefined : choice.cell,
    layer: choice.layer,
    pixel: `${tidy(choice.pixel * 1000)}nm`,
    window: window.map((edge) => Number(edge.toFixed(9))).join(),
    ...options,
    out: "stamp.npy",
  };
  const words = Object.entries(flags).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, `${value}`],
  );
  if (allowMissingCells) words.push("--allow-missing-cells");
  return ["npx micropixel render", shellPath(name), ...words.map(shellWord)].join(" ");
}
