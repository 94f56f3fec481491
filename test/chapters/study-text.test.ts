import {expect, it} from "vitest";
import {checkText, judge, measureAlike, pathsToOpen} from "../../src/lib/chapters/study/judging.js";
import {changed, listOfText, listText} from "../../src/lib/chapters/study/text.js";
import {resultsOf, wedges} from "../fidelity/studies.js";

const study = {version: 1, sources: [{file: "a"}], methods: [{method: "trap-table", table: [8, 32, 256]}]};

it("changes one value of a study's text, and keeps its comments", () => {
  const text = `// Why.\n{\n  "version": 1, // The only one.\n  "sources": [{"file": "a"}],\n  "methods": ["rect"],\n}`;
  const edited = changed(text, [[["writer", "levels"], listOfText("16, 256")]]);
  expect(checkText(edited, "s").writer).toEqual({levels: [16, 256]});
  expect(edited).toMatch(/Why.*The only one/s);
  expect(checkText(changed(edited, [[["writer", "levels"], undefined]]), "s")).toEqual(checkText(text, "s"));
});

it.each([[undefined], [4], ["all"], [["50 nm", "0.1um"]], [[-1.5, 0, 2, 3]], [{from: 8, to: 64}]])(
  "reads %j back from a field",
  (value) => expect(listOfText(listText(value))).toEqual(value),
);

it("checks a study that names a module without running it, and refuses files that a page cannot tell apart", () => {
  const own = {...study, methods: [{method: "./lib/mine.mjs", steps: "all"}]};
  expect(pathsToOpen(checkText(JSON.stringify(own), "s"))).toEqual(["a", "./lib/mine.mjs"]);
  expect(() => pathsToOpen({...study, sources: [{file: "x/a.gds"}, {file: "y/a.gds"}]})).toThrow(/cannot tell/);
});

it("judges old results under a new budget as a fresh run would", async () => {
  const sampled = {...study, stamp: [20, 20], sample: 1};
  const [sample, ...runs] = await Promise.all(
    [undefined, {maxError: 5}, {maxError: 0.1}].map((budget) => resultsOf({...sampled, budget}, {a: wedges(6)})),
  );
  const checked = runs.flatMap(({rows}) => rows.filter((row) => row.checked));
  expect(checked.length).toBeGreaterThan(1);
  for (const run of runs) expect(judge(sample, run.study, checked)).toEqual(run);
  expect(measureAlike(checkText(JSON.stringify(sampled), "s"), sample.study)).toBe(true);
  expect([measureAlike(sample.study, runs[0].study), measureAlike(sample.study, study)]).toEqual([true, false]);
});
