// Node has no WebGL or WebGPU, so a headless browser loads the timing code from loopback, and posts its rows back.
import {spawn} from "node:child_process";
import {randomUUID} from "node:crypto";
import {once} from "node:events";
import {mkdtemp, readFile, rm} from "node:fs/promises";
import {createServer} from "node:http";
import type {AddressInfo} from "node:net";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {text} from "node:stream/consumers";
import type {TimingOptions, TimingStep} from "../../lib/fidelity/timing/timing.js";

/** What `npm run build:lib` makes of in-browser.ts. */
const BUNDLE = new URL("../../../dist/cli/bench/in-browser.bundle.js", import.meta.url);

/** Milliseconds without a row, after which the browser is given up. */
const PATIENCE = 180_000;

const FLAGS = [
  // The sandbox does not start as root or in most containers, and this browser loads only our own code.
  ...["--headless", "--no-sandbox", "--disable-dev-shm-usage", "--no-first-run"],
  ...["--disable-background-networking", "--disable-component-update", "--disable-sync", "--use-mock-keychain"],
  ...["--enable-gpu", "--ignore-gpu-blocklist", "--enable-unsafe-swiftshader"],
  // The developer flags reveal the adapter's name, enable timer queries, and stop their results from being rounded.
  ...["--enable-unsafe-webgpu", "--enable-webgpu-developer-features", "--enable-webgl-developer-extensions"],
];

/** A cross-origin isolated page gets a finer clock. */
const ISOLATED = {"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp"};

/** Whatever goes wrong in the browser is reported as a step's problem. */
export async function timeInChrome(
  chrome: string,
  options: TimingOptions,
  onStep: (step: TimingStep) => void,
): Promise<void> {
  const base = `/${randomUUID()}/`;
  const files = new Map<string | undefined, [type: string, content: string]>([
    [
      base,
      ["text/html", '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.js"></script>'],
    ],
    [`${base}main.js`, ["text/javascript", await readFile(BUNDLE, "utf8")]],
    [`${base}options`, ["application/json", JSON.stringify(options)]],
  ]);
  const profile = await mkdtemp(join(tmpdir(), "micropixel-chrome-"));
  const server = createServer(async (request, response) => {
    const [type, content] = files.get(request.url) ?? [];
    if (type) return response.writeHead(200, {"Content-Type": `${type}; charset=utf-8`, ...ISOLATED}).end(content);
    if (request.url === `${base}step`) server.emit("step", JSON.parse(await text(request)));
    if (request.url === `${base}end`) server.emit("end");
    return response.writeHead(request.url?.startsWith(base) ? 204 : 404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`;
  const extra = process.env.MICROPIXEL_CHROME_FLAGS?.split(" ").filter(Boolean) ?? [];
  // The browser ends when its debugging pipe closes, so it cannot outlive us.
  const browser = spawn(chrome, [...FLAGS, ...extra, "--remote-debugging-pipe", `--user-data-dir=${profile}`, url], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  const closed = new Promise((resolve) => browser.on("exit", resolve).on("error", resolve));
  let timeout: NodeJS.Timeout | undefined;
  const problem = await new Promise<string | undefined>((resolve) => {
    timeout = setTimeout(resolve, PATIENCE, `${chrome} stopped answering.`);
    closed.then(() => resolve(`${chrome} ended before it had finished.`));
    server.on("end", resolve).on("step", (step: TimingStep) => {
      timeout?.refresh();
      onStep(step);
    });
  });
  clearTimeout(timeout);
  browser.kill();
  await closed;
  server.close().closeAllConnections();
  await rm(profile, {recursive: true, force: true, maxRetries: 10});
  if (problem) onStep({share: 1, problem});
}
