import {execFileSync} from "node:child_process";
import {readFileSync} from "node:fs";
import {expect, test} from "vitest";

const root = new URL("..", import.meta.url);
const manual = readFileSync(new URL("docs/library.md", root), "utf8");
const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

test.each(examples)("the manual's example %# runs against the built package, and prints what it says", (input) => {
  const said = [...input.matchAll(/^console\.log.* \/\/ (.*\n)/gm)].map(([, line]) => line);
  expect(said).not.toEqual([]);
  const printed = execFileSync(process.execPath, ["--input-type=module"], {input, cwd: root, encoding: "utf8"});
  expect(printed).toBe(said.join(""));
});

const {exports} = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

test.each(Object.keys(exports))("the manual has a row for every export of %s", async (path) => {
  const names = Object.keys(await import(exports[path].default.replace("./dist", "../src")));
  expect(names).not.toEqual([]);
  expect(names.filter((name) => !new RegExp(`^\\| \`${name}\\b`, "m").test(manual))).toEqual([]);
});
