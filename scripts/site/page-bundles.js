// In preview, Framework compiles, parses and hashes a page's hundreds of modules one by one, which takes seconds. So it is not
// told of them, and esbuild bundles them instead. This relies on Framework 1.13.4, which package.json pins.
import {createHash} from "node:crypto";
import {readFile} from "node:fs/promises";
import {dirname, join, relative, resolve, sep} from "node:path";
import {resolveNodeImport} from "@observablehq/framework/dist/node.js";
import {resolvePath} from "@observablehq/framework/dist/path.js";
import {build} from "esbuild";

const WORKER = /import\.meta\.resolve\("(\.[^"]*\.js)"\)/g;
const ADDRESS = /^\/_bundle\/(\w+)(\/.*\.js)$/;

/** A module's path is from the site's root, as in /lib/index.js. */
export class PageBundles {
  #root;
  /** Makes every address new after an edit or a restart. */
  #revision = Date.now();
  #bundles = new Map();

  constructor(root) {
    this.#root = root;
  }

  /** Has Framework's pages import their modules from here. */
  takeOver(loaders) {
    const loadPage = loaders.loadPage.bind(loaders);
    loaders.loadPage = async (path, ...args) => {
      const page = await loadPage(path, ...args);
      const isOurs = ({type, name}) => type === "local" && name.endsWith(".js");
      const imports = page.code.flatMap(({node}) => node.imports.filter(isOurs));
      const folder = this.#folderOf(imports.map(({name}) => resolvePath(path, name)));
      for (const {node} of page.code) node.imports = node.imports.filter((found) => !isOurs(found));
      // Framework writes a page's addresses straight after loading it, but another page may be loaded in between.
      for (const {node} of page.code) pointAt(node.body, (name) => `${folder}${resolvePath(path, name)}`);
      return {...page, data: {...page.data, folder}};
    };
  }
}
