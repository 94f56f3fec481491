// What the chapter's figures share.
import {html} from "htl";
import {configurationOf, NODE_COUNTS} from "../../../lib/chapters/pixel-machine/configurations.js";
import {FEWEST_NODES} from "../../../lib/chapters/pixel-machine/live.js";
import {DELIVERIES, type Delivery, PAGED_SCENES, type SceneName} from "../../../lib/chapters/pixel-machine/scenes.js";
import type {Tile} from "../../../lib/chapters/pixel-machine/torus.js";
import {SERIES} from "../../kit/colors.js";
import {button, type Control, type Listener, type Readout, radios, readout} from "../../kit/controls.js";
import {significant} from "../../kit/format.js";
import type {Job, Progress} from "../../kit/notice.js";
import {line, plane} from "../../kit/plane.js";
import {connect} from "../../kit/worker.js";
import type {tasks} from "./machine-worker.js";

export const simulator = connect<typeof tasks>(import.meta.resolve("./machine-worker.js"));

export const PARTITION_COLOR = {interleaved: SERIES[1], windows: SERIES[2]};

export function duration(seconds: number): string {
  if (seconds >= 1) return `${significant(seconds)} s`;
  return seconds >= 1e-3 ? `${significant(seconds * 1e3)} ms` : `${significant(seconds * 1e6)} µs`;
}

export const times = (ratio: number): string => `${significant(ratio)}×`;

export function nodeChoice(value: number, onInput: Listener<number>): Control<number> {
  return radios({label: "Nodes", values: NODE_COUNTS, value}, onInput);
}

/** It is in sight only while the chosen scene has pages. */
export function deliveryChoice(scene: Control<SceneName>, onInput: () => void): Control<Delivery> {
  const choice = radios({label: "Pages", values: DELIVERIES}, onInput);
  const follow = (): void => {
    choice.hidden = !PAGED_SCENES.includes(scene.value);
  };
  scene.addEventListener("input", follow);
  follow();
  return choice;
}

export const speedUpReadout = (name: string): Readout => readout(name, `Speed-up over ${FEWEST_NODES} nodes`, times);

/** Runs the simulator and shows its answer. Until then `results` are dimmed, and they stay so if it is cancelled. */
export async function simulate<Answer>(
  status: Progress,
  results: readonly Element[],
  work: (job: Job) => Promise<Answer>,
  show: (answer: Answer) => void,
): Promise<void> {
  for (const result of results) result.classList.add("outdated");
  const answer = await status.run("Simulating", (job) => {
    status.offer(button("Run again", () => simulate(status, results, work, show)));
    return work(job);
  });
  if (answer === undefined) return;
  show(answer);
  for (const result of results) result.classList.remove("outdated");
}

const OPAQUE = 0xff000000;

export interface Screen extends HTMLElement {
  /** Top row first. */
  showPixels(pixels: Uint32Array): void;
  /** Each node's pixels at the node's place in the array, or `merged` of the way from there to their own places. */
  showTiles(tiles: readonly Tile[], merged?: number): void;
}

/** A square frame, whose side every array of nodes divides. */
export function screen(side: number, label: string): Screen {
  const canvas = html<HTMLCanvasElement>`<canvas width=${side} height=${side}></canvas>`;
  const view = plane({box: [0, 0, side, side], label, canvas});
  view.classList.add("machine-screen");
  function showPixels(pixels: Uint32Array): void {
    const bytes = new Uint8ClampedArray(pixels.map((color) => color | OPAQUE).buffer);
    canvas.getContext("2d")?.putImageData(new ImageData(bytes, side), 0, 0);
    view.draw();
  }
  function showTiles(tiles: readonly Tile[], merged = 0): void {
    const [m, n] = configurationOf(tiles.length).physical;
    const image = new Uint32Array(side * side);
    const moved = (places: readonly number[], tile: number): number[] =>
      places.map((place, i) => Math.round((tile * places.length + i) * (1 - merged) + place * merged));
    for (const [k, {x, y, pixels}] of tiles.entries()) {
      const columns = moved(x, k % m);
      for (const [j, row] of moved(y, Math.floor(k / m)).entries()) {
        for (let i = 0; i < columns.length; i++) {
          // On their way, the tiles lie over one another, and black lets the others show.
          image[(side - 1 - row) * side + columns[i]] ||= pixels[j * columns.length + i];
        }
      }
    }
    showPixels(image);
    const border = {stroke: "#888", "stroke-opacity": Math.max(0, 1 - 4 * merged)};
    view.draw(
      Array.from({length: m - 1}, (_, p) => line(((p + 1) * side) / m, 0, ((p + 1) * side) / m, side, border)),
      Array.from({length: n - 1}, (_, q) => line(0, ((q + 1) * side) / n, side, ((q + 1) * side) / n, border)),
    );
  }
  return Object.assign(view, {showPixels, showTiles});
}
