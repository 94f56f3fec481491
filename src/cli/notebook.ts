import {accessSync, constants, statSync} from "node:fs";
import {resolve} from "node:path";
import {Command, InvalidArgumentError} from "commander";
import {InputError} from "../lib/base/errors.js";

export function notebookCommand(): Command {
  return new Command("notebook")
    .description("serve the notebook on this machine only")
    .argument(
      "[file]",
      "a layout to open in the page, a study to run and show, a study's output folder, or a notebook of your own",
    )
    .option("--build <folder>", "write the notebook as a static site, and serve nothing")
    .option("--port <number>", "the port, or 0 for any free one (default: the first free one from 3000)", parsePort)
    .option("--no-open", "do not open a browser")
    .action(async (file: string | undefined, options: {port?: number; open: boolean; build?: string}) => {
      // Loaded here, so that the other commands start without it.
      const {notebookSite, serveNotebook} = await import("./notebook-server.js");
      const {isNotebook, previewOf} = await import("../node/notebook/project.js");
      const own = file !== undefined && isNotebook(file) ? file : undefined;
      if (options.build !== undefined) {
        if (file !== own) throw new InputError(`${file} is not a notebook. \`micropixel init\` makes one.`);
        return (await import("./notebook-build.js")).buildNotebook(own, options.build);
      }
      const shown = own ? undefined : file;
      const study = shown === undefined ? undefined : await (await import("./study/serve.js")).resultsToServe(shown);
      const layout = shown === undefined || study !== undefined ? undefined : readable(shown);
      const site = await (own ? previewOf(own) : notebookSite());
      const {url} = await serveNotebook({site, layout, study, port: options.port});
      console.log(url);
      console.error("The notebook is at the address above. Ctrl+C stops it.");
      if (options.open && hasDesktop()) await openBrowser(url);
    });
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

function readable(file: string): string {
  try {
    accessSync(file, constants.R_OK);
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === "EACCES" ? "permission is denied" : "there is no such file";
    throw new InputError(`Cannot open ${file}: ${cause}. Check the path.`);
  }
  if (!statSync(file).isFile()) throw new InputError(`${file} is not a file. Name a layout file.`);
  return resolve(file);
}

function hasDesktop(): boolean {
  const {DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME, BROWSER} = process.env;
  return process.platform !== "linux" || Boolean(DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME || BROWSER);
}

async function openBrowser(url: string): Promise<void> {
  const {default: open} = await import("open");
  const complain = () => console.error("No browser could be started. Open the address yourself.");
  await open(url).then((child) => child.on("error", complain), complain);
}
