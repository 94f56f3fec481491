import type MarkdownIt from "markdown-it";
import {guideFence, readSections} from "./scripts/site/chapters.js";
import {fences} from "./scripts/site/fences.js";
import {HEAD} from "./scripts/site/head.js";
import {forgetLoaderOutput} from "./scripts/site/loader-cache.js";
import {seedModuleCache} from "./scripts/site/module-cache.js";
import {sourceFence} from "./scripts/site/source-fence.js";

const root = "src";

process.env.OBSERVABLE_TELEMETRY_DISABLE = "1";
seedModuleCache(root);
// scripts/build-site.ts has just put fresh output there.
if (!process.env.MICROPIXEL_LOADERS_RAN) forgetLoaderOutput(root);

export default {
  title: "Micropixel",
  root,
  output: "dist/site",
  style: "style/index.css",
  // The default is a web font from a third party.
  globalStylesheets: [],
  head: HEAD,
  footer: "",
  sidebar: true,
  toc: false,
  pages: readSections(root),
  interpreters: {".ts": [process.execPath, "--import", "tsx", "scripts/site/run-loader.ts"]},
  markdownIt: (md: MarkdownIt) =>
    fences(md, {source: (words) => sourceFence(md, root, words), guide: () => guideFence(md, root)}),
};
