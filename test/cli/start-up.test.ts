import {build} from "esbuild";
import {expect, test} from "vitest";

// Loading the library's modules one by one takes a thread longer than rendering fifty stamps.
test.each(["dist/cli/main.js", "dist/node/render/worker.js"])("%s loads only bundles", async (entry) => {
  const {metafile} = await build({
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    write: false,
    metafile: true,
    logLevel: "error",
  });
  const files = Object.keys(metafile.inputs);
  expect(files.some((file) => file.includes("bundle-"))).toBe(true);
  expect(files.filter((file) => file !== entry && !file.startsWith("dist/cli/"))).toEqual([]);
});
