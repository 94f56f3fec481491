// Where each area method goes wrong: its errors by the kind of pixel.
import {printStudy} from "./study.js";

await printStudy(
  {
    sources: [{pattern: "stress"}],
    stamp: [128, 128],
    sample: 12,
    methods: ["clip", "quad", "quad-table", {method: "trap-table", corners: [3, 12]}],
  },
  (rows) => rows.select("method", "corners", "maxError", "kinds"),
);
