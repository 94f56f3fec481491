import {mkdirSync, mkdtempSync, rmSync, writeFileSync} from "node:fs";
import MarkdownIt from "markdown-it";
import {afterAll, expect, test} from "vitest";
import {pageBundles} from "../../scripts/site/page-bundles.js";

mkdirSync("node_modules/.cache", {recursive: true});
const root = mkdtempSync("node_modules/.cache/site-");
afterAll(() => rmSync(root, {recursive: true}));
mkdirSync(`${root}/components`);
const write = (name, code) => writeFileSync(`${root}/components/${name}.ts`, code);

const md = new MarkdownIt();
const bundles = pageBundles(root, md, async (name) => `/_node/${name}.js`);
const get = (address) =>
  new Promise(
    (end) => bundles.serve(address, {writeHead: () => ({end: (code) => end(`${Buffer.from(code)}`)})}) || end(),
  );

/** Where a page that imports these modules finds each. */
function addressesOf(...names) {
  const page = names.map((name) => `import {${name}} from "../components/${name}.js";`).join("\n");
  return md
    .parse(`~~~js\n${page}\n~~~`, {})[0]
    .content.match(/\/_bundle[^"]+/g)
    .map((path) => `/_import${path}`);
}

test("a page's modules share one copy of what they import, and find their packages and workers", async () => {
  write("state", "export const state: string[] = ['shared'];");
  write("a", 'export {state as a} from "./state.js"; export {html} from "htl";');
  write("b", 'export {state} from "./state.js"; export const b = import.meta.resolve("./b-worker.js");');
  write("b-worker", 'postMessage("from the worker" as string);');
  const [a, b] = await Promise.all(addressesOf("a", "b").map(get));
  const chunks = [a, b].map((code) => /chunk-\w+\.js/.exec(code)[0]);
  expect([chunks[0], a + b]).toEqual([chunks[1], expect.not.stringContaining("shared")]);
  expect(a).toContain('"/_node/htl.js"');
  expect(await get(/resolve\("(.*)"\)/.exec(b)[1])).toContain('postMessage("from the worker")');
});

test("an edit gives new addresses, and a fault is thrown in the page", async () => {
  write("c", "export const c = 1;");
  const [before] = addressesOf("c");
  expect([addressesOf("c")[0], await get(before)]).toEqual([before, expect.stringContaining("c = 1")]);
  write("c", "export const c = ;");
  bundles.forget();
  expect(await get(before)).toBeUndefined();
  expect(await get(addressesOf("c")[0])).toMatch(/^throw new Error\(.*c\.ts:1/);
});
