// trap-mask under every scheme and supersampling, on a few small stamps of each pattern.
import {printStudy} from "./study.js";

await printStudy(
  {
    sources: [{pattern: "logic"}, {pattern: "mixed"}, {pattern: "stress"}],
    stamp: [256, 256],
    sample: 3,
    methods: [{method: "trap-mask", equalize: "all", supersample: "all"}],
  },
  (rows) =>
    rows.select("source", "equalize", "supersample", "maxError", "meanError", "minorShare", "majorShare", "kinds"),
);
