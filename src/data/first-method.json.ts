// The method that an editor starts with: that of the tutorial.
import {readFileSync} from "node:fs";

const text = readFileSync(new URL("../../examples/points.mjs", import.meta.url), "utf8");
process.stdout.write(JSON.stringify({file: "points.mjs", text}));
