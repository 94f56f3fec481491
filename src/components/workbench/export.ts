import {topLevel} from "../../lib/base/grey-map.js";
import {toneOfLevels} from "../../lib/base/tone.js";
import {encodeNpy} from "../../lib/output/npy.js";
import {resolveColor} from "../kit/colors.js";
import {saveFile} from "../kit/download.js";
import {length, significant} from "../kit/format.js";
import {rangeOf} from "./error-map.js";
import type {Scene, State} from "./store.js";
import {titlesOf} from "./viewer.js";

/** The height of the caption under a saved view, in CSS pixels. */
const CAPTION = 24;

/** All that says which pixels these are. */
function factsOf({place: {choice}, only}: Scene): string[] {
  const {cell, layer, pixel, mirror, magnify = 1, invert, column, row} = choice;
  const facts = [
    cell,
    layer,
    length(pixel).replaceAll(",", ""),
    mirror && `mirrored in ${mirror}`,
    magnify !== 1 && `magnified ${magnify}x`,
    invert && "inverted",
    `stamp ${column}, ${row}`,
    only !== undefined && `primitive ${only} alone`,
  ];
  return facts.filter((fact) => typeof fact === "string");
}

function fileName(scene: Scene): string {
  const stem = scene.place.layout.name.replace(/(\.\w+)?(\.gz)?$/, "");
  return [stem, ...factsOf(scene), scene.method.setup.method].join("-").replace(/[^\p{L}\p{N}.-]+/gu, "_");
}

/** The method's picture of the stamp, as `micropixel render` writes it. */
export function saveStamp({scene}: State): void {
  if (!scene) return;
  const {map} = scene.method;
  const Levels = map.levels && (toneOfLevels(map.levels).bits > 8 ? Uint16Array : Uint8Array);
  const values = Levels ? new Levels(map.values.map((value) => Math.round(value * topLevel(map)))) : map.values;
  saveFile(`${fileName(scene)}.npy`, new Blob([encodeNpy({...map, values})]));
}

/** The panes as they are, at the screen's density, over a line that says what they show. */
export async function saveView(state: State, viewer: HTMLElement): Promise<void> {
  const {scene, mode, swipe, range} = state;
  if (!scene) return;
  const panes = [...viewer.querySelectorAll("canvas")].filter((canvas) => canvas.clientWidth > 0);
  const gap = Math.round(2 * devicePixelRatio);
  const width = panes.reduce((sum, pane) => sum + pane.width + gap, -gap);
  const {height} = panes[0];
  const image = new OffscreenCanvas(width, height + Math.round(CAPTION * devicePixelRatio));
  const context = image.getContext("2d");
  if (!context) return;
  context.fillStyle = resolveColor("var(--wash)");
  context.fillRect(0, 0, image.width, image.height);
  for (const [i, pane] of panes.entries()) context.drawImage(pane, i * (panes[0].width + gap), 0);
  context.fillStyle = "#888";
  if (mode === "swipe") context.fillRect(swipe * width - gap / 2, 0, gap, height);
  const scale =
    mode === "error" && scene.errors
      ? [`teal −${significant(rangeOf(scene, range))} to yellow +${significant(rangeOf(scene, range))}`]
      : [];
  const caption = [
    titlesOf(state).join(" | "),
    ...scale,
    scene.place.layout.name,
    ...factsOf({...scene, only: undefined}),
  ];
  const font = `${12 * devicePixelRatio}px ${getComputedStyle(viewer).fontFamily}`;
  Object.assign(context, {font, fillStyle: resolveColor("var(--ink)"), textBaseline: "middle"});
  context.fillText(caption.join("  ·  "), 4 * gap, (height + image.height) / 2, width - 8 * gap);
  saveFile(`${fileName(scene)}.png`, await image.convertToBlob({type: "image/png"}));
}
