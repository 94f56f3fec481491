import {html} from "htl";
import type {Trace} from "../../../lib/chapters/fpga-shading/simulator/trace.js";
import {button, controls, slider} from "../../kit/controls.js";
import {count} from "../../kit/format.js";
import {legend} from "../../kit/legend.js";

/** Milliseconds a beat, when it plays. */
const PACE = 180;

/** Every stage as a cell, with the label of the point that is there. `followed` is the number of a point to follow. */
export function pipelineView({regions, stages, frames}: Trace, start: number, followed = 0): HTMLElement {
  const cells = regions.flatMap((notes, region) =>
    notes.map(({starts, waits, does}, stage) => {
      const point = html`<span></span>`;
      const isBrief = notes[stage + 1]?.starts;
      const element = html`<div class="stage${waits ? " in-fifo" : ""}${starts ? " starts" : ""}${isBrief ? " brief" : ""}"
        data-starts=${starts} title="Stage ${stage}: ${does}"><small>${stage}</small>${point}</div>`;
      return {region, stage, does, point, element};
    }),
  );
  const rings = regions.map((notes, region) => {
    const isNamed = notes.filter(({starts}) => starts).length >= 3;
    const own = cells.filter((cell) => cell.region === region).map(({element}) => element);
    return html`<div class="ring${isNamed ? " named" : ""}" role="img" aria-label="Region ${region + 1}, of ${own.length} stages">${own}</div>`;
  });
  const story = html`<div class="panel-note ring-story"></div>`;
  const beat = slider({label: "Beat", min: 0, max: frames.length - 1, step: 1, value: start, format: count}, show);

  function show(): void {
    const {labels, points} = frames[beat.value];
    let where = "is not in these stages.";
    for (const [i, {region, stage, does, point}] of cells.entries()) {
      const [label, isFollowed] = [labels[i], labels[i] >= 0 && points[i] === followed];
      point.textContent = label < 0 ? "" : String(label);
      point.className = label < 0 ? "" : `point${label === stage ? " worked-on" : ""}${isFollowed ? " followed" : ""}`;
      if (!isFollowed) continue;
      const place = `stage ${stage}${regions.length > 1 ? ` of region ${region + 1}` : ""}`;
      where = label === stage ? `is at ${place}: ${does}.` : `passes ${place} untouched, on its way to stage ${label}.`;
    }
    story.replaceChildren(html`<span class="shape">Point ${followed}</span>`, ` ${where}`);
  }

  let timer: ReturnType<typeof setInterval> | undefined;
  const play = button("Play", () => (timer === undefined ? begin() : pause()));
  function begin(): void {
    play.textContent = "Pause";
    timer = setInterval(() => {
      if (!play.isConnected) pause();
      beat.value = (beat.value + 1) % frames.length;
      show();
    }, PACE);
  }
  function pause(): void {
    play.textContent = "Play";
    clearInterval(timer);
    timer = undefined;
  }
  show();
  const key = (kind: string, text: string) => html`<span class="key"><span class="point ${kind}"></span>${text}</span>`;
  const keys = legend(
    key("worked-on", "label equals stage: worked on"),
    key("", "other label: passing through"),
    ...(cells.length < stages ? [html`<span>The first ${cells.length} of ${count(stages)} stages</span>`] : []),
  );
  return html`<div class="pipeline">${rings}${story}${controls(play, beat, keys)}</div>`;
}
