import {maxIndex, range} from "d3";
import {html, svg} from "htl";
import {seenFrom, viewShares, visibleShare} from "../../../lib/chapters/lenticular/eye.js";
import {BOX, PANEL} from "../../../lib/chapters/lenticular/picture.js";
import {synthesize} from "../../../lib/chapters/lenticular/synthesis/architectures.js";
import {modulo} from "../../../lib/chapters/lenticular/synthesis/arithmetic.js";
import {LENS, viewAt} from "../../../lib/chapters/lenticular/synthesis/lens.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {percent} from "../../kit/format.js";
import {dot} from "../../kit/marks.js";
import {multiples} from "../../kit/parts.js";
import {type Drawing, line, plane, polygon, rectangle, text} from "../../kit/plane.js";
import {oncePerFrame, pairAt, pictureView} from "./parts.js";

export const SEEN = {width: Math.floor(PANEL.width / BOX), height: Math.floor(PANEL.height / BOX)};

/** Wider than elsewhere, so that the two pictures differ at a glance. */
const BASELINE = 0.4;

const EYES = [
  {name: "left", title: "Left eye", aside: -2, color: COLOR.shape, tone: "shape"},
  {name: "right", title: "Right eye", aside: 2, color: COLOR.other, tone: "other"},
];

// The section is not to scale. One unit across is one view at the reader's distance.
const REACH = 8.5;
const [EYE_Y, LENS_Y, PANEL_Y] = [0.9, 2.7, 3.7];
/** A sub-pixel's width, such that a straight line through the middle lens joins a view's zone to its sub-pixel. */
const SUBPIXEL = ((PANEL_Y - LENS_Y) / (LENS_Y - EYE_Y)) * (LENS.views / LENS.pitch);
const MIDDLE = (LENS.views - 1) / 2;

const directionAt = (x: number): number => MIDDLE - x;
const subpixelX = (k: number): number => (k - (MIDDLE * LENS.pitch) / LENS.views) * SUBPIXEL;

function zones(): Drawing {
  return range(-8, 9).map((x) => {
    const look = {fill: COLOR.ink, "fill-opacity": x % 2 === 0 ? 0.08 : 0.03};
    const fill = Math.abs(x) > MIDDLE ? COLOR.muted : COLOR.ink;
    return [
      polygon([0, LENS_Y, x - 0.5, EYE_Y, x + 0.5, EYE_Y], look),
      text(x, 0.25, String(modulo(directionAt(x), LENS.views)), {fill}),
    ];
  });
}

function sheet(): SVGElement {
  const width = LENS.pitch * SUBPIXEL;
  const arcs = range(5).map(() => `q${width / 2},-0.9 ${width},0`);
  const d = `M${-2.5 * width},${PANEL_Y}V${LENS_Y + 0.45}${arcs.join("")}V${PANEL_Y}z`;
  return svg`<path ${{d, fill: COLOR.muted, "fill-opacity": 0.14, stroke: COLOR.muted}} />`;
}

/** Row 0 of the panel, each sub-pixel tinted by how much of it each eye sees. */
function subpixels(head: number): Drawing {
  return range(-6, 11).map((k) => {
    const x = subpixelX(k);
    const box = [x - SUBPIXEL / 2, PANEL_Y, x + SUBPIXEL / 2, PANEL_Y + 0.8] as const;
    const tint = ({aside, color}: (typeof EYES)[number]): SVGElement =>
      rectangle(box, {fill: color, "fill-opacity": 0.45 * visibleShare(LENS, directionAt(head + aside), k, 0)});
    return [
      EYES.map(tint),
      rectangle(box, {fill: "none", stroke: COLOR.muted}),
      Math.abs(x) < REACH && text(x, PANEL_Y + 0.4, String(viewAt(LENS, k, 0))),
    ];
  });
}

export function eyeFigure(): HTMLElement {
  const caption = html`<span>Drag your head sideways. The drawing looks down on one row of sub-pixels and the lenses in
    front of it, not to scale; the numbers are views. Your <span class="shape">left</span> and
    <span class="other">right</span> eye see different sub-pixels of the same panel image, so the post stands in a
    different place for each. The pictures are simulated from that image alone.</span>`;
  return figure({id: "eye", caption, height: 560}, (body) => {
    const image = synthesize(pairAt(BASELINE)).panel;
    const eyes = EYES.map((eye) => ({
      ...eye,
      picture: pictureView(SEEN, `What the ${eye.name} eye sees`),
      view: readout(eye.name, `${eye.title}'s view`, String),
    }));
    const [share, depth] = [readout("share", "Its share of the light", percent), readout("depth", "Depth")];
    const section = plane({box: [-REACH, -0.1, REACH, 4.55], label: "Two eyes, the lenses and the panel", width: 672});
    const head = section.handle({
      name: "head",
      label: "Your head",
      x: 0,
      y: EYE_Y,
      axis: "x",
      within: [-6, 0, 6, LENS_Y],
      step: 1 / 8,
      color: COLOR.ink,
      onMove: oncePerFrame(body, update),
    });
    function update(): void {
      const [left, right] = eyes.map(({aside, picture, view, tone}) => {
        const direction = directionAt(head.x + aside);
        const shares = viewShares(LENS, direction);
        picture.show(seenFrom(image, LENS, direction));
        view.set(maxIndex(shares), tone);
        share.set(Math.max(...shares));
        return maxIndex(shares);
      });
      depth.set(left > right ? "as it should be" : "inside out");
      const rays = eyes.map(({aside, color}) => {
        const x = head.x + aside;
        const hit = (-x * (PANEL_Y - LENS_Y)) / (LENS_Y - EYE_Y);
        return [line(x, EYE_Y, hit, PANEL_Y, {stroke: color, "stroke-width": 2}), dot(x, EYE_Y, color, 5)];
      });
      section.draw(zones(), sheet(), subpixels(head.x), rays);
    }
    update();
    const pictures = eyes.map(({title, tone, picture}) => panel(html`<span class=${tone}>${title}</span>`, picture));
    return [multiples(2, 2, pictures), section, controls(...eyes.map(({view}) => view), share, depth)];
  });
}
