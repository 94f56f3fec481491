import {cpSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync} from "node:fs";
import {dirname, join} from "node:path";
import {afterEach, expect, test, vi} from "vitest";
import {findLoaders, loaderOutput, watchLoaders} from "../../scripts/site/loader-cache.js";
import {loaderInputs} from "../../scripts/site/loader-inputs.js";
import {codeHash} from "../../src/node/study/cache.js";
import {scratch} from "../output/helpers.js";

const folder = scratch();
afterEach(() => vi.unstubAllEnvs());

test("a loader runs again when what it imports or reads has changed, and only then", async () => {
  const root = folder();
  vi.stubEnv("MICROPIXEL_LOADER_CACHE", join(root, "cache"));
  function write(name, text) {
    mkdirSync(dirname(join(root, name)), {recursive: true});
    writeFileSync(join(root, name), text);
    // Dates say nothing, as after a checkout.
    utimesSync(join(root, name), 1, 1);
  }
  write("package.json", '{"type": "module"}');
  write("lib/inner.ts", "export const value = 1;");
  write("lib/outer.ts", 'export {value} from "./inner.js";');
  write("study.json", "a");
  write(
    "data/x.json.ts",
    `import {readFileSync} from "node:fs";
    import {value} from "../lib/outer.js";
    console.log(value, readFileSync(new URL("../study.json", import.meta.url), "utf8"), process.pid);`,
  );
  const output = async () => readFileSync(await loaderOutput(join(root, "data/x.json.ts")), "utf8");

  const first = await output();
  expect(first).toMatch(/^1 a \d+/);
  write("lib/unused.ts", "export {};");
  expect(await output()).toBe(first);
  write("lib/inner.ts", "export const value = 2;");
  expect(await output()).toMatch(/^2 a /);
  write("study.json", "b");
  expect(await output()).toMatch(/^2 b /);

  // A failure leaves nothing that could be served later.
  write("lib/inner.ts", 'export const value = 3; process.stdout.write("half"); process.exit(1);');
  await expect(output()).rejects.toThrow(/ended with code 1/);
  await expect(output()).rejects.toThrow(/ended with code 1/);
});

test("in preview, an edit touches the loaders that import the file, and no others", async () => {
  const root = folder();
  for (const name of ["data", "lib"]) mkdirSync(join(root, name));
  for (const name of ["a", "b"]) {
    writeFileSync(join(root, `lib/${name}.ts`), "export const value = 1;");
    writeFileSync(join(root, `data/${name}.json.ts`), `export {value} from "../lib/${name}.js";`);
    utimesSync(join(root, `data/${name}.json.ts`), 1, 1);
  }
  const isTouched = (name) => statSync(join(root, `data/${name}.json.ts`)).mtimeMs > 1000;
  const stop = watchLoaders(root);
  writeFileSync(join(root, "lib/b.ts"), "export const value = 2;");
  await vi.waitUntil(() => isTouched("b"), {timeout: 30_000}).finally(stop);
  expect(isTouched("a")).toBe(false);
});

test("the thesis's tables depend on their study, the methods, the patterns and the compiled kernels", async () => {
  expect(findLoaders("src")).toContain(join("src", "data", "fidelity.json.ts"));
  const inputs = await loaderInputs("src/data/fidelity.json.ts");
  const expected = [
    "examples/thesis.json",
    "src/lib/raster/methods/trap-table/corners.ts",
    "src/lib/layout/patterns/stress.ts",
  ];
  expect(inputs).toEqual(expect.arrayContaining(expected));
  expect(inputs.filter((file) => /(?<!packed.)binary\.ts$/.test(file))).toHaveLength(6);
});

test("a change in any file that takes part in a measurement sets the stored measurements aside", async () => {
  const root = folder();
  cpSync("src/lib", join(root, "src/lib"), {recursive: true});
  const entry = "src/lib/fidelity/sweep.ts";
  // The bundler is a second opinion on what is imported.
  const files = await loaderInputs(entry);
  expect(files.length).toBeGreaterThan(50);
  const hashes = new Set([codeHash(join(root, entry))]);
  for (const file of files) {
    writeFileSync(join(root, file), `${readFileSync(file, "utf8")}\n// changed\n`);
    const hash = codeHash(join(root, entry));
    expect(hashes.has(hash), file).toBe(false);
    hashes.add(hash);
  }
});
