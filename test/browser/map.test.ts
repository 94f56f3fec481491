// The workbench beyond one stamp.
import {expect, test} from "vitest";
import {dropFile} from "./figures.js";
import {openPage, settle} from "./harness.js";
import {driver} from "./workbench-driver.js";

/** Four stamps in a row. The third is half covered, and has a slope. */
const SHAPES = [
  {rect: [0, 0, 1, 20]},
  {
    polygon: [
      [102.4, 0],
      [153.6, 0],
      [102.4, 20],
    ],
  },
  {rect: [200, 0, 204.8, 20]},
];

test("the view goes from the whole layer to another stamp's pixels without a break", async () => {
  const {page, problems} = await openPage(
    "/pages/workbench#v=1&file=row.json&layer=1/0&pixel=0.1&stamp=0,0&method=quad&survey=0&show=",
  );
  await dropFile(page, "row.json", Buffer.from(JSON.stringify(SHAPES)));
  const bench = driver(page);
  async function greyAt(x, y) {
    const {inPane} = await bench.locate(x, y);
    return bench
      .pane()
      .locator("canvas")
      .evaluate((canvas, [u, v]) => canvas.getContext("2d").getImageData(u, v, 1, 1).data[0], inPane);
  }
  await bench.push("Whole layer");
  expect(await bench.read("window")).toBe("0, 0 to 204.8, 20 µm");
  // The middle of the view is now on the third stamp, and places count from that one's corner.
  await expect.poll(() => bench.link().get("stamp")).toBe("2,0");
  const greys = () => Promise.all([-1020, -300, 700, 1000].map((x) => greyAt(x, 100)));
  await expect.poll(greys).toEqual([255, 0, 0, 255]);

  for (let i = 0; i < 4; i++) await bench.push("Zoom in");
  expect((await bench.camera()).slice(0, 2)).toEqual([0, 100]);
  expect(await bench.read("max-error")).toBeGreaterThan(0.5);
  const [, window] = /--window (\S+) --method quad --float/.exec(
    await page.getByLabel("The command that renders").inputValue(),
  );
  expect(window).toBe((await bench.read("window")).match(/[\d.]+/g).join());

  // A reference that cannot draw leaves the true difference, and a method that cannot leaves no map.
  const error = await bench.read("max-error");
  await page.evaluate(
    "location.hash = location.hash.replace('reference=exact', 'reference=rect').replace('view=single', 'view=error')",
  );
  await expect.poll(bench.titles).toEqual(["quad − exact"]);
  await settle(page);
  expect(await bench.read("max-error")).toBe(error);
  await page.evaluate("location.hash = location.hash.replace('method=quad', 'method=rect')");
  await expect.poll(bench.titles).toEqual(["No error map: rect cannot draw this stamp"]);

  for (let i = 0; i < 2; i++) {
    await bench.push("Whole layer");
    if (i === 0) await page.getByLabel("Go to", {exact: true}).fill("500 nm, 0.002mm");
    await page.getByLabel("Go to", {exact: true}).press("Enter");
    await expect.poll(() => bench.link().get("pin")).toBe("5,20");
    await expect.poll(async () => (await bench.camera())[0]).toBeCloseTo(5);
  }
  expect(await problems()).toEqual([]);
  await page.close();
});
