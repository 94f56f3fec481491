import {printStudy} from "./study.js";

await printStudy("ring-filter.json");
