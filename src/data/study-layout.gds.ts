// The layout of the example on "Your study", so that the page can run it again.
import {readFileSync} from "node:fs";

process.stdout.write(readFileSync(new URL("../../examples/ring-filter.gds", import.meta.url)));
