// The stamp's errors against the reference, and a walk through its worst pixels.
import {html} from "htl";
import type {RankedPixel} from "../../lib/fidelity/rank.js";
import {primitiveCount} from "../../lib/geometry/primitives.js";
import {severity} from "../kit/colors.js";
import {button, readout} from "../kit/controls.js";
import {count, fixed, percent} from "../kit/format.js";
import {nameOf, type Scene, type Store} from "./store.js";

/** CSS pixels in one of the stamp's: close enough to read its value. */
export const CLOSE_UP = 48;

export function errorsPanel(store: Store): HTMLElement & {step(by: number): Promise<void>} {
  const {state} = store;
  const against = html`<p data-readout="against"></p>`;
  const largest = readout("max-error", "Largest", (error) => fixed(error, 3));
  const mean = readout("mean-error", "Mean", (error) => fixed(error, 4));
  const minor = readout("minor-share", html`<span class="minor">Minor</span>`, percent);
  const major = readout("major-share", html`<span class="major">Major</span>`, percent);
  const rank = html`<span data-readout="rank" role="status"></span>`;
  const buttons = [button("Next worst pixel", () => step(1)), button("Back", () => step(-1))];
  buttons[0].title = "N";
  buttons[1].title = "Shift+N";
  /** The walk goes on for as long as the same two pictures are compared. */
  let walk: {content: unknown; key: string; pixels: Promise<RankedPixel[]>; at: number} | undefined;
  const keyOf = ({request}: Scene): string => JSON.stringify({...request, micropixels: undefined});

  async function step(by: number): Promise<void> {
    const {scene} = state;
    if (!scene?.errors?.worst) return;
    walk ??= {content: scene.content, key: keyOf(scene), pixels: scene.ask("worst", scene.request), at: -1};
    const mine = walk;
    rank.ariaBusy = "true";
    const pixels = await mine.pixels.catch(() => []);
    rank.ariaBusy = null;
    if (walk !== mine || pixels.length === 0) return;
    mine.at = Math.max(0, Math.min(pixels.length - 1, mine.at + by));
    const {x, y} = pixels[mine.at];
    rank.textContent = `${count(mine.at + 1)} of ${count(pixels.length)}`;
    const camera = {x: x + 0.5, y: y + 0.5, scale: Math.max(CLOSE_UP, state.camera?.scale ?? 0)};
    // The swipe's divider would run through the pixel.
    const swipe = Math.abs(state.swipe - 0.5) < 0.1 && state.mode === "swipe" ? 0.65 : state.swipe;
    store.set({camera, pin: {x, y}, hover: undefined, swipe});
  }

  store.watch(["scene"], ({scene}) => {
    if (!scene || walk?.content !== scene.content || walk.key !== keyOf(scene)) {
      walk = undefined;
      rank.textContent = "";
    }
    const errors = scene?.errors;
    const primitives = scene && primitiveCount(scene.method.located.primitives);
    against.textContent = scene
      ? `${count(primitives ?? 0)} primitive${primitives === 1 ? "" : "s"}, against ${nameOf(scene.reference.setup)}`
      : "";
    largest.set(errors?.maxError ?? "–", errors && severity(errors.maxError));
    mean.set(errors?.meanError ?? "–");
    minor.set(errors?.minorShare ?? "–");
    major.set(errors?.majorShare ?? "–");
    for (const part of buttons) part.disabled = !errors?.worst;
  });
  const element = html`<div class="bench-group">${against}<div class="bench-measures">${largest}${mean}${minor}${major}</div>
    <div class="controls">${buttons}${rank}</div></div>`;
  return Object.assign(element, {step});
}
