// Finds and starts Chrome or Chromium, for the tests and for screenshots.
import {spawnSync} from "node:child_process";
import {existsSync} from "node:fs";
import {delimiter, join} from "node:path";
import {type Browser, chromium} from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

function installedChrome(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...USUAL_PLACES, chromium.executablePath()].find(existsSync);
}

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
  const {CHROME_PATH} = process.env;
  if (CHROME_PATH) {
    if (existsSync(CHROME_PATH)) return CHROME_PATH;
    throw new Error(`CHROME_PATH names ${CHROME_PATH}, which does not exist. Correct it or unset it.`);
  }
  let found = installedChrome();
  for (const steps of installers()) {
    if (found) break;
    console.error("No Chrome or Chromium was found. Trying to install one…");
    steps.every(([command, ...args]) => spawnSync(command, args, {stdio: ["ignore", 2, 2]}).status === 0);
    found = installedChrome();
  }
  if (found) return found;
  throw new Error(
    "Chrome or Chromium is needed, and none could be installed. Run `npx playwright-core install --with-deps chromium` " +
      "or `sudo apt-get install chromium`, or set CHROME_PATH.",
  );
}

export function launchChrome(args: string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: findChrome(),
    args: ["--enable-unsafe-swiftshader", ...args],
    timeout: 180_000,
  });
}
