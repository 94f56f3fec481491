import {expect, test} from "vitest";
import {resources} from "../../src/lib/chapters/fpga-shading/assembler/resources.js";
import {build} from "../../src/lib/chapters/fpga-shading/build.js";
import {SHADERS} from "../../src/lib/chapters/fpga-shading/shaders.js";
import {toVerilog} from "../../src/lib/chapters/fpga-shading/verilog/verilog.js";
import {download, dropFile, read, showFigure} from "./figures.js";
import {openPage, settle} from "./harness.js";

const GREEN = "surface green() {\n  Ci = (0, u * 0 + 1, 0) * step(-1, v);\n}";

test("a shader is edited, drawn, refused and downloaded, and its points move", async () => {
  const {page, problems} = await openPage("/pages/fpga-shading");
  const editor = await showFigure(page, "editor");
  const type = async (text) => {
    await editor.getByLabel("Shader source").fill(text);
    await settle(page);
  };
  const onTube = () =>
    editor.locator("canvas").evaluate((c) => [...c.getContext("2d").getImageData(140, 216, 1, 1).data]);
  const long = await read(editor, "stages");
  expect([await read(editor, "rate"), await read(editor, "latency")]).toEqual([8_250_000, 4 * long]);
  const parts = resources(build(SHADERS.plastic).circuit);
  for (const key of ["multipliers", "rams", "writes", "reads"]) expect(await read(editor, key), key).toBe(parts[key]);
  await page.setViewportSize({width: 1280, height: 800});
  expect(await page.locator("#shaders .table-scroll").evaluate((e) => e.scrollWidth - e.clientWidth)).toBe(0);

  await type(GREEN);
  await page.reload();
  await showFigure(page, "editor");
  expect(await onTube()).toEqual([0, 255, 0, 255]);
  expect(await editor.locator(".assembly").textContent()).toContain("shader green");
  expect(await editor.locator(".stage").count()).toBe(await read(editor, "stages"));
  expect([await read(editor, "rate"), (await read(editor, "stages")) < long / 10]).toEqual([8_250_000, true]);
  const {name, bytes} = await download(editor, "Verilog");
  expect([name, bytes.toString()]).toEqual(["green.v", toVerilog(build(GREEN).circuit)]);

  const text = () => editor.getByLabel("Shader source").inputValue();
  await dropFile(page, "photo.png", Buffer.from("\x89PNG\0\0", "latin1"));
  expect(await editor.getByRole("alert").textContent()).toContain("is not UTF-8 text");
  const saved = await download(editor, "source");
  expect([saved.name, saved.bytes.toString()]).toEqual(["green.sl", GREEN]);
  await editor.getByRole("button", {name: "Restore the example"}).click();
  expect(await text()).toBe(SHADERS.plastic);
  await editor.getByRole("button", {name: "Undo replacing"}).click();
  expect(await text()).toBe(GREEN);
  await settle(page);

  await page.setViewportSize({width: 390, height: 700});
  await dropFile(page, "long.sl", `surface long() {${"\n".repeat(60)}int i;${"\n".repeat(60)}}`);
  expect(await editor.getByRole("alert").textContent()).toMatch(/^Line 61, column 1: this language has no int/);
  const [alert, line, box] = await Promise.all(
    ["[role=alert]", ".at-fault", ".source-box"].map((selector) => editor.locator(selector).boundingBox()),
  );
  expect([line.y > box.y, line.y < box.y + box.height, box.y >= 0, alert.y + alert.height <= 700]).toEqual([
    true,
    true,
    true,
    true,
  ]);
  expect(await editor.locator(".assembly.outdated, .shader-numbers.outdated").count()).toBe(2);
  await page.setViewportSize({width: 1280, height: 800});

  await type("surface endless() {\n  while (u > 0) Ci += 1;\n}");
  expect(await editor.getByRole("alert").textContent()).toMatch(/^Line 2, column 3: this loop was stopped/);
  expect(await editor.locator(".at-fault").textContent()).toBe("2");
  expect(await editor.getByRole("button", {name: "Download Verilog"}).isDisabled()).toBe(true);
  await dropFile(page, "big.sl", Buffer.from("// filler\n".repeat(7000)));
  await expect.poll(() => editor.getByRole("alert").first().textContent()).toContain("more than 65,536 characters");

  // This would run for seconds. The page answers meanwhile, and stops it.
  await editor
    .getByLabel("Shader source")
    .fill("surface slow() { for (float i = 0; i < 900; i += 1) Ci = noise(Ci + u); }");
  await editor.getByRole("button", {name: "Cancel"}).click();
  await expect.poll(() => editor.getByRole("status").filter({hasText: "Cancelled."}).count()).toBe(1);
  expect(await onTube()).toEqual([0, 255, 0, 255]);

  const labels = await showFigure(page, "labels");
  const followed = () =>
    labels.locator(".followed").evaluate((point) => [point.previousSibling, point].map((e) => Number(e.textContent)));
  const [stage, label] = await followed();
  expect(label).toBeLessThan(stage);
  await labels.getByRole("slider").press("ArrowRight");
  expect(await followed()).toEqual([stage + 1, label]);
  await labels.getByRole("button", {name: "Play"}).click();
  await expect.poll(async () => (await followed())[0]).not.toBe(stage + 1);
  expect(await problems()).toEqual([]);
  await page.close();
});
