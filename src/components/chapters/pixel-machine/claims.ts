// What the paper says, beside what the simulator gives. Each verdict follows from the figures by the rule beside it.
import {html} from "htl";
import {configurationOf, NODE_COUNTS} from "../../../lib/chapters/pixel-machine/configurations.js";
import type {Results} from "../../../lib/chapters/pixel-machine/results.js";
import type {ScalingRow, Variant} from "../../../lib/chapters/pixel-machine/sweeps.js";
import {count, percent} from "../../kit/format.js";
import {table} from "../../kit/table.js";
import {CAPACITY, pagingRanges} from "./paging.js";
import {times} from "./parts.js";
import {point} from "./scaling.js";

/** What is published, what we find, and whether that agrees. */
type Claim = [published: string, simulated: string, agrees: boolean];

/** Four times the nodes must give at least nine tenths of four times the speed. */
const linear = ({speedUp}: ScalingRow): boolean => speedUp >= 0.9 * 4;
/** "About" is within a quarter. */
const about = (ours: number, theirs: number): boolean => Math.abs(ours / theirs - 1) <= 0.25;

function pointClaims(results: Results): Claim[] {
  const at = (variant: Variant, nodes?: number): ScalingRow => point(results, "points", 1, variant, nodes);
  const [one, two] = [at("One pipeline"), at("Two pipelines")];
  const [first, second] = [one, two].map(
    ({variant, seconds}) => NODE_COUNTS.find((nodes) => at(variant, nodes).seconds < 1.02 * seconds) as number,
  );
  const gains = [32, 64].map((nodes) => at("One pipeline", nodes).seconds / at("Two pipelines", nodes).seconds - 1);
  return [
    [
      "Points are limited by the pipe node that converts numbers",
      `On 64 nodes the busiest part is "${one.limit}", and the speed is ${times(one.speedUp)} that on 16.`,
      one.limit === "convert",
    ],
    [
      "Points gain nothing above 20 nodes, or 32 with two pipelines",
      `They stop at ${first} and ${second}. A node plays as many virtual nodes in a machine of 20 as in one of 16, so we see no gain there. The later stops mean that our pipeline is quicker, beside our nodes, than the real one.`,
      first === 20 && second === 32,
    ],
    [
      "A second pipeline makes points about 70% faster from 32 nodes",
      `${percent(gains[0], 2)} on 32 nodes and ${percent(gains[1], 2)} on 64. Our host only writes words. A real one also makes them, and may not have kept two pipelines full.`,
      gains.every((gain) => about(gain, 0.7)),
    ],
  ];
}

function vectorClaims(results: Results): Claim[] {
  const plain = (size: number, variant?: Variant, nodes?: number) =>
    point(results, "aliased vectors", size, variant, nodes);
  const smooth = (size: number) => point(results, "antialiased vectors", size);
  const [square, wide] = [64, 40].map((nodes) => {
    const [m, n] = configurationOf(nodes).virtual;
    return {ours: plain(1024, undefined, nodes).merit as number, theirs: Math.min(m, n) / (m * n)};
  });
  const ratios = [2, 128, 1024].map((size) => smooth(size).seconds / plain(size).seconds);
  return [
    [
      "A vector's figure of merit is min(m, n) / mn",
      `${percent(square.ours)} of steps write a pixel on 8 × 8, where the formula gives ${percent(square.theirs)}. On 10 × 8 it is ${percent(wide.ours)} against ${percent(wide.theirs)}: the formula is the worse of the two directions.`,
      square.ours === square.theirs && wide.ours >= wide.theirs,
    ],
    [
      "Vectors gain little from more nodes",
      `Short ones gain ${times(plain(2).speedUp)}, but long ones ${times(plain(1024).speedUp)}. With virtual nodes, a small machine wastes as many steps as a large one. Without them, long vectors gain only ${times(plain(1024, "No virtual nodes").speedUp)}.`,
      !linear(plain(2)) && !linear(plain(1024)),
    ],
    [
      "Antialiased vectors take about twice as long",
      `${times(ratios[0])}, ${times(ratios[1])} and ${times(ratios[2])} at lengths of 2, 128 and 1024. Short ones wait for the same pipeline. For long ones it rests on our price of a blend.`,
      ratios.every((ratio) => about(ratio, 2)),
    ],
    [
      "They use the nodes better than aliased ones",
      `An efficiency of ${percent(smooth(1024).efficiency, 2)} against ${percent(plain(1024).efficiency, 2)}, at a length of 1024.`,
      smooth(1024).efficiency > plain(1024).efficiency,
    ],
  ];
}

function pagingClaims(results: Results): Claim[] {
  const [boxed, bare] = [true, false].map((bounded) => pagingRanges(results, bounded));
  const shares = (range: number[]): string => range.map((share) => percent(share, 2)).join(" to ");
  const ratios = (range: number[]): string => range.map(times).join(" to ");
  return [
    [
      "Paging begins at about 5,000 objects",
      `Above ${count(CAPACITY)}. That follows from our assumption that pages fill the z-buffer and the second bank.`,
      about(CAPACITY, 5000),
    ],
    [
      "About a tenth of the page faults need service",
      `${shares(boxed.serviced)} if a ray reads only the pages in its way, and ${shares(bare.serviced)} if it reads them all. The share measures how far the nodes keep in step, which depends on a tracer and a scene that were not published.`,
      boxed.serviced.every((share) => about(share, 0.1)),
    ],
    [
      "Paging is about five times slower",
      `${ratios(boxed.slower)}, and ${ratios(bare.slower)} if every page is read. It grows with the scene, and with the time that the host takes for a page, which we assume.`,
      boxed.slower.every((ratio) => about(ratio, 5)),
    ],
  ];
}

export function claimsTable(results: Results): HTMLElement {
  const [small, large] = [128, 1024].map((size) => point(results, "raster operations", size));
  const [tiny, ball] = ["triangles", "spheres"].map((algorithm) => point(results, algorithm, 16));
  const big = point(results, "triangles", 1024);
  const rays = results.scaling.findLast(({algorithm}) => algorithm === "ray tracing") as ScalingRow;
  const claims: Claim[] = [
    [
      "Raster operations scale almost linearly, and better the larger they are",
      `${times(small.speedUp)} for a side of 128 and ${times(large.speedUp)} for 1024.`,
      linear(small) && large.speedUp > small.speedUp,
    ],
    ...pointClaims(results),
    ...vectorClaims(results),
    [
      "Large triangles scale like raster operations, and small ones do not",
      `${times(big.speedUp)} in a square of 1024 and ${times(tiny.speedUp)} in one of 16.`,
      linear(big) && !linear(tiny),
    ],
    [
      "Spheres are more efficient than triangles of their size",
      `${percent(ball.efficiency, 2)} against ${percent(tiny.efficiency, 2)}, at 16 pixels.`,
      ball.efficiency > tiny.efficiency,
    ],
    [
      "Ray tracing scales linearly",
      `${times(rays.speedUp)}, with the loading of a scene that fits the nodes, so that none asks for a page.`,
      linear(rays),
    ],
    ...pagingClaims(results),
  ];
  const element = table({
    id: "claims",
    caption: `The paper's measurements beside the simulator's. A gain is from 16 nodes to 64, where 4× is linear.
      Efficiency is one processor's work as a share of all the nodes' time. "About" is taken as within a quarter.`,
    rows: claims.map(([published, simulated, agrees]) => ({published, agrees, simulated})),
    columns: [
      {key: "published", label: "Published", render: (text) => html`<span class="published">${text}</span>`},
      {key: "agrees", label: "Agrees", render: (text, {agrees}) => (agrees ? text : html`<b>${text}</b>`)},
      {key: "simulated", label: "Simulated"},
    ],
  });
  element.classList.add("machine-claims");
  return element;
}
