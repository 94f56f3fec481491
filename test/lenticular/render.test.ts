import {cross, range} from "d3";
import {describe, expect, test} from "vitest";
import {difference} from "../../src/lib/chapters/lenticular/picture.js";
import {countMisses, texelsPerCycle, traceTexels} from "../../src/lib/chapters/lenticular/render/cache.js";
import {FOCUS, renderPair, SHOT} from "../../src/lib/chapters/lenticular/render/geometry.js";
import {renderOnCpu} from "../../src/lib/chapters/lenticular/render/render-cpu.js";
import {advance, dot, sceneAt} from "../../src/lib/chapters/lenticular/render/scene.js";
import {texelAddress, textures} from "../../src/lib/chapters/lenticular/render/textures.js";
import {sweepViews, WAYS} from "../../src/lib/chapters/lenticular/sweeps.js";
import {synthesizeView} from "../../src/lib/chapters/lenticular/synthesis/interpolate.js";

const shot = {...SHOT, width: 160, height: 128, turn: 110, baseline: 0.4};
const pair = renderPair(renderOnCpu, shot);

/** The distance of what the left camera sees at a point of its picture, by casting a ray. */
function cast(faces, x, y) {
  const camera = [-shot.baseline / 2, 0, 0];
  const ray = [(x - shot.width / 2) / shot.width - camera[0] / FOCUS, (shot.height / 2 - y) / shot.width, 1];
  const distances = faces.map(({centre, normal, across, along}) => {
    const start = advance(camera, centre, -1);
    const distance = -dot(start, normal) / dot(ray, normal);
    const hit = advance(start, ray, distance);
    return distance > 0 && [across, along].every((side) => Math.abs(dot(hit, side)) <= dot(side, side) / 2)
      ? distance
      : Infinity;
  });
  return Math.min(...distances);
}

describe("the rendering engine", () => {
  test("gives the disparity of a cast ray, to half a step of depth and a snapped vertex", () => {
    const faces = sceneAt(shot.turn);
    const {codes, origin, step} = pair.disparity;
    for (const [x, y] of cross(range(0, shot.width, 3), range(0, shot.height, 3))) {
      const around = cross([-1, 0, 1], [-1, 0, 1], (dx, dy) => cast(faces, x + 0.5 + dx / 16, y + 0.5 + dy / 16));
      const truths = around.map((distance) => shot.width * shot.baseline * (1 / distance - 1 / FOCUS));
      const ours = origin + step * codes[y * shot.width + x];
      expect(ours >= Math.min(...truths) - step / 2 && ours <= Math.max(...truths) + step / 2, `${x}, ${y}`).toBe(true);
    }
  });

  test("draws nine equal views from cameras in one place", () => {
    const flat = renderPair(renderOnCpu, {...shot, baseline: 0});
    for (const i of range(9)) expect(difference(synthesizeView(flat, i / 8), flat.right).mean).toBe(0);
  });

  test("is matched by synthesis far better than by the nearer camera", () => {
    const rows = sweepViews(shot, pair);
    const [filled, smeared, unmoved] = WAYS.map((way) =>
      rows.filter((row) => row.way === way).reduce((sum, row) => sum + row.meanError, 0),
    );
    expect(filled).toBeLessThan(smeared);
    expect(filled).toBeLessThan(unmoved / 2);
  });
});

describe("the texture cache", () => {
  const [byRows, byTiles] = [shot, {width: 8, height: 8}].map((tile) => traceTexels(shot, tile));

  test("has a memory in which every texel has its own address, and 16 in a row are a 4×4 block", () => {
    const levels = Object.values(textures()).flat();
    const used = new Uint8Array(levels.reduce((sum, {size}) => sum + size * size, 0));
    for (const level of levels) {
      for (let i = 0; i < level.size ** 2; i++) used[texelAddress(level, i % level.size, Math.floor(i / level.size))]++;
      expect(new Set(cross(range(4, 8), range(4), (x, y) => texelAddress(level, x, y) >> 4)).size).toBe(1);
    }
    expect(used.every((count) => count === 1)).toBe(true);
  });

  test("is fed two blocks from neighbouring levels for each fragment, in either order of rasterizing", () => {
    const levels = Object.values(textures()).flat();
    const levelOf = (address) => levels.findLastIndex((level) => level.address <= address);
    expect(byRows.length).toBeGreaterThan(8 * shot.width * shot.height);
    for (let start = 0; start < byRows.length; start += 8 * 97) {
      const found = Array.from(byRows.subarray(start, start + 8), levelOf);
      expect(found.map((level) => level - found[0])).toEqual([0, 0, 0, 0, 1, 1, 1, 1]);
    }
    const sorted = byTiles.toSorted();
    expect(byRows.toSorted().every((address, i) => address === sorted[i])).toBe(true);
    expect(byRows.some((address, i) => address !== byTiles[i])).toBe(true);
  });

  test("hands out two texels a cycle for each of up to four banks", () => {
    expect([1, 2, 4].map((banks) => texelsPerCycle(byRows, {banks, ports: 2}))).toEqual([2, 4, 8]);
  });

  test.each([
    {bytes: 8192, line: 64, ways: 2},
    {bytes: 1024, line: 16, ways: 1},
    {bytes: 2048, line: 256, ways: 8},
  ])("misses as a cache of time stamps does: %o", (shape) => {
    const sets = range(shape.bytes / shape.line / shape.ways).map(() => new Map());
    let misses = 0;
    for (const [time, address] of byRows.entries()) {
      const block = Math.floor((4 * address) / shape.line);
      const set = sets[block % sets.length];
      if (!set.has(block)) misses++;
      set.set(block, time);
      if (set.size > shape.ways) set.delete([...set].toSorted((a, b) => a[1] - b[1])[0][0]);
    }
    expect(countMisses(byRows, shape)).toBe(misses);
  });

  test("holds two lines of one set, and thrashes on three", () => {
    const cycle = (lines) => new Uint32Array(60).map((_, i) => 1024 * (i % lines));
    expect([2, 3].map((lines) => countMisses(cycle(lines), {bytes: 8192, line: 64, ways: 2}))).toEqual([2, 60]);
    expect(() => countMisses(cycle(2), {bytes: 8192, line: 48, ways: 2})).toThrow(/powers of two/);
  });
});
