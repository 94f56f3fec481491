// Serves the notebook and opens its pages, for the tests and for screenshots.
import {spawn} from "node:child_process";
import {createInterface} from "node:readline";
import type {Browser, BrowserContextOptions, Page} from "playwright-core";
import {builtSite, serveNotebook} from "../src/cli/notebook-server.js";
import {resultsToServe} from "../src/cli/study/serve.js";

export const PATIENCE = 180_000;

export interface Site {
  readonly url: string;
  close(): void;
}

/** Runs a command that serves the notebook, and waits for the address that it prints. */
export async function serveWith(command: string, args: string[], cwd?: string): Promise<Site> {
  const child = spawn(command, args, {cwd, stdio: ["ignore", "pipe", "pipe"]});
  const close = () => void child.kill();
  process.once("exit", close);
  child.stderr.on("data", (text) => /Ctrl\+C/.test(text) || process.stderr.write(text));
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => line.startsWith("http://") && resolve(line));
    child.on("error", reject).on("exit", () => reject(new Error("The notebook ended before it gave its address.")));
  });
  return {url, close};
}

/** The notebook on a free port: dist/site if `built`, else the preview, which runs only the loaders that are asked for. */
export async function startSite({built, layout}: {built: boolean; layout?: string}): Promise<Site> {
  if (!built) {
    const args = ["--import", "tsx", "scripts/start.ts", "--port", "0", "--no-open"];
    return serveWith(process.execPath, layout ? [...args, layout] : args);
  }
  const study = layout && (await resultsToServe(layout));
  const {server, url} = await serveNotebook({site: builtSite(), ...(study ? {study} : {layout}), port: 0});
  return {url, close: () => server.close().closeAllConnections()};
}

export interface Visit {
  readonly page: Page;
  /** Console errors, exceptions, failed and third-party requests so far, and the errors that the page now shows. */
  problems(): Promise<string[]>;
}

export interface VisitOptions extends BrowserContextOptions {
  /** Runs in the page before any of its own code. */
  readonly init?: () => void;
}

/** Opens an address in a fresh context, which closes with the page. Third-party requests are noted. */
export async function visit(browser: Browser, url: string, {init, ...options}: VisitOptions = {}): Promise<Visit> {
  const page = await browser.newPage({viewport: {width: 1360, height: 900}, ...options});
  page.setDefaultTimeout(PATIENCE);
  const seen: string[] = [];
  page.on("console", (message) => message.type() === "error" && seen.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => seen.push(`exception: ${error.stack ?? error.message}`));
  page.on("response", (response) => response.status() >= 400 && seen.push(`${response.status()}: ${response.url()}`));
  const {origin} = new URL(url);
  page.on("request", (request) => {
    const target = new URL(request.url());
    if (/^https?:$/.test(target.protocol) && target.origin !== origin) seen.push(`third-party request: ${target}`);
  });
  if (init) await page.addInitScript(init);
  // Cells that only import or call `display` show no sign of loading.
  await page.goto(url, {waitUntil: "networkidle"});
  return {page, problems: async () => [...seen, ...(await page.locator(".observablehq--error").allTextContents())]};
}

/** Waits until no cell is loading and nothing is marked `aria-busy`. */
export async function settle(page: Page): Promise<void> {
  const busy = page.locator('observablehq-loading, [aria-busy="true"]');
  // One piece of work often starts the next, so the page must be idle twice in a row.
  do {
    await busy.first().waitFor({state: "detached"});
    await page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 100)))");
  } while ((await busy.count()) > 0);
}

/** Scrolls to each figure that has not started, waits for them all, and returns to the top. */
export async function startFigures(page: Page): Promise<void> {
  await settle(page);
  for (const waiting = page.locator("[data-waiting]:visible"); (await waiting.count()) > 0; await settle(page))
    await waiting.evaluateAll((elements) => elements[0]?.scrollIntoView({block: "center"}));
  await page.evaluate("scrollTo(0, 0)");
}
