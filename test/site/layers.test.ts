import {expect, test} from "vitest";
import {layerFaults} from "../../scripts/layers.js";

test.each([
  ["src/lib/raster/engine/a.ts", 'import {x} from "../../optics/lens.js";', /not below src\/lib\/raster\/engine/],
  ["src/lib/optics/a.ts", 'import type {X} from "../fidelity/sweep.js";', /imports src\/lib\/fidelity/],
  ["src/lib/raster/methods/a.ts", 'export {x} from "../engine/engine.js";', /imports src\/lib\/raster\/engine/],
  ["src/lib/chapters/a/a.ts", 'await import("../b/b.js")', /not below src\/lib\/chapters\/a/],
  ["src/components/chapters/a/a.ts", 'connect(import.meta.resolve("../b/worker.js"))', /chapters\/b/],
  ["src/components/kit/a.ts", 'import "../workbench/store.js";', /not below src\/components\/kit/],
  ["src/pages/masks.md", '\nimport {x} from "../components/chapters/sweeps/budget.js";', /masks.md:2 .*another page's/],
  ["src/data/a.json.ts", 'import {x} from "../cli/input.js";', /not below src\/data/],
  ["src/cli/a.ts", 'import {x} from "../components/kit/format.js";', /one runs in a browser/],
  ["src/lib/new/a.ts", 'import {x} from "../base/errors.js";', /lies in no layer/],
])("%s may not %s", (file, text, fault) => expect(layerFaults(file, text).join()).toMatch(fault));

test("imports that point down are in order", () => {
  const page = 'import {a} from "../components/chapters/masks/a.js"; import {b} from "../components/kit/b.js";';
  expect(layerFaults("src/pages/masks.md", page)).toEqual([]);
  expect(layerFaults("src/lib/fidelity/a.ts", 'import {x} from "../optics/lens.js";')).toEqual([]);
});
