// The worst places as a KLayout report database (.lyrdb), which its Marker Browser lays over the layout.
import type {Spot} from "../base/spots.js";
import type {Row} from "../fidelity/study/results.js";
import {tidy} from "../layout/window.js";
import {escapeHtml} from "./table.js";

export interface MarkerSet {
  /** What was measured, such as a configuration on a source. */
  readonly title: string;
  readonly cell: string;
  /** The side of a marker, which is a pixel's, in µm of the layout. */
  readonly side: number;
  readonly unit: "grey levels" | "nm";
  /** In µm of the layout as it was drawn. */
  readonly spots: readonly Spot[];
}

/** A set for each unit that a row has places in. */
export function markerSets({label, source, hotSpots}: Row, cell: string, side: number): MarkerSet[] {
  const units = [
    ["grey levels", hotSpots?.grey],
    ["nm", hotSpots?.print],
  ] as const;
  return units.flatMap(([unit, spots]) => (spots ? {title: `${label} on ${source}`, cell, side, unit, spots} : []));
}

/** XML 1.0 has no way to write most control characters. */
const tag = (name: string, text: string): string =>
  `<${name}>${escapeHtml(text.replace(/[\p{Cc}\ufffe\uffff]/gu, " "))}</${name}>`;

export function markerFile(sets: readonly MarkerSet[]): string {
  // Items refer to a category by a name in KLayout's own quoting, so that is kept plain, and the title describes it.
  const nameOf = ({unit}: MarkerSet, i: number): string => `${unit === "nm" ? "edge" : "grey"}_error_${i + 1}`;
  const categories = sets.map(
    (set, i) =>
      `<category>${tag("name", nameOf(set, i))}${tag("description", `${set.title}, in ${set.unit}`)}</category>`,
  );
  const cells = [...new Set(sets.map(({cell}) => cell))].map((cell) => `<cell>${tag("name", cell)}</cell>`);
  const items = sets.flatMap((set, i) =>
    set.spots.map(({x, y, error}, rank) => {
      const corner = (way: number): string =>
        [x, y].map((at) => tidy(Number((at + (way * set.side) / 2).toFixed(9)))).join(",");
      const values = [
        `box: (${corner(-1)};${corner(1)})`,
        `text: '#${rank + 1}: ${Number(error.toPrecision(4))} ${set.unit}'`,
      ];
      const head = tag("category", nameOf(set, i)) + tag("cell", set.cell) + tag("multiplicity", "1");
      return `<item>${head}<values>${values.map((value) => tag("value", value)).join("")}</values></item>`;
    }),
  );
  return [
    '<?xml version="1.0" encoding="utf-8"?>',
    "<report-database>",
    tag("description", "The worst places of a rasterization") +
      tag("generator", "Micropixel") +
      tag("top-cell", sets[0]?.cell ?? ""),
    ...[
      "<categories>",
      ...categories,
      "</categories>",
      "<cells>",
      ...cells,
      "</cells>",
      "<items>",
      ...items,
      "</items>",
    ],
    "</report-database>\n",
  ].join("\n");
}
