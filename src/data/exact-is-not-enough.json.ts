// How far exact, filtered and fitted pixels print from the true edge.
import {readFileSync} from "node:fs";
import {fileURLToPath} from "node:url";
import {findings} from "../lib/chapters/exact-is-not-enough/findings.js";
import {readLayout} from "../lib/layout/read.js";
import {studyResults} from "./study.js";

const file = fileURLToPath(new URL("../../examples/layouts/test-shapes.json", import.meta.url));
// On one thread, the studies share the filters and models that they fit.
const run = (study: object) => studyResults({...study, sources: [{file, window: [0, 0, 6, 5]}]}, 1);
process.stdout.write(JSON.stringify(await findings(readLayout(readFileSync(file)), run)));
