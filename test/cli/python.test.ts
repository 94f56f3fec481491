import {execFileSync, spawnSync} from "node:child_process";
import {readFileSync, writeFileSync} from "node:fs";
import {delimiter, join} from "node:path";
import {expect, test} from "vitest";
import {BUILT, scratch} from "../output/helpers.js";

const python = process.env.PYTHON ?? "python3";
const hasGdstk = spawnSync(python, ["-c", "import gdstk, numpy"]).status === 0;
const folder = scratch();

test("the manual's Python runs against the built command, and prints what it says", ({skip}) => {
  skip(!hasGdstk, "It needs a Python with gdstk and NumPy, on PATH or in PYTHON.");
  const manual = readFileSync(new URL("../../docs/python.md", import.meta.url), "utf8");
  const input = [...manual.matchAll(/```python\n(.*?)```/gs)].map(([, code]) => code).join("\n");
  const said = [...input.matchAll(/^print\(.* # (.*\n)/gm)].map(([, line]) => line);
  const cwd = folder();
  writeFileSync(join(cwd, "micropixel"), `#!/bin/sh\nexec "${process.execPath}" "${BUILT}" "$@"\n`, {mode: 0o755});
  const env = {...process.env, PATH: cwd + delimiter + process.env.PATH};
  expect(said).toHaveLength(3);
  expect(execFileSync(python, ["-"], {input, cwd, env, encoding: "utf8"})).toBe(said.join(""));
});
