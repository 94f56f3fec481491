// Runs a module in a stock Firefox, which Playwright cannot drive. The page asks our server for each call, and posts
// its result back. The same server holds the built notebook, so that the module can open its pages in a frame.
import {spawn} from "node:child_process";
import {EventEmitter, once} from "node:events";
import {existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {createServer} from "node:http";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {json} from "node:stream/consumers";
import {fileURLToPath} from "node:url";
import {build} from "esbuild";
import {builtSite} from "../../src/cli/notebook-server.js";
import {resultOf} from "../../src/lib/base/errors.js";

const PREFERENCES = {
  // Firefox would otherwise refuse a software driver.
  "webgl.force-enabled": true,
  "dom.webgpu.enabled": true,
  "gfx.webgpu.ignore-blocklist": true,
  "webgl.sanitize-unmasked-renderer": false,
  // No request leaves this machine, and nothing else starts up.
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "dom.ipc.processPrelaunch.enabled": false,
};

/** Comes first in every page, and notes what goes wrong there. */
const WATCHER = `<script>
  globalThis.problems = [];
  addEventListener("error", (event) => problems.push(event.message ?? "not loaded: " + (event.target.src ?? event.target.href)), true);
  addEventListener("unhandledrejection", (event) => problems.push("rejected: " + event.reason));
  console.error = (...words) => problems.push("console: " + words.join(" "));
</script>`;

const CALLER = `<!doctype html><link rel="icon" href="data:,">${WATCHER}<body><script type="module">
  const module = import("/module.js");
  for (let outcome = null; ; ) {
    const [name, ...values] = await (await fetch("/call", {method: "POST", body: JSON.stringify(outcome)})).json();
    try {
      outcome = {result: (await (await module)[name](...values)) ?? null};
    } catch ({name, message}) {
      outcome = {error: {name, message}};
    }
  }
</script>`;

function startFirefox(url) {
  const profile = mkdtempSync(join(tmpdir(), "micropixel-firefox-"));
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  // Without a window it has no WebGL. In a process group of its own, it can be ended together with its display.
  const command = ["--auto-servernum", "firefox-esr", "--no-remote", "--profile", profile, url];
  const child = spawn("xvfb-run", command, {stdio: "ignore", detached: true, env: {...process.env, HOME: profile}});
  const ended = new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
  const kill = () => child.pid && child.exitCode === null && child.signalCode === null && process.kill(-child.pid);
  process.once("exit", kill);
  async function close() {
    kill();
    await ended;
    rmSync(profile, {recursive: true, force: true, maxRetries: 20});
  }
  return {ended, close};
}

/** Gives {call, close}: `await call("name", ...args)` runs one of the module's exports, one call at a time. */
export async function openInFirefox(entry) {
  const {outputFiles} = await build({entryPoints: [fileURLToPath(entry)], bundle: true, format: "esm", write: false});
  const [site, calls] = [builtSite(), new EventEmitter()];
  const server = createServer(async (request, response) => {
    const send = (type, text) => response.setHeader("Content-Type", `${type}; charset=utf-8`).end(text);
    const page = join("dist/site", request.url === "/" ? "index.html" : `${request.url}.html`);
    if (request.url === "/call") calls.emit("ready", await json(request), response);
    else if (request.url === "/caller") send("text/html", CALLER);
    else if (request.url === "/module.js") send("text/javascript", outputFiles[0].text);
    else if (existsSync(page)) send("text/html", readFileSync(page, "utf8").replace(/(?=<meta)/, WATCHER));
    else site.emit("request", request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const firefox = startFirefox(`http://127.0.0.1:${server.address().port}/caller`);
  const gone = firefox.ended.then(() => {
    throw new Error(
      "Firefox has ended, or did not start. On Debian it needs firefox-esr, xvfb, xauth and libgl1-mesa-dri.",
    );
  });
  const ready = () => Promise.race([once(calls, "ready"), gone]);
  let latest = ready();
  await latest;

  async function call(...words) {
    latest = latest.then(([, waiting]) => {
      waiting.end(JSON.stringify(words));
      return ready();
    });
    return resultOf((await latest)[0]);
  }
  return {call, close: () => firefox.close().finally(() => server.close().closeAllConnections())};
}
