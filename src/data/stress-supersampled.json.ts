// Every pixel of the hardest pattern, under trap-mask at its best supersampling.
import {printStudy} from "./study.js";

await printStudy(
  {sources: [{pattern: "stress"}], sample: "all", methods: [{method: "trap-mask", supersample: 4}]},
  (rows) => rows.select("maxError", "histogram", "worst"),
);
