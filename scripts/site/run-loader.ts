// Framework's interpreter for TypeScript loaders: prints the loader's output, from the cache where it can.
// With --name, it prints the name of the file that holds that output.
import {createReadStream} from "node:fs";
import {constants, getPriority, setPriority} from "node:os";
import {loaderOutput} from "./loader-cache.js";

// The server and the browser go first: most figures need no table.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
const output = await loaderOutput(process.argv[2]);
if (process.argv.includes("--name")) process.stdout.write(output);
else createReadStream(output).pipe(process.stdout);
