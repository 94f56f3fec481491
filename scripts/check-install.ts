// Installs the package in empty folders, from `npm pack` and from a local git URL, and uses it as a newcomer would.
// Both are built afresh, the second from the last commit, but they share this checkout's cache of data loaders' output.
// Its arguments choose among the two, or name an archive that `npm pack` has made already.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {createServer} from "node:http";
import {tmpdir} from "node:os";
import {join, resolve} from "node:path";
import {pathToFileURL} from "node:url";
import type {Browser} from "playwright-core";
import sirv from "sirv";
import {serveNotebook} from "../src/cli/notebook-server.js";
import {launchChrome} from "./browser.js";
import {serveWith, startFigures, visit} from "./visit.js";

process.env.MICROPIXEL_LOADER_CACHE ??= resolve("node_modules/.cache/micropixel");
const scratch = mkdtempSync(join(tmpdir(), "micropixel-install-"));

const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, {cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"]});

const ROUTES: Record<string, () => string> = {
  pack() {
    run(".", "npm", "pack", "--ignore-scripts=false", "--silent", "--pack-destination", scratch);
    return join(scratch, readdirSync(scratch).find((file) => file.endsWith(".tgz")) as string);
  },
  git: () => `git+${pathToFileURL(".")}#${run(".", "git", "rev-parse", "HEAD").trim()}`,
};

/** One rectangle that covers three quarters, all and a quarter of three pixels. */
const LAYOUT = [{rect: [0.025, 0, 0.225, 0.1]}];
const LEVELS = [48, 64, 16];

const PROGRAM = `import {readFileSync} from "node:fs";
import {openSource, readLayout, render} from "micropixel";
import {encodePng} from "micropixel/output";
import {reportFiles} from "micropixel/report";
import {createRenderer} from "micropixel/webgl";
import "micropixel/webgpu";
const source = openSource(readLayout(readFileSync("line.json")), {layer: "1/0"});
console.log(JSON.stringify([...render(source.query(source.grid(0.1))).values]));`;

async function check(folder: string, archive: string): Promise<void> {
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", archive);
  writeFileSync(join(folder, "line.json"), JSON.stringify(LAYOUT));

  run(folder, "npx", "--no", "micropixel", "render", "line.json", "--pixel", "100nm", "--out", "line.npy");
  assert.deepEqual([...readFileSync(join(folder, "line.npy")).subarray(-LEVELS.length)], LEVELS);
  assert.deepEqual(JSON.parse(run(folder, process.execPath, "--input-type=module", "--eval", PROGRAM)), LEVELS);
  const method = "node_modules/micropixel/examples/points.mjs";
  run(
    folder,
    "npx",
    "--no",
    "micropixel",
    "render",
    "line.json",
    "--pixel",
    "100nm",
    "--method",
    method,
    "--out",
    "own.npy",
  );
  assert.deepEqual([...readFileSync(join(folder, "own.npy")).subarray(-LEVELS.length)], LEVELS);

  const command = join(folder, "node_modules/.bin/micropixel");
  const site = await serveWith(command, ["notebook", "line.json", "--port", "0", "--no-open"], folder);
  const browser = await launchChrome();
  try {
    const {page, problems} = await visit(browser, site.url);
    await startFigures(page);
    assert.deepEqual(await problems(), []);
    assert.equal(await page.locator(".picker-name").textContent(), "line.json");
    assert.equal(await page.locator('[data-readout="shapes"]').textContent(), "1");
    await checkOwnNotebook(folder, command, browser);
  } finally {
    site.close();
    await browser.close();
  }
}

/** Does what `init` says, and then uses the page: live, and as a static site. */
async function checkOwnNotebook(folder: string, command: string, browser: Browser): Promise<void> {
  assert.match(run(folder, command, "init", "mine"), /npm install --prefix mine/);
  run(folder, "npm", "install", "--prefix", "mine", "--no-audit", "--no-fund", "--prefer-offline");
  run(folder, command, "notebook", "mine", "--build", "site");
  const built = await serveNotebook({site: createServer(sirv(join(folder, "site"))), port: 0});
  const live = await serveWith(command, ["notebook", "mine", "--port", "0", "--no-open"], folder);
  try {
    for (const {url} of [built, live]) {
      const {page, problems} = await visit(browser, `${url}#snap?snap.corner=4.5,2.1`);
      await startFigures(page);
      // In steps of a quarter, 2.1 becomes 2: a tenth of a pixel is lost.
      assert.equal(await page.locator('[data-readout="error"]').textContent(), "6.40");
      assert.equal(await page.locator('#errors [aria-label="line"]').count(), 1);
      assert.equal(await page.locator("#layout .stamp-view:not(.outdated)").count(), 1);
      assert.deepEqual(await problems(), []);
      await page.close();
    }
  } finally {
    live.close();
    built.server.close().closeAllConnections();
  }
}

const asked = process.argv.slice(2);
try {
  for (const route of asked.length > 0 ? asked : Object.keys(ROUTES)) {
    const isArchive = route.endsWith(".tgz");
    assert(
      isArchive || Object.hasOwn(ROUTES, route),
      `Name a .tgz file, or choose from: ${Object.keys(ROUTES).join(", ")}.`,
    );
    const start = performance.now();
    await check(mkdtempSync(join(scratch, "project-")), isArchive ? resolve(route) : ROUTES[route]());
    console.log(
      `${route}: render, a method of its own, notebook, init and import work (${Math.round((performance.now() - start) / 1000)} s).`,
    );
  }
} finally {
  rmSync(scratch, {recursive: true});
}
