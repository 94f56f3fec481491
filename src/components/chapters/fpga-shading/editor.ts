import {html} from "htl";
import {DEFAULTS} from "../../../lib/chapters/fpga-shading/assembler/circuit.js";
import {formatName, parseFormat} from "../../../lib/chapters/fpga-shading/assembler/format.js";
import {GRID} from "../../../lib/chapters/fpga-shading/scene/scene.js";
import {severity} from "../../kit/colors.js";
import {button, controls, readout, select} from "../../kit/controls.js";
import {saveFile} from "../../kit/download.js";
import {figure, panel} from "../../kit/figure.js";
import {count, significant} from "../../kit/format.js";
import {notice, progress} from "../../kit/notice.js";
import {connect} from "../../kit/worker.js";
import {pipelineView} from "./pipeline.js";
import {sourceEditor} from "./source-editor.js";
import type {tasks} from "./worker.js";

/** They include the most integer bits and the most fraction bits that there can be, since messages advise more of each. */
const FORMATS = [
  "6.26",
  "8.4",
  "8.6",
  "8.8",
  "8.12",
  "8.16",
  "8.24",
  formatName(DEFAULTS.format),
  "16.16",
  "20.12",
  "24.8",
  "28.4",
];
const GRIDS: (readonly [number, number])[] = [GRID, [46, 60], [23, 30], [8, 10], [2, 2]];
/** Milliseconds after the last key. */
const PAUSE = 400;

function isInSight(element: HTMLElement): boolean {
  const {top, bottom} = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

export function editorFigure(): HTMLElement {
  const caption = html`<span>Edit the shader, or choose another. It is compiled to a circuit, and the picture is what a
    simulation of that circuit gives. Below it, each cell is a stage of the circuit, and each pill a point of the
    surface, whose <span class="sample">label</span> is the stage that it needs next. They are spaced out so that you
    can follow them. The length changes from shader to shader. The rate does not, until there is a loop, as in
    <i>marble</i>. The error is against a plain interpreter, where white is 64 levels. Your edits are kept for as long as this
    tab is open.</span>`;
  return figure({id: "editor", caption, wide: true, height: 860}, (body) => {
    const worker = connect<typeof tasks>(import.meta.resolve("./worker.js"));
    const format = select(
      {label: "Integer and fraction bits", values: FORMATS, value: formatName(DEFAULTS.format)},
      run,
    );
    const grid = select({label: "Grid", values: GRIDS, format: (sides) => sides.join("×")}, run);
    let typing: ReturnType<typeof setTimeout>;
    const editor = sourceEditor(() => {
      clearTimeout(typing);
      typing = setTimeout(run, PAUSE);
      outdated(true);
      status.setAttribute("aria-busy", "true");
    }, run);
    const source = editor.box;
    const assembly = html`<pre class="assembly" tabindex="0" role="group" aria-label="Assembly"></pre>`;
    const canvas = html<HTMLCanvasElement>`<canvas role="img" aria-label="The shaded scene"></canvas>`;
    const numbers = {
      stages: readout("stages", "Stages", count),
      latency: readout("latency", "Latency", (cycles) => `${count(cycles)} cycles`),
      rate: readout("rate", "Simulated rate at 33 MHz", (rate) => `${significant(rate / 1e6)} million points/s`),
      maxError: readout("error", "Largest error", (error) => significant(error, 2)),
    };
    const parts = {
      multipliers: readout("multipliers", "Multipliers", count),
      dividers: readout("dividers", "Dividers", count),
      roots: readout("roots", "Roots", count),
      rams: readout("rams", "Block RAMs", count),
      fifoBits: readout("fifo-bits", "FIFO bits", count),
      writes: readout("writes", "Bus words in", count),
      reads: readout("reads", "Bus words out", count),
    };
    const readouts = html`<div class="shader-numbers">${[numbers, parts].map((group) => controls(...Object.values(group)))}</div>`;
    const [work, remark, pipeline] = [progress(), html`<div></div>`, html`<div></div>`];
    const status = html`<div class="shader-status">${work}${remark}</div>`;
    let latest: ReturnType<typeof tasks.shade>;
    const download = button("Download Verilog", () => saveFile(`${latest.report.name}.v`, new Blob([latest.verilog])));

    function outdated(is: boolean): void {
      download.disabled = is;
      for (const result of [canvas, assembly, readouts, pipeline]) result.classList.toggle("outdated", is);
    }
    async function run(): Promise<void> {
      clearTimeout(typing);
      status.removeAttribute("aria-busy");
      outdated(true);
      source.mark();
      remark.replaceChildren();
      const input = {source: source.value, format: parseFormat(format.value), grid: grid.value};
      const result = await work.run("Compiling and simulating", (job) => worker.call("shade", input, job));
      if (!result) {
        source.mark(Number(/^Line (\d+)/.exec(work.textContent ?? "")?.[1]));
        // A reader who has gone on to another part of the page is left there.
        if (work.querySelector("[role=alert]") && isInSight(body)) work.scrollIntoView({block: "nearest"});
        return;
      }
      latest = result;
      const {report, picture, trace, warning} = result;
      const {width, height, data} = picture;
      Object.assign(canvas, {width, height})
        .getContext("2d")
        ?.putImageData(new ImageData(data, width, height), 0, 0);
      canvas.dataset.scene = report.scene;
      assembly.textContent = result.assembly;
      for (const key of ["stages", "latency", "rate"] as const) numbers[key].set(report[key]);
      for (const key of Object.keys(parts) as (keyof typeof parts)[]) parts[key].set(report[key]);
      numbers.maxError.set(report.maxError, severity(report.maxError));
      if (warning) remark.replaceChildren(notice(warning, "warning"));
      const laps = report.latency / report.cycles;
      pipeline.replaceChildren(pipelineView(trace, Math.min(trace.frames.length - 1, Math.round(0.8 * laps) + 2)));
      outdated(source.value !== input.source);
    }
    run();
    return [
      controls(editor.choice, format, grid),
      controls(...editor.buttons, download),
      editor.status,
      html`<div class="shader-panels">
        ${panel("Source", source)}${status}${panel("Picture", canvas)}${panel("Assembly", assembly)}
      </div>`,
      readouts,
      pipeline,
    ];
  });
}
