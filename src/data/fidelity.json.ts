// The thesis's three tables.
import {printStudy} from "./study.js";

await printStudy(new URL("../../examples/thesis.json", import.meta.url));
