// Finds and starts Chrome or Chromium, for the tests and for screenshots.
import {spawnSync} from "node:child_process";
import {existsSync} from "node:fs";
import {type Browser, chromium} from "playwright-core";
import {installedChrome} from "../src/cli/bench/find-chrome.js";

/** Ways to get a browser, best first. Debian's package brings the system libraries too, but needs root. */
function installers(): string[][][] {
  const playwright = [[process.execPath, "node_modules/playwright-core/cli.js", "install", "--no-shell", "chromium"]];
  const apt = [
    ["apt-get", "update"],
    ["apt-get", "install", "-y", "--no-install-recommends", "chromium", "fonts-liberation"],
  ];
  return process.getuid?.() === 0 ? [apt, playwright] : [playwright];
}

/** The browser in CHROME_PATH, else one that is installed, else one that can be. Throws with the command to run. */
export function findChrome(): string {
  let found = installedChrome([chromium.executablePath()]);
  for (const steps of installers()) {
    if (found) break;
    console.error("No Chrome or Chromium was found. Trying to install one…");
    steps.every(([command, ...args]) => spawnSync(command, args, {stdio: ["ignore", 2, 2]}).status === 0);
    found = installedChrome([chromium.executablePath()]);
  }
  if (found) return found;
  throw new Error(
    "Chrome or Chromium is needed, and none could be installed. Run `npx playwright-core install --with-deps chromium` " +
      "or `sudo apt-get install chromium`, or set CHROME_PATH.",
  );
}

/** No request leaves this machine. Intercepting requests would do that too, but makes every page much slower to load. */
const LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";

/** Debian's Chromium without the browser's own interface, which costs as much to draw as a page does. */
const HEADLESS_SHELL = "/usr/bin/chromium-headless-shell";
/** Without a GPU, WebGL is emulated. The page around it need not be. */
const PLAIN_COMPOSITING = ["--disable-gpu-compositing", "--disable-gpu-rasterization"];

export function launchChrome(args: string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: !process.env.CHROME_PATH && existsSync(HEADLESS_SHELL) ? HEADLESS_SHELL : findChrome(),
    args: ["--enable-unsafe-swiftshader", LOOPBACK_ONLY, ...PLAIN_COMPOSITING, ...args],
    timeout: 180_000,
  });
}
