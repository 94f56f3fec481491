import {html} from "htl";
import {DEFAULTS} from "../../../lib/chapters/fpga-shading/assembler/circuit.js";
import {formatName, parseFormat} from "../../../lib/chapters/fpga-shading/assembler/format.js";
import {SOURCE_BYTES, sourceText} from "../../../lib/chapters/fpga-shading/language/tokens.js";
import {SHADER_NAMES, SHADERS, type ShaderName} from "../../../lib/chapters/fpga-shading/shaders.js";
import {severity} from "../../kit/colors.js";
import {button, controls, readout, select} from "../../kit/controls.js";
import {saveFile} from "../../kit/download.js";
import {fileButton, onDrop} from "../../kit/drop.js";
import {figure, panel} from "../../kit/figure.js";
import {count, significant} from "../../kit/format.js";
import {notice, progress} from "../../kit/notice.js";
import {connect} from "../../kit/worker.js";
import {pipelineView} from "./pipeline.js";
import {sourceBox} from "./source-box.js";
import type {tasks} from "./worker.js";

const FORMATS = ["8.4", "8.6", "8.8", "8.12", "8.16", "8.24", formatName(DEFAULTS.format), "16.16"];
/** Milliseconds after the last key. */
const PAUSE = 400;

export function editorFigure(): HTMLElement {
  const caption = html`<span>Edit the shader, or choose another. It is compiled to a circuit, and the picture is what a
    simulation of that circuit gives. Below it, each cell is a stage of the circuit, and each pill a point of the
    surface, whose <span class="sample">label</span> is the stage that it needs next. They are spaced out so that you
    can follow them. The length changes from shader to shader. The rate does not, until there is a loop, as in
    <i>marble</i>. The error is against a plain interpreter, where white is 64 levels.</span>`;
  return figure({id: "editor", caption, wide: true, height: 760}, () => {
    const worker = connect<typeof tasks>(import.meta.resolve("./worker.js"));
    const drafts: Record<ShaderName, string> = {...SHADERS};
    const choice = select<ShaderName>({label: "Shader", values: SHADER_NAMES, value: "plastic"}, (name) =>
      open(drafts[name]),
    );
    const format = select(
      {label: "Integer and fraction bits", values: FORMATS, value: formatName(DEFAULTS.format)},
      run,
    );
    let typing: ReturnType<typeof setTimeout>;
    const source = sourceBox("Shader source", () => {
      drafts[choice.value] = source.value;
      clearTimeout(typing);
      typing = setTimeout(run, PAUSE);
      outdated(true);
      status.setAttribute("aria-busy", "true");
    });
    const assembly = html`<pre class="assembly" tabindex="0" role="group" aria-label="Assembly"></pre>`;
    const canvas = html<HTMLCanvasElement>`<canvas role="img" aria-label="The shaded scene"></canvas>`;
    const numbers = {
      stages: readout("stages", "Stages", count),
      latency: readout("latency", "Latency", (cycles) => `${count(cycles)} cycles`),
      rate: readout("rate", "Simulated rate at 33 MHz", (rate) => `${significant(rate / 1e6)} million points/s`),
      maxError: readout("error", "Largest error", (error) => significant(error, 2)),
    };
    const [work, remark, pipeline] = [progress(), html`<div></div>`, html`<div></div>`];
    const status = html`<div class="shader-status">${work}${remark}</div>`;
    let latest: ReturnType<typeof tasks.shade>;
    const download = button("Download Verilog", () => saveFile(`${latest.report.name}.v`, new Blob([latest.verilog])));

    function outdated(is: boolean): void {
      download.disabled = is;
      canvas.classList.toggle("outdated", is);
    }
    async function run(): Promise<void> {
      clearTimeout(typing);
      status.removeAttribute("aria-busy");
      outdated(true);
      source.mark();
      remark.replaceChildren();
      const input = {source: source.value, format: parseFormat(format.value)};
      const result = await work.run("Compiling and simulating", (job) => worker.call("shade", input, job));
      if (!result) {
        source.mark(Number(/^Line (\d+)/.exec(work.textContent ?? "")?.[1]));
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
      numbers.maxError.set(report.maxError, severity(report.maxError));
      if (warning) remark.replaceChildren(notice(warning, "warning"));
      const laps = report.latency / report.cycles;
      pipeline.replaceChildren(pipelineView(trace, Math.min(trace.frames.length - 1, Math.round(0.8 * laps) + 2)));
      outdated(source.value !== input.source);
    }
    function open(text: string): void {
      source.value = drafts[choice.value] = text;
      run();
    }
    const openFile = async ([file]: File[]) =>
      open(sourceText(new Uint8Array(await file.slice(0, SOURCE_BYTES).arrayBuffer())));
    onDrop(source, openFile);
    open(SHADERS[choice.value]);
    return [
      controls(choice, format, fileButton("Open a file", openFile), download),
      html`<div class="shader-panels">
        ${panel("Source", source)}${panel("Picture", canvas)}${panel("Assembly", assembly)}
      </div>`,
      html`<div class="shader-numbers">${controls(...Object.values(numbers))}${status}</div>`,
      pipeline,
    ];
  });
}
