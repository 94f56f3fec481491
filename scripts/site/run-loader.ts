// Framework's interpreter for TypeScript loaders: prints the loader's output, from the cache where it can.
import {createReadStream} from "node:fs";
import {loaderOutput} from "./loader-cache.js";

createReadStream(await loaderOutput(process.argv[2])).pipe(process.stdout);
