import {brotliCompressSync} from "node:zlib";
import {expect, test} from "vitest";
import {box, circle, drawing} from "../layout/dxf-file.js";
import {tar, XZ, zip} from "../layout/packed-file.js";
import {openPage} from "./harness.js";

test("a page opens packed files, and asks for an archive's layout and a drawing's unit", async () => {
  const {page, problems} = await openPage("/");
  const picker = page.locator(".picker");
  await picker.scrollIntoViewIfNeeded();
  const choose = (name, bytes) =>
    picker.locator("input[type=file]").setInputFiles({name, mimeType: "", buffer: Buffer.from(bytes)});
  async function expectOpen(name, shapes) {
    await expect.poll(() => picker.locator(".picker-name").textContent(), {timeout: 60_000}).toBe(name);
    await expect.poll(() => page.locator('[data-readout="shapes"]').textContent(), {timeout: 60_000}).toBe(shapes);
  }
  const two = JSON.stringify([{rect: [0, 0, 1, 1]}, {rect: [2, 0, 3, 1]}]);

  await choose("one.json.xz", XZ);
  await expectOpen("one.json.xz", "1");
  await choose("two.tar.br", brotliCompressSync(await tar({"two.json": two})));
  await expectOpen("two.tar.br", "2");

  const dxf = drawing([box(0, 0, 6, 6), circle(2, 3, 1), circle(3, 3, 1), circle(8, 1, 1), circle(8, 4, 1)], {unit: 0});
  await choose("both.zip", await zip({"two.json": two, "mask.dxf": dxf}));
  await picker.getByRole("button", {name: 'Open "mask.dxf"'}).click();
  await picker.getByRole("button", {name: "It is in um"}).click();
  await expectOpen("both.zip", "3");
  expect(await page.locator("body").textContent()).toContain("--member mask.dxf --unit um");
  expect(await problems()).toEqual([]);
});
