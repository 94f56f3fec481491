// The experiments that explain how our figures differ from the published ones.
import {findCauses} from "../lib/fidelity/causes.js";
import {studyResults} from "./study.js";

const tables = [
  {method: "trap-table", table: [64, 256, 1024]},
  {method: "trap-table", table: [64, 256, 1024], lookup: "nearest"},
];
const studied = await studyResults({
  stamp: [512, 512],
  sample: 4,
  sources: [
    {pattern: "logic", name: "off the grid", pixel: "100.037nm", methods: tables},
    {pattern: "logic", pixel: ["100nm", "50nm", "25nm"], methods: ["rect-mask"]},
  ],
});
const stress = await studyResults({
  sources: [{pattern: "stress"}],
  sample: "all",
  methods: [{method: "trap-mask", supersample: 4}],
});

process.stdout.write(JSON.stringify(findCauses(studied, stress.rows[0])));
