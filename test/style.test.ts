import {readdirSync, readFileSync} from "node:fs";
import {expect, test} from "vitest";

/** Whether a selector goes on, past an element that it tests with `:has()`, to other elements or to a pseudo-element. */
function reachesPastHas(selector) {
  let flat = selector;
  for (let before = ""; flat !== before; ) [before, flat] = [flat, flat.replace(/(:[\w-]+)\(([^()]*)\)/, inBrief)];
  return flat.split(",").some((one) => /:has.*(\s|::)/.test(one.trim()));
}
const inBrief = (whole, name) => (whole.includes(":has") ? ":has" : name);

test("the check tells the two kinds of selector apart", () => {
  for (const past of ["a:has(b) > c", "a:not(:has(b)) c", "a:has(+ b)::before"])
    expect(reachesPastHas(past)).toBe(true);
  for (const last of ["a > :is(b, :has(b c))", "a:has(b, c), d e"]) expect(reachesPastHas(last)).toBe(false);
});

// Chromium pools what such rules reach, and restyles all of it, anywhere in the page, whenever one readout changes.
test("no style reaches past :has()", () => {
  const selectors = readdirSync("src/style", {recursive: true, encoding: "utf8"})
    .filter((file) => file.endsWith(".css"))
    .flatMap((file) => readFileSync(`src/style/${file}`, "utf8").match(/[^{}/;]+(?=\{)/g) ?? []);
  expect(selectors.length).toBeGreaterThan(100);
  expect(selectors.filter(reachesPastHas)).toEqual([]);
});
