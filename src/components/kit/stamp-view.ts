import {type D3ZoomEvent, pointer, select, zoom, zoomIdentity, zoomTransform} from "d3";
import {html} from "htl";
import type {GreyMap} from "../../lib/base/grey-map.js";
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
}

export interface StampView extends HTMLElement {
  /** Shows a map or, with a reference, its signed error. The camera stays; at first it fits the stamp. */
  show(map: GreyMap, reference?: GreyMap): void;
  /** In place of `show`, where `overlay` paints everything: the size of the stamp to move over, if there is one. */
  cover(size?: {width: number; height: number}): void;
  /** Undefined while the view fits the whole stamp. A change fires a "camera" event. */
  camera(): Camera | undefined;
  lookAt(camera?: Camera): void;
  redraw(): void;
}

/** The least and the most CSS pixels in one of the stamp's. */
export const SCALES: [number, number] = [1 / 16, 512];

let scrolledAt = -Infinity;
addEventListener("scroll", ({timeStamp}) => {
  scrolledAt = timeStamp;
});

/** A stamp to pan and zoom by mouse, finger or keyboard. Moving it renders nothing again. */
export function stampView({label, height, overlay, onHover, onClick}: StampViewOptions): StampView {
  const canvas = html<HTMLCanvasElement>`<canvas tabindex="0" role="img"
    aria-label="${label}. Arrow keys pan, plus and minus zoom, and 0 shows all."></canvas>`;
  const surface = select(canvas);
  let picture: StampPicture | undefined;
  let size: {width: number; height: number} | undefined;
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
    // d3-zoom keeps a transform of its own, in which y points down.
    const transform = zoomIdentity.translate(left, bottom).scale(scale);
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
  }
  /** The reader cannot lose the stamp: the middle of the view stays on it. */
  function move({x, y, scale}: Camera): void {
    const {width = 1, height = 1} = size ?? {};
    lookAt({x: Math.max(0, Math.min(width, x)), y: Math.max(0, Math.min(height, y)), scale});
  }
  const behaviour = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent(SCALES)
    // A wheel that is already scrolling the page goes on scrolling it.
    .filter((event) => (event.type === "wheel" ? event.ctrlKey || event.timeStamp - scrolledAt > 250 : !event.button))
    .on("zoom", ({transform}: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      const [x, y] = transform.invert([canvas.clientWidth / 2, canvas.clientHeight / 2]);
      move({x, y: -y, scale: transform.k});
    });
  function zoomBy(factor: number): void {
    const [least, most] = behaviour.scaleExtent();
    move({...current(), scale: Math.max(least, Math.min(most, current().scale * factor))});
  }
  function under(event: MouseEvent): {x: number; y: number} | undefined {
    const [u, v] = pointer(event, canvas);
    const {x, y, scale} = current();
    return onStamp({x: x + (u - canvas.clientWidth / 2) / scale, y: y - (v - canvas.clientHeight / 2) / scale});
  }
  function onStamp({x, y}: {x: number; y: number}): {x: number; y: number} | undefined {
    return size && x >= 0 && y >= 0 && x < size.width && y < size.height ? {x, y} : undefined;
  }
  surface.call(behaviour);
  canvas.onpointermove = (event) => onHover?.(under(event));
  canvas.onpointerleave = ({pointerType}) => pointerType === "mouse" && onHover?.();
  canvas.onclick = (event) => {
    const point = under(event);
    onHover?.(point);
    if (point) onClick?.(point);
  };
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const {x, y, scale} = current();
    const distance = Math.max(1, Math.round(32 / scale)) * (event.shiftKey ? 8 : 1);
    const arrow = ARROWS[event.key];
    if (arrow) move({x: x + arrow[0] * distance, y: y + arrow[1] * distance, scale});
    else if (["+", "=", "-"].includes(event.key)) zoomBy(event.key === "-" ? 1 / 2 : 2);
    else if (event.key === "0") lookAt();
    else if (event.key === "Enter" && onStamp({x, y})) onClick?.({x, y});
    else return;
    event.preventDefault();
    onHover?.(onStamp(current()));
  };
  const element = html`<div class="stamp-view" style=${{height}}>${canvas}<div class="stamp-buttons">
    <button type="button" aria-label="Zoom in" onclick=${() => zoomBy(2)}>+</button>
    <button type="button" aria-label="Zoom out" onclick=${() => zoomBy(1 / 2)}>−</button>
    <button type="button" aria-label="Show all of the stamp" onclick=${() => lookAt()}>All</button>
  </div></div>`;
  function show(map: GreyMap, reference?: GreyMap): void {
    picture = {map, reference, pyramid: paintStamp(map, reference)};
    cover(map);
  }
  function cover(next: typeof size): void {
    size = next;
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
