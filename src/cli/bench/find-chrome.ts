import {existsSync} from "node:fs";
import {delimiter, join} from "node:path";
import {InputError} from "../../lib/base/errors.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** The browser in CHROME_PATH, else one on the path, in a usual place or in one of `others`. */
export function installedChrome(others: readonly string[] = []): string | undefined {
  const {CHROME_PATH, PATH = ""} = process.env;
  if (CHROME_PATH) {
    if (existsSync(CHROME_PATH)) return CHROME_PATH;
    throw new InputError(`CHROME_PATH names ${CHROME_PATH}, which does not exist. Correct it or unset it.`);
  }
  const onPath = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return [...onPath, ...USUAL_PLACES, ...others].find(existsSync);
}
