// How many new aerial images a second the notebook shows while a slider moves.
import {launchChrome} from "../scripts/browser.js";
import {settle, startFigures, startSite, visit} from "../scripts/visit.js";

/** Each slider goes to and fro between two of its own values, by one step a frame. */
const SWEEPS: Record<string, [from: number, to: number]> = {
  Aperture: [0.5, 0.8],
  Wavelength: [248, 445],
  Sigma: [0, 0.55],
  Defocus: [0, 300],
  Bias: [-40, 40],
};
const SECONDS = 5;

/** Runs in the page. The threshold is written with each image, and several images between two frames count as one. */
const sweepInPage = (label: string, [from, to]: [number, number]): string => `(async () => {
  const input = document.querySelector('#view input[aria-label="${label}"]');
  const first = input.value;
  const set = (value) => {
    input.value = value;
    input.dispatchEvent(new Event("input", {bubbles: true}));
  };
  let [isNew, images, frames, value, way] = [false, 0, 0, ${from}, 1];
  const observer = new MutationObserver(() => (isNew = true));
  observer.observe(document.querySelector('#view [data-readout="threshold"]'), {childList: true});
  const step = Number(input.step);
  for (const end = performance.now() + ${1000 * SECONDS}; performance.now() < end; frames++) {
    set(value);
    if (value + way * step > ${to} + step / 2 || value + way * step < ${from} - step / 2) way = -way;
    value += way * step;
    await new Promise(requestAnimationFrame);
    if (isNew) images++;
    isNew = false;
  }
  observer.disconnect();
  set(first);
  return {images: images / ${SECONDS}, frames: frames / ${SECONDS}};
})()`;

/** Both rates are a second. It needs the built site. */
export async function* measureSliders(only: string): AsyncGenerator<{label: string; images: number; frames: number}> {
  const [site, browser] = await Promise.all([startSite({built: true}), launchChrome()]);
  try {
    const {page} = await visit(browser, new URL("/pages/aerial-image", site.url).href);
    await startFigures(page);
    await page.locator("#view canvas").evaluate((canvas) => canvas.scrollIntoView());
    for (const [label, range] of Object.entries(SWEEPS)) {
      if (!label.includes(only)) continue;
      await settle(page);
      yield {label, ...(await page.evaluate<{images: number; frames: number}>(sweepInPage(label, range)))};
    }
  } finally {
    await browser.close();
    site.close();
  }
}
