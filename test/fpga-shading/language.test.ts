import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {build} from "../../src/lib/chapters/fpga-shading/build.js";
import {listing} from "../../src/lib/chapters/fpga-shading/compiler/listing.js";
import {FUNCTIONS} from "../../src/lib/chapters/fpga-shading/language/calls.js";
import {cellNoise, noise} from "../../src/lib/chapters/fpga-shading/language/noise.js";
import {sourceText} from "../../src/lib/chapters/fpga-shading/language/tokens.js";
import {AMBIENT, LIGHTS} from "../../src/lib/chapters/fpga-shading/scene/lights.js";
import {SHADERS} from "../../src/lib/chapters/fpga-shading/shaders.js";
import {errorBounds, shareOfBound} from "./error-bound.js";
import {largestDifference, runBoth, surface} from "./helpers.js";

const {PI, sin, cos, exp, log, sqrt} = Math;
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const unit = (a) => a.map((part) => part / Math.hypot(...a));
const lit = ({P, N}, weight) =>
  [0, 1, 2].map((part) =>
    LIGHTS.reduce((sum, {distant, from, color}) => {
      const L = unit(distant ? from : from.map((x, i) => x - P[i]));
      return sum + (dot(L, N) > 0 ? color[part] * weight(L) : 0);
    }, 0),
  );

// Each is written a second time here, from its definition. x runs from −1.75 to 1.75, and y from 0.25 to 3.75.
const MEANINGS = [
  ["Ci = 1 + x * y - x / y * -2;", ({x, y}) => 1 + x * y + (2 * x) / y],
  ["Ci = 2 * N . I + 1;", ({N, I}) => 2 * dot(N, I) + 1],
  ["Ci = color((x, 0, 0) ^ (0, y, 0) * 2 + 1);", ({x, y}) => [1, 1, 2 * x * y + 1]],
  [
    "Ci = x > 0 && y <= 2 || !(x != -0.25) ? 1 : y >= 3 ? 2 : 3;",
    ({x, y}) => ((x > 0 && y <= 2) || x === -0.25 ? 1 : y >= 3 ? 2 : 3),
  ],
  ["Ci = (abs(x), sign(x), floor(x));", ({x}) => [Math.abs(x), Math.sign(x), Math.floor(x)]],
  ["Ci = (ceil(x), round(x), step(0.25, x));", ({x}) => [Math.ceil(x), Math.round(x), Number(x >= 0.25)]],
  [
    "Ci = (min(x, y, 1), max(x, 0), clamp(y, 1, 2));",
    ({x, y}) => [Math.min(x, y, 1), Math.max(x, 0), Math.min(2, Math.max(1, y))],
  ],
  ["Ci = (mod(4 * x, 3), mod(x, -y), x / 1000);", ({x, y}) => [(4 * x + 9) % 3, x + y * Math.floor(x / -y), x / 1000]],
  ["Ci = mix(color(0, 1, 2), 4, u);", ({u}) => [0, 1, 2].map((a) => a + (4 - a) * u)],
  ["Ci = smoothstep(0, 1, x);", ({x}) => (x < 0 ? 0 : x > 1 ? 1 : 3 * x * x - 2 * x ** 3)],
  ["Ci = (sqrt(y), inversesqrt(y), sqrt(-y));", ({y}) => [sqrt(y), 1 / sqrt(y), 0]],
  ["Ci = (exp(x), log(y), log(y, 10));", ({x, y}) => [exp(x), log(y), Math.log10(y)]],
  ["Ci = (pow(y, x), pow(x, 3), pow(x, floor(y)));", ({x, y}) => [y ** x, x ** 3, x ** Math.floor(y)]],
  ["Ci = (sin(5 * x), cos(7 * y), tan(x / 2));", ({x, y}) => [sin(5 * x), cos(7 * y), Math.tan(x / 2)]],
  ["Ci = (asin(x / 2), acos(x / 2), atan(x));", ({x}) => [Math.asin(x / 2), Math.acos(x / 2), Math.atan(x)]],
  [
    "Ci = (atan(y - 2, x), radians(90 * x), degrees(x / 8));",
    ({x, y}) => [Math.atan2(y - 2, x), (x * PI) / 2, (x * 22.5) / PI],
  ],
  [
    "Ci = (xcomp(P), ycomp(P) + zcomp(P), comp(P, floor(3 * u)));",
    ({P, u}) => [P[0], P[1] + P[2], P[Math.floor(3 * u)]],
  ],
  ["setxcomp(Ci, x); setzcomp(Ci, y); setcomp(Ci, 1, 5);", ({x, y}) => [x, 5, y]],
  [
    "Ci = (length(300 * P) / 300, distance(P, N), length(E));",
    ({P, N}) => [Math.hypot(...P), Math.hypot(...P.map((p, i) => p - N[i])), 0],
  ],
  [
    "Ci = color(normalize((x, y, 1) / 1024) + normalize(vector(x, y, 1) * 256));",
    ({x, y}) => unit([x, y, 1]).map((p) => 2 * p),
  ],
  ["Ci = color(faceforward(N, I));", ({N, I}) => N.map((part) => (dot(N, I) > 0 ? -part : part))],
  ["Ci = color(reflect(I, N));", ({N, I}) => I.map((part, i) => part - 2 * dot(I, N) * N[i])],
  ['Ci = color(transform("shader", P) + vtransform("world", I) - ntransform("world", "object", I));', ({P}) => P],
  ["Ci = ambient();", () => AMBIENT],
  ["Ci = diffuse(N);", (p) => lit(p, (L) => dot(L, p.N))],
  ["illuminance(P, N, PI / 2) Ci += Cl * normalize(L) . N;", (p) => lit(p, (L) => dot(L, p.N))],
  [
    "Ci = specular(N, (0, 0, -1), u);",
    (p) => lit(p, (L) => Math.max(0, dot(p.N, unit([L[0], L[1], L[2] - 1]))) ** (1 / p.u)),
  ],
  ["Ci = phong(N, (0, 0, -1), 5);", (p) => lit(p, (L) => Math.max(0, L[2] - 2 * p.N[2] * dot(p.N, L)) ** 5)],
  [
    "Ci = (noise(x), noise(x, y), noise((x, y, u), v));",
    ({x, y, u, v}) => [[x], [x, y], [x, y, u, v]].map((at) => noise(at, 0)),
  ],
  [
    "Ci = color noise(P) + cellnoise(x, y);",
    ({P, x, y}) => [0, 101, 202].map((seed) => noise(P, seed) + cellNoise([x, y], 0)),
  ],
  ["Ci = cellnoise(x);", ({x}) => [0, 101, 202].map((seed) => cellNoise([x], seed))],
  ["Ci = float cellnoise(x);", ({x}) => cellNoise([x], 0)],
  ['Ci = float texture("checker");', ({u, v}) => ((Math.floor(8 * u) + Math.floor(8 * v)) % 2 ? 0.95 : 0.15)],
  ["Ci = (Du(x * y), Dv(x * y), Deriv(3 * x, 2 * x));", ({x, y}) => [4 * y, 4 * x, 1.5]],
  ["Ci = color(calculatenormal((x, y, x))) / 16 + area((x, y, 0));", () => [-0.75, 0.25, 1.25]],
  ["float n = 0; while (y < 4) { y *= 2; n++; } Ci = n;", ({y}) => Math.ceil(Math.log2(4 / y))],
  [
    "float i; for (i = 0;; i += 1) { if (i > y) break; if (i == 1) continue; Ci += 1; }",
    ({y}) => Math.ceil(y) - (y > 1),
  ],
  ['string map = ""; float a = 1; { float a = 2; Ci = a; } if (map != "") Ci = texture(map); Ci += a;', () => 3],
  ["Ci = (0 / (x - x), min(1 / (x - x), 5), max(log(x - x), -5));", () => [0, 5, -5]],
];

describe("the interpreter and the circuit both give the meaning of", () => {
  test.each(MEANINGS)("%s", (body, meaning) => {
    const both = runBoth(surface(`float x = 4 * u - 2, y = 4 * v; ${body}`));
    const {scene, reference, run} = both;
    const truth = scene.points.flatMap(({u: [u], v: [v], P, N, I}) => {
      const value = meaning({u, v, x: 4 * u - 2, y: 4 * v, P, N, I});
      return Array.isArray(value) ? value : [value, value, value];
    });
    expect(largestDifference(reference.Ci, truth)).toBeLessThan(1e-12);
    expect(shareOfBound({Ci: run.outputs.Ci}, {Ci: truth}, errorBounds(both))).toBeLessThanOrEqual(1);
    // None of these has a slope or a value above 32, so 64 units of the last place allow for a few roundings.
    expect(largestDifference(run.outputs.Ci, truth)).toBeLessThan(64 * 2 ** -20);
  });

  test("every function", () => {
    const untried = [...FUNCTIONS.keys()].filter((name) => !MEANINGS.some(([body]) => body.includes(`${name}(`)));
    expect(untried).toEqual([]);
  });
});

test("noise is one half on the lattice, smooth across it, and spread evenly about one half", () => {
  const random = seededRandom(1);
  const values = Array.from({length: 4000}, () =>
    noise(
      [0, 0, 0].map(() => 200 * random() - 100),
      0,
    ),
  );
  expect(values.reduce((a, b) => a + b) / values.length).toBeCloseTo(0.5, 1);
  expect([Math.min(...values) < 0.15, Math.max(...values) > 0.85]).toEqual([true, true]);
  expect(noise([3, -7, 11], 0)).toBe(0.5);
  const [before, on, after] = [-1e-4, 0, 1e-4].map((step) => noise([5 + step, 0.3], 0));
  expect(after - on).toBeCloseTo(on - before, 9);
  expect(new Set(Array.from({length: 256}, (_, i) => cellNoise([i + 0.5], 0))).size).toBe(256);
});

test("calculatenormal finds the torus's own normal, and a lone displacement is lit", () => {
  const {scene, run} = runBoth(
    "displacement d() { N = calculatenormal(P); } surface s() { Ci = color(normalize(N)); }",
    {grid: [48, 48]},
  );
  // A one-sided difference is off by half a step's angle.
  expect(
    largestDifference(
      run.outputs.Ci,
      scene.points.flatMap(({N}) => N),
    ),
  ).toBeLessThan((2 * PI) / 48);
  const moved = runBoth("displacement d(float by = 0) { P += by * N; }", {overrides: new Map([["by", "0.25"]])});
  const expected = moved.scene.points.flatMap(({P, N}) => P.map((part, i) => part + N[i] / 4));
  expect(shareOfBound({P: moved.run.outputs.P}, {P: expected}, errorBounds(moved))).toBeLessThanOrEqual(1);
  expect(Math.max(...moved.run.outputs.Ci)).toBeGreaterThan(0.5);
});

test("the assembly keeps the source's names and lines, and drops what is not needed", () => {
  const {assembly} = build("surface s(float k = 2) {\n float unused = zcomp(P), x = k * 3 * u;\n Ci = x; }");
  expect(listing(assembly).replace(/ +/g, " ")).toBe(
    "shader s\n in u\nstart:\n mul x <- 6, u ; 2\n spread Ci <- x ; 3\n out Ci <- Ci\n",
  );
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["a byte order mark", (text) => `\ufeff${text}`],
  ["no-break spaces and tabs", (text) => text.replaceAll("  ", "\t").replaceAll(" = ", "\u00a0=\u00a0")],
  ["comments", (text) => text.replaceAll(";\n", "; // é /* ;\n")],
])("a source with %s is the same shader", (_, change) => {
  const assemblyOf = (source) => listing(build(source, {grid: [2, 2]}).assembly);
  expect(assemblyOf(sourceText(Buffer.from(change(SHADERS.marble))))).toBe(assemblyOf(SHADERS.marble));
});
