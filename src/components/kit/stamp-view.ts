import {type D3ZoomEvent, pointer, select, zoom, zoomIdentity, zoomTransform} from "d3";
import {html} from "htl";
import type {GreyMap} from "../../lib/base/grey-map.js";
import {holds} from "../../lib/geometry/mask-place.js";
import {numbersIn} from "./address/fragment.js";
import {keepInAddress} from "./address/state.js";
import {onThemeChange} from "./colors.js";
import {ARROWS} from "./handle.js";
import {paintStamp} from "./stamp-image.js";
import {type Placement, paintPicture, type StampPicture} from "./stamp-paint.js";

/** The point of the stamp in the middle of a view, y up, and the CSS pixels in one of the stamp's. */
export interface Camera {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

export interface StampViewOptions {
  readonly label: string;
  /** Any CSS height. Default: 360px, and less on a phone. */
  readonly height?: string;
  /** Paints over the stamp after every move. */
  overlay?(context: CanvasRenderingContext2D, at: Placement): void;
  /** The point of the stamp under the cursor, or in the middle after a key. Undefined when there is none. */
  onHover?(point?: {x: number; y: number}): void;
  onClick?(point: {x: number; y: number}): void;
  /** A click on the window that the stamp lies in, in that window's pixels. */
  onClickBeyond?(point: {x: number; y: number}): void;
}

export interface StampView extends HTMLElement {
  /** Shows a map or, with a reference, its signed error. The camera stays; at first it fits the stamp. */
  show(map: GreyMap, reference?: GreyMap): void;
  /** In place of `show`, where `overlay` paints everything: the stamp, if there is one, and a window around it that may be moved over too. */
  cover(stamp?: Block, window?: Block): void;
  /** Undefined while the view fits the whole stamp. A change fires a "camera" event. */
  camera(): Camera | undefined;
  lookAt(camera?: Camera): void;
  redraw(): void;
}

/** The least and the most CSS pixels in one of the stamp's. */
const SCALES: [number, number] = [1 / 16, 512];
/** The CSS pixels that a large window shrinks to at most. */
const SMALLEST_WINDOW = 240;

/** A stamp's `left` and `bottom` place it in its window. */
interface Block {
  readonly width: number;
  readonly height: number;
  readonly left?: number;
  readonly bottom?: number;
}

function scalesIn(window?: Block): [number, number] {
  return [Math.min(SCALES[0], window ? SMALLEST_WINDOW / Math.max(window.width, window.height) : 1), SCALES[1]];
}

/** The reader cannot get lost: the middle of the view stays on the window, or without one on the stamp. */
export function confine({x, y, scale}: Camera, stamp: Block, window?: Block): Camera {
  const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));
  const {left = 0, bottom = 0} = window ? stamp : {};
  const {width, height} = window ?? stamp;
  return {
    x: clamp(x, -left, width - left),
    y: clamp(y, -bottom, height - bottom),
    scale: clamp(scale, ...scalesIn(window)),
  };
}

let scrolledAt = -Infinity;
addEventListener("scroll", ({timeStamp}) => {
  scrolledAt = timeStamp;
});

/** A stamp to pan and zoom by mouse, finger or keyboard. Moving it renders nothing again. */
export function stampView({label, height, overlay, onHover, onClick, onClickBeyond}: StampViewOptions): StampView {
  const canvas = html<HTMLCanvasElement>`<canvas tabindex="0" role="img"
    aria-label="${label}. Arrow keys pan, plus and minus zoom, and 0 shows all."></canvas>`;
  const surface = select(canvas);
  let picture: StampPicture | undefined;
  let size: Block | undefined;
  let around: Block | undefined;
  /** Where the stamp lies in that window. */
  let origin = {x: 0, y: 0};
  let camera: Camera | undefined;
  let due = false;

  function current(): Camera {
    const {width = 1, height = 1} = size ?? {};
    const scale = Math.min(canvas.clientWidth / width, canvas.clientHeight / height) || 1;
    return camera ?? {x: width / 2, y: height / 2, scale};
  }
  function paint(): void {
    due = false;
    const {clientWidth: width, clientHeight: height} = canvas;
    const context = canvas.getContext("2d");
    if (!size || !context || width === 0) return;
    const {x, y, scale} = current();
    Object.assign(canvas, {width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio)});
    context.scale(canvas.width / width, canvas.height / height);
    const [left, bottom] = [width / 2 - x * scale, height / 2 + y * scale];
    const at: Placement = {width, height, scale, x: (u) => left + u * scale, y: (v) => bottom - v * scale};
    if (picture) paintPicture(context, picture, at);
    overlay?.(context, at);
    element.dataset.camera = [x, y, scale].join();
    // d3-zoom keeps a transform of its own, in which y points down. It is the window's, so that a drag outlasts a change of stamp.
    const transform = zoomIdentity.translate(at.x(-origin.x), at.y(-origin.y)).scale(scale);
    if (`${zoomTransform(canvas)}` !== `${transform}`) surface.property("__zoom", transform);
  }
  function redraw(): void {
    if (!due) requestAnimationFrame(paint);
    due = true;
  }
  function lookAt(next?: Camera): void {
    if (next === camera) return;
    camera = next;
    redraw();
    element.dispatchEvent(new Event("camera"));
    // Where a figure looks by itself is no state: it does so again.
    if (window.event instanceof UIEvent) changed();
  }
  function move(wanted: Camera): void {
    lookAt(size ? confine(wanted, size, around) : wanted);
  }
  const behaviour = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent(SCALES)
    .filter((event) => {
      // A wheel that is already scrolling the page goes on scrolling it, and so does one finger in a page of text.
      if (event.type === "wheel") return event.ctrlKey || event.timeStamp - scrolledAt > 250;
      return event.touches ? event.touches.length > 1 || canvas.closest(".full") !== null : !event.button;
    })
    .on("zoom", ({transform}: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      const [x, y] = transform.invert([canvas.clientWidth / 2, canvas.clientHeight / 2]);
      move({x: x - origin.x, y: -y - origin.y, scale: transform.k});
    });
  function zoomBy(factor: number): void {
    move({...current(), scale: current().scale * factor});
  }
  function showWindow(): void {
    const {width = 1, height = 1} = around ?? {};
    const scale = 0.96 * Math.min(canvas.clientWidth / width, canvas.clientHeight / height);
    move({x: width / 2 - origin.x, y: height / 2 - origin.y, scale});
  }
  function under(event: MouseEvent): {x: number; y: number} {
    const [u, v] = pointer(event, canvas);
    const {x, y, scale} = current();
    return {x: x + (u - canvas.clientWidth / 2) / scale, y: y - (v - canvas.clientHeight / 2) / scale};
  }
  function onStamp({x, y}: {x: number; y: number}): {x: number; y: number} | undefined {
    return size && x >= 0 && y >= 0 && x < size.width && y < size.height ? {x, y} : undefined;
  }
  surface.call(behaviour);
  canvas.onpointermove = (event) => onHover?.(onStamp(under(event)));
  canvas.onpointerleave = ({pointerType}) => pointerType === "mouse" && onHover?.();
  canvas.onclick = (event) => {
    const point = under(event);
    onHover?.(onStamp(point));
    click(point);
  };
  function click(point: {x: number; y: number}): void {
    const inWindow = {x: point.x + origin.x, y: point.y + origin.y};
    if (onStamp(point)) onClick?.(point);
    else if (around && holds(around, inWindow)) onClickBeyond?.(inWindow);
  }
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const {x, y, scale} = current();
    const distance = Math.max(1, Math.round(32 / scale)) * (event.shiftKey ? 8 : 1);
    const arrow = ARROWS[event.key];
    if (arrow) move({x: x + arrow[0] * distance, y: y + arrow[1] * distance, scale});
    else if (["+", "=", "-"].includes(event.key)) zoomBy(event.key === "-" ? 1 / 2 : 2);
    else if (event.key === "0") lookAt();
    else if (event.key === "Enter") click({x, y});
    else return;
    event.preventDefault();
    onHover?.(onStamp(current()));
  };
  const toWindow = html`<button type="button" hidden onclick=${showWindow}>Whole layer</button>`;
  const element = html`<div class="stamp-view" style=${{height}}>${canvas}<div class="stamp-middle"></div><div class="stamp-buttons">
    <button type="button" aria-label="Zoom in" onclick=${() => zoomBy(2)}>+</button>
    <button type="button" aria-label="Zoom out" onclick=${() => zoomBy(1 / 2)}>−</button>
    <button type="button" aria-label="Show all of the stamp" onclick=${() => lookAt()}>All</button>${toWindow}
  </div></div>`;
  const changed = keepInAddress(element, {
    name: "view",
    get: () => (camera ? [camera.x, camera.y, camera.scale].map((value) => Number(value.toFixed(3))).join() : "all"),
    set(text) {
      const [x, y, scale] = numbersIn(text, 3) ?? [];
      if (scale > 0) move({x, y, scale});
      else if (text === "all") lookAt();
    },
  });
  function show(map: GreyMap, reference?: GreyMap): void {
    picture = {map, reference, pyramid: paintStamp(map, reference)};
    cover(map);
  }
  function cover(stamp?: Block, window?: Block): void {
    [size, around] = [stamp, window];
    origin = window ? {x: stamp?.left ?? 0, y: stamp?.bottom ?? 0} : {x: 0, y: 0};
    toWindow.hidden = !window || (window.width === stamp?.width && window.height === stamp.height);
    behaviour.scaleExtent(scalesIn(window));
    if (size) paint();
    else canvas.width = 0;
  }
  new ResizeObserver(paint).observe(canvas);
  onThemeChange(() => picture?.reference && show(picture.map, picture.reference));
  return Object.assign(element, {show, cover, camera: () => camera, lookAt, redraw});
}

/** Makes views move as one. */
export function linkViews(...views: StampView[]): void {
  for (const view of views) {
    view.addEventListener("camera", () => {
      for (const other of views) other.lookAt(view.camera());
    });
  }
}
