// Every method at its defaults, on a few small stamps of a pattern with axis-aligned edges and of one with sloped edges.
import {methods} from "../lib/raster/methods/index.js";
import {printStudy} from "./study.js";

await printStudy(
  {
    sources: [{pattern: "logic"}, {pattern: "stress"}],
    stamp: [256, 256],
    sample: 3,
    methods: methods.map(({name}) => name),
  },
  (rows) => rows.select("source", "method", "label", "maxError", "meanError", "minorShare", "majorShare"),
);
