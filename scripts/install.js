// Installs the dependencies if any is absent or not at its locked version. It runs on a fresh clone, so it imports none.
import {execSync} from "node:child_process";
import {existsSync, readFileSync} from "node:fs";

const read = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {});
const {dependencies, devDependencies} = read("package.json");
const {packages} = read("package-lock.json");
const missing = Object.keys({...dependencies, ...devDependencies}).filter(
  (name) => read(`node_modules/${name}/package.json`).version !== packages[`node_modules/${name}`]?.version,
);
if (missing.length > 0) {
  console.error(`Installing ${missing.length} missing packages…`);
  execSync("npm install --include=dev --no-save --no-audit --no-fund", {stdio: "inherit"});
}
