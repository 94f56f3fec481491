import {html} from "htl";
import {CONFIGURATIONS, SCREEN_HEIGHT} from "../../../lib/chapters/pixel-machine/configurations.js";
import {createMachine} from "../../../lib/chapters/pixel-machine/machine.js";
import {BANK_PIXELS} from "../../../lib/chapters/pixel-machine/memory.js";
import {controls, field} from "../../kit/controls.js";
import {percent} from "../../kit/format.js";
import {errorNotice, notice} from "../../kit/notice.js";
import {table} from "../../kit/table.js";

/** Builds the machine that the reader describes, or says why there is none. */
function builder(): HTMLElement {
  const answer = html`<div data-answer></div>`;
  const fields = Object.entries({Nodes: 20, Width: 1280, Height: SCREEN_HEIGHT}).map(([label, value]) =>
    field({label, value: String(value), type: "number", size: 5}, build),
  );
  function build(): void {
    const [nodes, width, height] = fields.map(({value}) => Number(value));
    try {
      const [{virtual}] = createMachine({nodes, width, height}).nodes;
      const used = virtual.reduce((sum, {frame}) => sum + frame.length, 0) / BANK_PIXELS;
      answer.replaceChildren(
        notice(`This machine can be built. The frame takes ${percent(used)} of a node's z-buffer.`),
      );
    } catch (error) {
      answer.replaceChildren(errorNotice(error));
    }
  }
  build();
  return html`<div class="machine-builder">${controls(...fields)}${answer}</div>`;
}

export function configurationTable(): HTMLElement {
  const rows = CONFIGURATIONS.flatMap(({nodes, physical, virtual, screens}) =>
    screens.map((width) => {
      const screen = [width, SCREEN_HEIGHT];
      const share = (array: readonly number[]): string => screen.map((side, k) => side / array[k]).join(" × ");
      return {
        nodes,
        screen: screen.join(" × "),
        physical: physical.join(" × "),
        pixels: share(physical),
        virtual: virtual.join(" × "),
        virtualPixels: share(virtual),
        ratio: (virtual[0] * virtual[1]) / nodes,
      };
    }),
  );
  return table({
    id: "configurations",
    caption:
      "The five sizes of machine, as in the paper's Table 1. The largest drives either screen. Type any other above, to see if it can be built.",
    rows,
    controls: builder(),
    columns: [
      {key: "nodes", label: "Nodes"},
      {key: "screen", label: "Screen"},
      {key: "physical", label: "Array"},
      {key: "pixels", label: "Pixels a node"},
      {key: "virtual", label: "Virtual array"},
      {key: "virtualPixels", label: "Pixels a virtual node"},
      {key: "ratio", label: "Virtual per node"},
    ],
  });
}
