import {html} from "htl";
import {aliasedVectors} from "../../../lib/chapters/pixel-machine/algorithms/vectors.js";
import {send} from "../../../lib/chapters/pixel-machine/host.js";
import {createMachine} from "../../../lib/chapters/pixel-machine/machine.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {count, percent} from "../../kit/format.js";
import {dot} from "../../kit/marks.js";
import {gridLines} from "../../kit/pixels.js";
import {plane, rectangle} from "../../kit/plane.js";

const [WIDTH, HEIGHT] = [40, 24];
const START = [2, 9] as const;
const BOX = [-0.5, -0.5, WIDTH - 0.5, HEIGHT - 0.5] as const;

const cell = (x: number, y: number, look: object): SVGElement => rectangle([x - 0.5, y - 0.5, x + 0.5, y + 0.5], look);

export function vectorFigure(): HTMLElement {
  const caption = html`<span>Drag the end of the <span class="shape">vector</span>, or pick another of the 64 nodes. The
    <span class="sample">node</span> works out where the vector is in each of its columns (framed), and can write only
    where that is one of its own pixels (dots).</span>`;
  return figure({id: "one-vector", caption, height: 480}, () => {
    const view = plane({box: BOX, label: "A vector over the pixels of one node"});
    const own = readout("own", "This node writes");
    const tries = readout("tries", "Steps of all nodes", count);
    const hits = readout("hits", "Pixels written", count);
    const merit = readout("merit", "Useful steps", percent);
    const grid = {step: 1, onMove: update};
    const end = view.handle({...grid, name: "end", label: "End", x: 37, y: 21, within: [0, 0, WIDTH - 1, HEIGHT - 1]});
    const place = view.handle({
      ...grid,
      name: "node",
      label: "Node",
      x: 3,
      y: 4,
      within: [0, 0, 7, 7],
      color: COLOR.sample,
    });
    function update(): void {
      const machine = createMachine({nodes: 64, width: WIDTH, height: HEIGHT});
      send(machine, aliasedVectors, [...START, 1, end.x, end.y, 1, 1]);
      const all = machine.nodes.map(({virtual}) => virtual[0]);
      const node = all[place.y * machine.m + place.x];
      const pixelsOf = ({x, y}: typeof node) => y.places.flatMap((row) => x.places.map((column) => [column, row]));
      const written = all.flatMap((owner) => pixelsOf(owner).filter((_, k) => owner.frame[k] !== 0));
      const steep = Math.abs(end.y - START[1]) > Math.abs(end.x - START[0]);
      const tried = written.filter(([x, y]) => (steep ? node.y.owns(y) : node.x.owns(x)));
      view.draw(
        written.map(([x, y]) => cell(x, y, {fill: COLOR.shape, "fill-opacity": 0.45})),
        gridLines(BOX, 1, {"stroke-opacity": 0.2}),
        gridLines(BOX, machine.m, {"stroke-opacity": 0.7}),
        tried.map(([x, y]) => cell(x, y, {fill: "none", stroke: COLOR.sample, "stroke-width": 2})),
        pixelsOf(node).map(([x, y]) => dot(x, y, COLOR.sample, 3)),
      );
      const [steps, pixels] = (["tries", "hits"] as const).map((key) => all.reduce((sum, each) => sum + each[key], 0));
      own.set(`${node.hits} of ${node.tries}`, "sample");
      tries.set(steps);
      hits.set(pixels, "shape");
      merit.set(pixels / steps);
    }
    update();
    return [view, controls(own, tries, hits, merit)];
  });
}
