import {Command} from "commander";
import {pixelSource} from "../lib/raster/engine/sources.js";
import {methodNames} from "../lib/raster/methods/index.js";

export function methodsCommand(): Command {
  return new Command("methods")
    .description("list the rendering methods and their parameters")
    .option("--json", "print JSON")
    .action(({json}: {json?: boolean}) => {
      const listed = methodNames.map((name) => {
        const {facts, fromShapes, isExact} = pixelSource({method: name});
        const {thesis = null, description, accepts, disjoint, parameters} = facts;
        const needsDisjointShapes = disjoint && !isExact;
        return {
          name,
          thesis,
          description,
          accepts: fromShapes ? accepts : "recording",
          needsDisjointShapes,
          parameters,
        };
      });
      const paragraphs = listed.map(({name, thesis, description, parameters}) => {
        const flags = parameters.map((parameter) => `--${parameter.name}`).join(" ");
        return [thesis ? `${name} (in the thesis: ${thesis})` : name, description, flags].filter(Boolean).join("\n  ");
      });
      console.log(json ? JSON.stringify(listed, null, 2) : paragraphs.join("\n\n"));
    });
}
