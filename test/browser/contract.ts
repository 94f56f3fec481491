// Holds every method's WebGL renderer to its CPU twin.
import {describe, expect, test} from "vitest";
import {methodOf} from "../../src/lib/fidelity/configuration.js";
import {methodNames} from "../../src/lib/raster/methods/index.js";

/** `module` runs contract.entry.ts in a browser. Every case is drawn on `strip`, but one of each method on `stamp`. */
export function testContract(module, strip, stamp) {
  async function expectTwins(name, block, options) {
    const {area, worst, differing} = await module.call("compare", name, block, options);
    const what = `${name} ${JSON.stringify(options)}`;
    expect(area, what).toBeGreaterThan(0);
    expect(worst, what).toBeLessThanOrEqual(differing === undefined ? 0.01 : 0);
    expect(differing ?? 0, what).toBe(0);
    expect(await module.problems()).toEqual([]);
  }

  describe.each(methodNames.map((method) => [method, methodOf({method})]))("%s", (method, {parameters}) => {
    test.each(["logic", "stress", "mixed"])("agrees on %s at every supersampling", async (name) => {
      for (const supersample of parameters.find((p) => p.name === "supersample")?.values ?? [1]) {
        await expectTwins(name, supersample === 1 && name === "stress" ? stamp : strip, {method, supersample});
      }
    });

    test("agrees at every other setting, merged and not", async () => {
      const settings = parameters
        .filter(({name}) => name !== "supersample")
        .flatMap(({name, values, range, default: usual}) =>
          (range ?? values).filter((v) => v !== usual).map((v) => ({[name]: v})),
        );
      for (const setting of [...settings, {merge: true}, {merge: false}])
        await expectTwins("stress", strip, {method, ...setting});
    });
  });
}
