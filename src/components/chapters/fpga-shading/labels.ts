import {html} from "htl";
import {build} from "../../../lib/chapters/fpga-shading/build.js";
import {listing} from "../../../lib/chapters/fpga-shading/compiler/listing.js";
import {trace} from "../../../lib/chapters/fpga-shading/simulator/trace.js";
import {figure, panel, row} from "../../kit/figure.js";
import {pipelineView} from "./pipeline.js";

const SOURCE = `surface doubling() {
  float x = u;
  while (x < 1)
    x += x;
  Ci = x - 1;
}`;

export function labelsFigure(): HTMLElement {
  const caption = html`<span>Eight points in one region. <span class="shape">Point 0</span> has just been through the
    loop's body, and its label now names a stage behind it. It can get there only by going all the way round. Play on,
    and later points that need fewer turns will overtake it.</span>`;
  return figure({id: "labels", caption, height: 480}, () => {
    const built = build(SOURCE, {grid: [4, 2], split: false});
    const run = trace(built);
    const turnsBack = run.frames.findIndex(({labels, points}) =>
      labels.some((l, i) => l >= 0 && l < i && points[i] === 0),
    );
    const code = (text: string, label: string) =>
      panel(
        label,
        html`<pre class="assembly" tabindex="0" role="group" aria-label="${label} of the loop">${text}</pre>`,
      );
    return [row(code(SOURCE, "Source"), code(listing(built.assembly), "Assembly")), pipelineView(run, turnsBack + 1)];
  });
}
