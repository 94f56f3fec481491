import {execFileSync} from "node:child_process";
import {readFileSync} from "node:fs";
import {expect, test} from "vitest";
import * as library from "../src/lib/index.js";

const manual = readFileSync(new URL("../docs/library.md", import.meta.url), "utf8");

test("the manual's example runs against the built package, and prints the area of a notched bar", () => {
  const [, input] = /```js\n(.*?)```/s.exec(manual);
  const options = {input, cwd: new URL("..", import.meta.url), encoding: "utf8"};
  expect(execFileSync(process.execPath, ["--input-type=module"], options)).toBe("59.7500\n");
});

test("the manual has a row for every export", () => {
  expect(Object.keys(library).filter((name) => !new RegExp(`^\\| \`${name}\\b`, "m").test(manual))).toEqual([]);
});
