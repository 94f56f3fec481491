// Drives the workbench with the mouse and the keyboard.
import {readFile} from "node:fs/promises";
import Npy from "npyjs";
import {read} from "./figures.js";
import {settle} from "./harness.js";

/** Runs in the stamp's worker: counts WebGL's draw calls, compilations, and objects made less those deleted. */
function watchGl() {
  if (globalThis.counts) return globalThis.counts;
  const counts = {draws: 0, links: 0, live: {}};
  const {prototype} = WebGL2RenderingContext;
  const after = (name, note) => {
    const original = prototype[name];
    prototype[name] = function (...values) {
      note(...values);
      return original.apply(this, values);
    };
  };
  after("drawArrays", () => counts.draws++);
  after("linkProgram", () => counts.links++);
  const deleted = new WeakSet();
  for (const name of Object.getOwnPropertyNames(prototype).filter((name) => name.startsWith("create"))) {
    const kind = name.slice("create".length);
    counts.live[kind] = 0;
    after(name, () => counts.live[kind]++);
    after(`delete${kind}`, (object) => object && !deleted.has(object) && deleted.add(object) && counts.live[kind]--);
  }
  globalThis.counts = counts;
  return counts;
}

/** Runs in the page: counts the calls to workers by name. */
export function watchWorkers() {
  globalThis.calls = {};
  const {postMessage} = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    globalThis.calls[message.name] = (globalThis.calls[message.name] ?? 0) + 1;
    postMessage.call(this, message);
  };
}

export function driver(page) {
  const {mouse, keyboard} = page;
  const pane = (side = 0) => page.locator(".bench .stamp-view").nth(side);
  const camera = async (side = 0) => (await pane(side).getAttribute("data-camera")).split(",").map(Number);
  const engine = () => page.workers().findLast((worker) => worker.url().includes("stamp-worker"));
  const settled = async (action) => {
    await action;
    await settle(page);
  };
  /** Where a point of the stamp lies, in CSS pixels from the pane's corner and from the window's. */
  async function locate(x, y, side = 0) {
    const [box, [middleX, middleY, scale]] = await Promise.all([pane(side).boundingBox(), camera(side)]);
    const inPane = [box.width / 2 + (x - middleX) * scale, box.height / 2 - (y - middleY) * scale];
    return {inPane, onPage: [box.x + inPane[0], box.y + inPane[1]]};
  }
  return {
    pane,
    camera,
    locate,
    engine,
    read: (name) => read(page, name),
    titles: () => page.locator(".bench-titles span").allTextContents(),
    link: () => new URLSearchParams(new URL(page.url()).hash.slice(1)),
    button: (name) => page.getByRole("button", {name, exact: true}),
    push: (name) => settled(page.getByRole("button", {name, exact: true}).click()),
    check: (name) => settled(page.getByLabel(name, {exact: true}).click()),
    choose: (name, value) => settled(page.getByRole("combobox", {name}).selectOption(value)),
    hover: async (x, y) => settled(mouse.move(...(await locate(x, y)).onPage)),
    click: async (x, y) => settled(mouse.click(...(await locate(x, y)).onPage)),
    async press(...keys) {
      for (const key of keys) await settled(keyboard.press(key));
    },
    async enter(label, text) {
      const input = page.locator(`input[aria-label="${label}"]`);
      await input.fill(text);
      await settled(input.press("Enter"));
      await pane().locator("canvas").focus();
    },
    /** Red, green and blue on the canvas at each of some points of the stamp. */
    async colors(points, side = 0) {
      const places = await Promise.all(points.map(async ([x, y]) => (await locate(x, y, side)).inPane));
      const pick = (canvas, places) => {
        // Reading from the page's own canvas would change how the browser draws it.
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", {willReadFrequently: true});
        copy.drawImage(canvas, 0, 0);
        const density = canvas.width / canvas.clientWidth;
        return places.map(([x, y]) => [...copy.getImageData(x * density, y * density, 1, 1).data.slice(0, 3)]);
      };
      return pane(side).locator("canvas").evaluate(pick, places);
    },
    async save(name) {
      const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", {name}).click()]);
      return {name: file.suggestedFilename(), bytes: await readFile(await file.path())};
    },
    async savedStamp() {
      return new Npy().load(new Uint8Array((await this.save("Save .npy")).bytes).buffer);
    },
    /** Counted from the first time that it is asked. */
    gl: () => engine().evaluate(watchGl),
    calls: () => page.evaluate(() => globalThis.calls),
  };
}
