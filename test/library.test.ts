import {execFileSync} from "node:child_process";
import {readFileSync} from "node:fs";
import {expect, test} from "vitest";
import {openSource, readLayout} from "../src/lib/index.js";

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

const FOR_NOTEBOOKS = ["./kit", "./kit.css", "./notebook"];

test("the notebook's manual names every export for a notebook of one's own", () => {
  const read = (path) => readFileSync(new URL(path, root), "utf8");
  // The kit needs a browser, so its names are read and not imported.
  const lists = [...read("src/components/kit/index.ts").matchAll(/export \{([^}]*)\}/g)].flatMap(([, list]) =>
    list.split(","),
  );
  const names = lists.map((name) => name.trim()).filter((name) => name && !name.startsWith("type "));
  expect(names).toContain("figure");
  const wanted = [...names, ...FOR_NOTEBOOKS.map((path) => `micropixel${path.slice(1)}`)];
  expect(wanted.filter((name) => !read("docs/notebook.md").includes(`\`${name}\``))).toEqual([]);
});

test.each(Object.keys(exports).filter((path) => !FOR_NOTEBOOKS.includes(path)))(
  "the manual has a row for every export of %s",
  async (path) => {
    const names = Object.keys(await import(exports[path].default.replace("./dist", "../src")));
    expect(names).not.toEqual([]);
    expect(names.filter((name) => !new RegExp(`^\\| \`${name}\\b`, "m").test(manual))).toEqual([]);
  },
);

test("a layout is read from an ArrayBuffer too, and a path or a missing layer is refused with its cure", () => {
  const layout = readLayout(new TextEncoder().encode('[{"rect": [0, 0, 2, 1]}]').buffer);
  expect(openSource(layout, {layer: "1/0"}).bounds).toEqual([0, 0, 2, 1]);
  expect(() => readLayout("chip.gds")).toThrow(/takes a file's bytes/);
  for (const options of [undefined, {}, {layer: 1}])
    expect(() => openSource(layout, options)).toThrow(/option `layer`/);
});
