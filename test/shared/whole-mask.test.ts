import {join} from "node:path";
import {expect, test} from "vitest";
import {scratch, start} from "../output/helpers.js";
import {openZarr} from "../output/readers.js";

const folder = scratch();
/** KLayout's merged area of the layer, in µm². */
const AREA = 2_915_131.87;

test("a gigapixel of an FPGA's first metal has KLayout's area", {timeout: 600_000}, async () => {
  const out = join(folder(), "metal.zarr");
  const flags = "--cell fpga_top --layer 68/20 --pixel 100nm --float --jobs 2";
  const {code, stderr} = await start("../shared/layouts/sofa_fpga_top.gds.gz", out, flags).ended;
  expect(code, stderr).toBe(0);
  const array = await openZarr(out);
  const [rows, columns] = array.shape.map((size, axis) => Math.ceil(size / array.chunks[axis]));
  expect(array.shape[0] * array.shape[1]).toBeGreaterThan(9e8);
  let pixels = 0;
  for (let i = 0; i < rows * columns; i++) {
    const {data} = await array.getChunk([Math.floor(i / columns), i % columns]);
    for (let at = 0; at < data.length; at++) pixels += data[at];
  }
  expect(Math.abs((pixels * 0.1 ** 2) / AREA - 1)).toBeLessThan(1e-6);
});
