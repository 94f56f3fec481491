import {Command} from "commander";
import type {Box} from "../lib/layout/grid.js";
import {formatCount} from "../lib/layout/limits.js";
import {quote} from "../lib/layout/names.js";
import {type CellSummary, summarize} from "../lib/layout/summary.js";
import {tidy} from "../lib/layout/window.js";
import {columns} from "./columns.js";
import {addLayoutFlags, type LayoutFlags, SOURCE_HELP} from "./flags.js";
import {openLayout} from "./input.js";

/** A cell library can have thousands of top cells. Past this many, only their names are listed. */
const MOST_DESCRIBED = 20;

export function infoCommand(): Command {
  const command = new Command("info")
    .description("list a layout's top cells, layers, counts, bounds and units")
    .argument("<file>", SOURCE_HELP)
    .option("--json", "print JSON");
  return addLayoutFlags(command).action(async (file: string, flags: LayoutFlags & {json?: boolean}) => {
    const {layout} = await openLayout(file, flags);
    const {format, unit, cellCount, topCells, cell} = summarize(layout, flags.cell);
    const names = topCells.length <= MOST_DESCRIBED ? topCells : [];
    const cells = cell ? [cell] : names.map((name) => summarize(layout, name).cell as CellSummary);
    if (flags.json) {
      console.log(JSON.stringify({format, unit, cellCount, topCells, cells}, null, 2));
      return;
    }
    const facts = [
      ["Format", format],
      ["Unit", `${tidy(unit * 1000)} nm`],
      ["Cells", formatCount(cellCount)],
      ["Top cells", topCells.map(quote).join(", ")],
    ];
    console.log([columns(facts), ...cells.map(describe)].join("\n\n"));
    if (cellCount === 0) console.error("The layout is empty: it has no cells.");
    if (cells.length === 0 && topCells.length > 0) console.error("Choose a cell with --cell to see its layers.");
  });
}

function describe({name, shapes, bounds, layers}: CellSummary): string {
  const window = (box: Box): string => box.map((edge) => Number(edge.toFixed(6))).join(",");
  const named = layers.some((layer) => layer.name !== undefined);
  const rows = [
    ["Layer", "Shapes", "Bounds (µm)", named ? "Name" : ""],
    ...layers.map((layer) => [
      layer.key,
      formatCount(layer.shapes),
      window(layer.bounds),
      layer.name ? quote(layer.name) : "",
    ]),
  ];
  return `Cell ${quote(name)}: ${formatCount(shapes)} shapes when flat, within ${window(bounds)} µm\n${columns(rows, [1])}`;
}
