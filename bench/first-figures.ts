// How long each page takes to show its first figure, from the command `npm start` with no table computed yet.
import {spawn} from "node:child_process";
import {mkdtempSync, readdirSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {basename, join} from "node:path";
import {createInterface} from "node:readline";
import type {Browser} from "playwright-core";
import {launchChrome} from "../scripts/browser.js";
import {PATIENCE} from "../scripts/visit.js";

/**
 * Runs in the page: the first cell under the title that shows more than text has finished, and so has its figure.
 * The workbench has no title, and is live once it has measured its stamp.
 */
const FIRST_FIGURE_IS_LIVE = `(() => {
  if (document.querySelector(".bench")) return document.querySelector('[data-readout="max-error"][data-value]') !== null;
  const cells = [...document.querySelectorAll("main h1 ~ .observablehq--block")];
  const first = cells.find((cell) => cell.childElementCount > 0);
  if (!first || first.querySelector("observablehq-loading")) return false;
  const figure = first.querySelector("figure") ?? first;
  figure.scrollIntoView({block: "nearest"});
  return ![figure, ...figure.querySelectorAll("*")].some((part) => part.matches('[data-waiting], [aria-busy="true"]'));
})()`;

async function secondsToOpen(browser: Browser, path: string): Promise<number> {
  const cache = mkdtempSync(join(tmpdir(), "micropixel-bench-"));
  const page = await browser.newPage({viewport: {width: 1360, height: 900}});
  const start = performance.now();
  // In a process group of its own, so that the loaders which are still running can be stopped with it.
  const server = spawn("npm", ["start", "--silent", "--", "--port=0", "--no-open"], {
    detached: true,
    env: {...process.env, MICROPIXEL_LOADER_CACHE: cache},
    stdio: ["ignore", "pipe", "ignore"],
  });
  const stop = (): void => {
    if (server.pid && server.exitCode === null) process.kill(-server.pid, "SIGKILL");
  };
  process.once("exit", stop);
  try {
    for await (const line of createInterface(server.stdout)) {
      if (!line.startsWith("http://")) continue;
      await page.goto(new URL(path, line).href, {waitUntil: "commit"});
      await page.waitForFunction(FIRST_FIGURE_IS_LIVE, undefined, {polling: 100, timeout: PATIENCE});
      return (performance.now() - start) / 1000;
    }
    throw new Error("The notebook ended before it gave its address.");
  } finally {
    process.off("exit", stop);
    stop();
    await page.close();
    rmSync(cache, {recursive: true, maxRetries: 3});
  }
}

/** Starts the notebook afresh for each page whose address contains `only`. */
export async function* measureFirstFigures(only: string): AsyncGenerator<{path: string; seconds: number}> {
  const pages = readdirSync("src/pages").filter((file) => file.endsWith(".md"));
  const paths = ["/", ...pages.map((file) => `/pages/${basename(file, ".md")}`)];
  const browser = await launchChrome();
  try {
    for (const path of paths.filter((path) => path.includes(only)))
      yield {path, seconds: await secondsToOpen(browser, path)};
  } finally {
    await browser.close();
  }
}
