// A second browser on a second driver: Firefox, on Mesa's llvmpipe. EVERY_FIGURE=1 also starts the figures below the fold.
import {afterAll, expect, test} from "vitest";
import {readSections} from "../../scripts/site/chapters.js";
import {testContract} from "../browser/contract.js";
import {openInFirefox} from "./firefox.js";

const {call, close} = await openInFirefox(new URL("firefox.entry.ts", import.meta.url));
afterAll(close);

test("WebGL is Mesa's, and is known to be software", async () => {
  expect(await call("renderer")).toEqual({renderer: expect.stringContaining("llvmpipe"), software: true});
});

/** As tall as a stamp, so that coordinates reach their greatest, and through the centres of the stars of `stress`. */
const STRIP = {left: 120, bottom: 0, width: 16, height: 2048};
testContract({call, problems: () => call("problems")}, STRIP, STRIP);

const paths = ["/", ...readSections("src").flatMap(({pages}) => pages.map(({path}) => path))];

test.each(paths)("%s loads, and no figure fails or falls back on the CPU", async (path) => {
  const {problems, cells} = await call("visit", path, Boolean(process.env.EVERY_FIGURE));
  expect([problems, cells > 0]).toEqual([[], true]);
});
