// Every scheme of equalization, on the stamps of the thesis's tables.
import {printStudy} from "./study.js";

const ranges = {supersample: "all", equalize: "all"};
await printStudy({
  sources: [{pattern: "logic", methods: [{method: "rect-mask", ...ranges}]}, {pattern: "stress"}, {pattern: "mixed"}],
  sample: 4,
  methods: [{method: "trap-mask", ...ranges}],
});
