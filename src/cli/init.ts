import {cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {Command} from "commander";
import {InputError} from "../lib/base/errors.js";
import {shellPath} from "../lib/base/shell.js";

export function initCommand(): Command {
  return new Command("init")
    .description("make a notebook of your own, with one page, one data loader and one method")
    .argument("<folder>", "a new or empty folder")
    .action(init);
}

async function init(folder: string): Promise<void> {
  const {FRAMEWORK, findFramework, PACKAGE} = await import("../node/notebook/project.js");
  const isFree =
    !existsSync(folder) ||
    (statSync(folder).isDirectory() && readdirSync(folder).every((name) => [".git", ".DS_Store"].includes(name)));
  if (!isFree)
    throw new InputError(`${folder} is not empty, and nothing in it was changed. Name a new or empty folder.`);
  cpSync(join(PACKAGE, "examples/notebook"), folder, {recursive: true});
  // The kit's libraries are laid out for this one version.
  const version = JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8")).devDependencies[FRAMEWORK];
  const manifest = {private: true, type: "module", devDependencies: {[FRAMEWORK]: version}};
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  writeFileSync(join(folder, ".gitignore"), "node_modules\n.observablehq\n");
  const path = shellPath(folder);
  const steps = [
    ...(findFramework(folder)
      ? []
      : [[`npm install --prefix ${path}`, "once, for Observable Framework; all else works offline"]]),
    [`micropixel notebook ${path}`, "serves it, and follows your edits to src/index.md"],
    [`micropixel notebook ${path} --build site`, "writes a static site"],
  ];
  const width = Math.max(...steps.map(([command]) => command.length));
  console.log(
    [`Made ${folder}.`, ...steps.map(([command, what]) => `  ${command.padEnd(width)}  # ${what}`)].join("\n"),
  );
}
