// Table size against supersampling, for the area methods and for three schemes of the mask methods.
import {studyResults} from "./study.js";

const equalize = ["published", "nested", "corner"];
export const SWEEP = {
  title: "Table size and supersampling",
  stamp: [512, 512],
  sample: 2,
  methods: [
    "rect",
    "quad",
    "quad-table",
    {method: "trap-table", table: "all", supersample: "all"},
    {method: "trap-table", table: "all", lookup: "nearest"},
    {method: "rect-mask", supersample: "all", equalize},
    {method: "trap-mask", table: "all", supersample: "all", equalize},
    {method: "trap-mask", supersample: "all", equalize: ["none", "spread"]},
  ],
};

/** One full-size stamp of the four. It has every kind of panel, and the two finest stars. */
export const STRESS = {pattern: "stress", window: [51.2, 204.8, 102.4, 409.6], sample: "all"};

export async function printSweep(study: object): Promise<void> {
  const results = await studyResults(study);
  // The page renders worst pixels itself.
  process.stdout.write(JSON.stringify(results, (key, value) => (key === "crop" ? undefined : value)));
}
