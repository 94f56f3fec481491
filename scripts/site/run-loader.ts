// Framework's interpreter for TypeScript loaders: prints the loader's output, from the cache where it can.
import {createReadStream} from "node:fs";
import {constants, getPriority, setPriority} from "node:os";
import {loaderOutput} from "./loader-cache.js";

// The server and the browser go first: most figures need no table.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
createReadStream(await loaderOutput(process.argv[2])).pipe(process.stdout);
