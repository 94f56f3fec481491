import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {parseFormat} from "../../src/lib/chapters/fpga-shading/assembler/format.js";
import {build} from "../../src/lib/chapters/fpga-shading/build.js";
import {sourceText} from "../../src/lib/chapters/fpga-shading/language/tokens.js";
import {measure} from "../../src/lib/chapters/fpga-shading/measure.js";
import {SHADERS} from "../../src/lib/chapters/fpga-shading/shaders.js";
import {runBoth, surface} from "./helpers.js";

describe("a refusal gives the place and the cause", () => {
  // ‸ marks the place.
  test.each([
    ["Ci = 1‸\n Oi = 1;", /expected ";"/],
    ["Ci = ‸cs;", /cs is not declared. Write Cs/],
    ["‸int i;", /has no int. Use float/],
    ["for (‸int i = 0; i < 2; i++) Ci += 1;", /has no int. Use float/],
    ["Ci = (‸int) u;", /has no int/],
    ["uniform ‸vec3 a;", /has no vec3. Use color/],
    ["‸colour c = 1;", /no type colour. The types are float, color/],
    ["‸return Cs;", /Assign the result to Ci/],
    ["Ci = ‸u * 40000;", /more integer bits, at least 17/],
    ["Ci = ‸u * 1e9;", /No format goes beyond ±134217728/],
    ["Ci = ‸P;", /a point, where a color is needed/],
    ["float x = ‸Cs;", /a color, where a float is needed/],
    ["Ci = Cs * ‸N;", /a normal, where a color/],
    ["if (‸u) Ci = 1;", /Compare it/],
    ["Ci = ‸u < v;", /a relation, where a color/],
    ["Ci = u ‸^ 2;", /Use pow/],
    ["Ci = ‸(0,5);", /three parts, not 2/],
    ["Ci = ‸mix(u, v);", /mix takes 3 arguments, not 2/],
    ["Ci = ‸toString(u);", /no function toString/],
    ["‸u = 1;", /u cannot be changed/],
    ["float a, ‸a;", /declared twice/],
    ["‸break;", /must stand in a for or while/],
    ["if (u > 0) Ci = ‸Du(u);", /cannot stand in a conditional/],
    ['Ci = ‸texture("wood.tx");', /no texture "wood.tx"/],
    ['Ci = color ‸"hsv" (u, 1, 1);', /"hsv" is not supported/],
    ["Ci = ‸−1;", /U\+2212/],
    ["‸#define A 1", /no preprocessor/],
    ["‸/* open", /never closed/],
    ["float ‸f(float x) { }", /functions of your own/],
    ["Ci = ‸u * 5000;", /constant 5000 is outside the number format 12.20/],
    ["Ci = ‸u * 1e999;", /outside the number format/],
    ["‸for (;;) Ci += 1;", /never ends/],
    ["float x = u;\n ‸while (x > 0) Ci += x;", /stopped after 1,000 turns/],
    // Only the circuit's counter stands still: its step is less than the last place.
    ["float x = 0;\n ‸while (x < u / 1000 / 1000 * 8) x += 1e-7; Ci = x;", /stopped after 1,000 turns.*number format/],
  ])("%s", (body, cause) => {
    const marked = `surface test() {\n  ${body}\n}`;
    const lines = marked.slice(0, marked.indexOf("‸")).split("\n");
    const attempt = () => runBoth(marked.replace("‸", ""));
    expect(attempt).toThrow(`Line ${lines.length}, column ${lines.at(-1).length + 1}: `);
    expect(attempt).toThrow(cause);
  });

  test.each([
    ["nothing", "", /Line 1, column 1: a shader starts with/],
    ["a light", "light a() {}", /light shaders are not supported/],
    ["two surfaces", "surface a() {} surface b() {}", /column 16: a source holds one/],
    ["a parameter without a default", "surface a(float k) {}", /k needs a default/],
    ["a parameter of no type", "surface a(float k = 1, int n = 2) {}", /column 24: this language has no int/],
    ["UTF-16", sourceText(Buffer.from(`\ufeff${SHADERS.matte}`, "utf16le")), /Save the shader as UTF-8/],
    ["an oversized source", " ".repeat(65_537), /more than 65,536 characters/],
    ["a long name", surface(`float ${"a".repeat(101)};`), /at most 100 characters/],
    ["deep brackets", surface(`Ci = ${"(".repeat(30_000)}`), /nested more than 200/],
    ["deep braces", surface("{".repeat(30_000)), /nested more than 200/],
    ["a long chain", surface(`Ci = ${"u+".repeat(30_000)}u;`), /nested more than 200/],
    ["many shade-ops", surface("Ci += u;".repeat(5000)), /more than 4,096 shade-ops/],
    ["many operators", surface("Ci = noise(Ci + u);".repeat(50)), /more than 4,096 operators/],
    ["many stages", surface(`float x = u; ${"x = v / x;".repeat(1000)} Ci = x;`), /more than 8,192 stages/],
  ])("%s", (_, source, cause) => {
    expect(() => build(source, {grid: [2, 2]})).toThrow(
      expect.objectContaining({name: "InputError", message: expect.stringMatching(cause)}),
    );
  });
});

test.each([
  ["16.16", "Ci = (u * 300) * (v * 300) / 30000 / 3;", /more integer bits, at least 18/],
  ["28.4", "Ci = (u * 1e5) * (v * 1e5) / 1e5 / 1e5;", /No format goes beyond/],
  ["6.4", "Ci = u * v;", /More fraction bits help/],
  ["6.26", "Ci = u / 30 / 30 / 30 / 30 / 30 * 30 * 30 * 30 * 30 * 30;", /No finer format/],
])("a warning in %s advises only what some format can do", (format, body, advice) => {
  expect(measure(build(surface(body), {grid: [8, 8], format: parseFormat(format)})).warning).toMatch(advice);
});

test("a damaged source is built or refused, and never crashes", () => {
  const random = seededRandom(7);
  const sources = Object.values(SHADERS).map((source) =>
    source.replace(/\/\*[\s\S]*?\*\//g, "").match(/"\w*"|[\w.]+|\S=?/g),
  );
  const pick = (list) => list[Math.floor(random() * list.length)];
  let refused = 0;
  for (let i = 0; i < 200; i++) {
    const tokens = pick(sources);
    const source = tokens
      .toSpliced(Math.floor(random() * tokens.length), pick([0, 1, 1]), ...pick([[], [pick(pick(sources))]]))
      .join(" ");
    try {
      runBoth(source, {grid: [2, 2]});
    } catch (error) {
      expect(`${error.name}: ${error.message}`, source).toMatch(/^InputError: Line 1, column \d+/);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(100);
});
