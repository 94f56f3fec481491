import {guideFence, readSections} from "./scripts/site/chapters.js";
import {forgetLoaderOutput} from "./scripts/site/loader-cache.js";
import {seedModuleCache} from "./scripts/site/module-cache.js";
import {commonSettings} from "./src/node/notebook/settings.js";

const root = "src";

seedModuleCache(`${root}/.observablehq/cache`);
// scripts/build-site.ts has just put fresh output there.
if (!process.env.MICROPIXEL_LOADERS_RAN) forgetLoaderOutput(root);

export default {
  ...commonSettings(root, (md) => ({guide: () => guideFence(md, root)})),
  title: "Micropixel",
  output: "dist/site",
  style: "style/index.css",
  sidebar: true,
  pages: readSections(root),
  interpreters: {".ts": [process.execPath, "--import", "tsx", "scripts/site/run-loader.ts"]},
};
