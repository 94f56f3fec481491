// The example studies that name no file, as they are written.
import {readFileSync} from "node:fs";

const EXAMPLES = new URL("../../examples/", import.meta.url);
const texts = ["multi-beam.json", "mirror-array.json"].map((name) => [
  name,
  readFileSync(new URL(name, EXAMPLES), "utf8"),
]);
process.stdout.write(JSON.stringify(Object.fromEntries(texts)));
