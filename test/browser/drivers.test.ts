// What other drivers and browsers do to WebGL and WebGPU.
import {expect, test} from "vitest";
import {openModule} from "./harness.js";

const {call} = await openModule(new URL("drivers.entry.ts", import.meta.url), {args: ["--enable-unsafe-webgpu"]});

test.each([
  ["no float blending", /lacks EXT_float_blend/],
  ["a strict compiler", /driver rejects our shader/],
  ["a failed upload", /refused an upload or a draw/],
])("under %s, the CPU's model stands in and the figure says why", async (fault, why) => {
  const drawn = await call("figureUnder", fault, {method: "trap-table"});
  expect(drawn).toMatchObject({kind: "cpu", problem: expect.stringMatching(why), error: 0});
});

test.each(["rect-mask", "trap-mask", "rect-dither"])("%s needs no float blending", async (method) => {
  const {kind, error} = await call("figureUnder", "no float blending", {method, table: 16});
  expect([kind === "cpu", error]).toEqual([false, 0]);
});

test("a shader that the reader edited still gives its error", async () => {
  await expect(call("figureUnder", "none", {method: "rect", fragment: "nonsense"})).rejects.toThrow("did not compile");
});

test("five million and one rectangles are drawn in whole triangles, at most 30 million vertices at a time", async () => {
  let next = 0;
  for (const [first, count] of await call("rangesOf", 5_000_001)) {
    expect([first, count % 3, count <= 30e6]).toEqual([next, 0, true]);
    next += count;
  }
  expect(next).toBe(6 * 5_000_001);
});

test("on Apple's WebGL, flat varyings come from the first vertex, and the device is unknown", async () => {
  expect(await call("onApple")).toEqual({renderer: expect.stringContaining("unknown device"), conventions: ["first"]});
});

test.each(["trap-table", "trap-mask"])("a timed draw of %s makes few calls, and allocates nothing", async (method) => {
  const calls = await call("timedCalls", method);
  expect(calls.filter((name) => /^(create|delete|bufferData|texImage)/.test(name))).toEqual([]);
  expect(calls.filter((name) => name === "drawArrays")).toHaveLength(2);
  expect(calls.length).toBeLessThan(50);
});

test("WebGPU's timestamps are on passes that do work", async () => {
  const {clock, passes} = await call("stampedPasses");
  expect([clock, passes.length > 0, passes.includes(0)]).toEqual(["timer query", true, false]);
});

// This makes so many contexts that the browser may take back the one that the tests above share.
test("a context that is lost at any step of compiling is reported as lost", async () => {
  const steps = [
    ...["createShader", "compileShader", "getShaderParameter", "createProgram", "linkProgram"],
    ...["getProgramParameter", "getActiveUniform", "getUniformLocation", "checkFramebufferStatus"],
  ];
  expect(await call("lostAt", steps, "rect")).toEqual(steps.map(() => "GpuError: The WebGL context was lost."));
});
