import {Command} from "commander";
import {methods} from "../lib/raster/methods/index.js";

export function methodsCommand(): Command {
  return new Command("methods")
    .description("list the rendering methods and their parameters")
    .option("--json", "print JSON")
    .action(({json}: {json?: boolean}) => {
      const listed = methods.map(({name, thesis, description, accepts, disjoint, direct, parameters}) => ({
        name,
        thesis: thesis ?? null,
        description,
        accepts,
        needsDisjointShapes: disjoint && !direct,
        parameters,
      }));
      const paragraphs = listed.map(({name, thesis, description, parameters}) => {
        const flags = parameters.map((parameter) => `--${parameter.name}`).join(" ");
        return [thesis ? `${name} (in the thesis: ${thesis})` : name, description, flags].filter(Boolean).join("\n  ");
      });
      console.log(json ? JSON.stringify(listed, null, 2) : paragraphs.join("\n\n"));
    });
}
