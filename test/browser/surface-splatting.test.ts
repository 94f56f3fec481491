import {describe, expect, test} from "vitest";
import {plyFile, spherePoints, XYZ} from "../surface-splatting/scenes.js";
import {drag, dropFile, read, showFigure} from "./figures.js";
import {openModule, openPage} from "./harness.js";

const module = await openModule(new URL("./surface-splatting-module.ts", import.meta.url));

describe.each([false, true])("the GPU against the CPU, with the chip's format: %s", (chip) => {
  // docs/surface-splatting.md states these tolerances.
  test.each([
    ["knot", {yaw: 25, pitch: 20}, {}],
    ["knot", {yaw: 130, pitch: -35, zoom: 5}, {cull: false}],
    ["ball", {yaw: 7, pitch: 61}, {tolerance: 0.3}],
    ["checkerboard", {yaw: 12, pitch: 19, distance: 0.9}, {}],
    ["checkerboard", {yaw: 33, pitch: 9, zoom: 1.2}, {filter: 0}],
  ])("%s from %o, %o", async (name, camera, settings) => {
    const {pixels, meanError, wrongShare} = await module.call("compared", name, camera, settings, chip);
    expect(pixels).toBeGreaterThan(1500);
    expect(meanError).toBeLessThan(0.05);
    expect(wrongShare).toBeLessThan(0.002);
  });

  test("a floor of one colour has that colour and no holes", async () => {
    const error = await module.call("compared", "floor", {yaw: 17, pitch: 60, zoom: 4, ambient: 1}, {}, chip);
    expect(error.pixels).toBe(150 * 110);
    expect(error.maxError).toBeLessThan(0.001);
  });

  test("splats that are edge-on, of no size or behind the camera give no NaN", async () => {
    for (const settings of [{}, {filter: 0, tolerance: 0, cull: false}]) {
      const draw = (name) => module.call("compared", name, {yaw: 0, pitch: 0}, settings, chip);
      expect(await draw("invisible")).toMatchObject({pixels: 0, finite: true});
      expect(await draw("barely")).toMatchObject({pixels: 150 * 110, finite: true});
    }
    expect(await module.problems()).toEqual([]);
  });
});

describe("the page", async () => {
  const {page, problems} = await openPage("/pages/surface-splatting");

  test("the knot turns by mouse and by key", async () => {
    const figure = await showFigure(page, "orbit");
    const canvas = figure.locator("canvas").last();
    const picture = () => canvas.evaluate((element) => element.toDataURL());
    const first = await picture();
    await canvas.press("ArrowRight");
    await expect.poll(picture).not.toBe(first);
    await canvas.press("ArrowLeft");
    await expect.poll(picture).toBe(first);
    await canvas.dragTo(canvas, {targetPosition: {x: 20, y: 20}});
    await expect.poll(picture).not.toBe(first);
    expect(await figure.locator(".renderer").getAttribute("data-renderer")).not.toBe("cpu");
  });

  test("the prefilter removes most of the false contrast", async () => {
    const figure = await showFigure(page, "checkerboard");
    expect(await read(figure, "with")).toBeLessThan((await read(figure, "without")) / 5);
  });

  test("axes beat coefficients on a large splat, and lose on a small one", async () => {
    const figure = await showFigure(page, "ellipse");
    expect(await read(figure, "axes")).toBeLessThan((await read(figure, "conic")) / 5);
    await drag(figure, "v", [0, 3]);
    await drag(figure, "u", [-5, -1]);
    expect(await read(figure, "conic")).toBeLessThan(await read(figure, "axes"));
    expect(await read(figure, "angle")).toBeLessThan(0.352);
  });

  test("a dropped PLY file is drawn, and a bad one is refused and leaves it open", async () => {
    const file = plyFile(XYZ, spherePoints(800), {format: "binary_little_endian"});
    await dropFile(page, "<b>sphere.ply", file);
    const figure = await showFigure(page, "cloud");
    const about = "<b>sphere.ply: 800 splats. Normals estimated: 800. Radii estimated: 800.";
    await expect.poll(() => read(figure, "about")).toBe(about);
    await figure.getByRole("button", {name: "Compare with float64"}).click();
    expect(await read(figure, "mean")).toBeGreaterThan(0);
    expect(await read(figure, "mean")).toBeLessThan(0.05);
    await dropFile(page, "cut.ply", file.subarray(0, -12));
    expect(await figure.getByRole("alert").textContent()).toMatch(/ends after 799 of the 800/);
    expect(await read(figure, "about")).toBe(about);
    await figure.getByRole("radio", {name: "ball"}).check();
    expect(await figure.getByRole("alert").count()).toBe(0);
  });

  test("a file's normals may point either way, and z may be up", async () => {
    const figure = await showFigure(page, "cloud");
    const covered = () =>
      figure.locator("canvas").evaluate((canvas) => {
        const pixels = new Uint32Array(
          canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
        );
        return pixels.filter((pixel) => pixel !== pixels[0]).length;
      });
    async function dropGround(signAt) {
      const rows = Array.from({length: 400}, (_, i) => [i % 20, Math.floor(i / 20), 0, 0, 0, signAt(i)]);
      await dropFile(page, "ground.ply", plyFile([...XYZ, "float nx", "float ny", "float nz"], rows));
      return covered();
    }
    const wall = await dropGround(() => 1);
    expect(Math.abs((await dropGround((i) => (i < 240 ? -1 : 1))) / wall - 1)).toBeLessThan(0.001);
    // From 25° above, level ground shows about half the area that a wall does.
    await figure.getByLabel("Up axis").selectOption("z");
    expect(Math.abs((await covered()) / wall - 0.55)).toBeLessThan(0.15);
    expect(await problems()).toEqual([]);
  });
});
