import {makeCloud} from "../../src/lib/chapters/surface-splatting/cloud.js";
import {FLOOR, surface} from "../../src/lib/chapters/surface-splatting/models.js";

export const COLOUR = [0.25, 0.5, 0.75];

export const plainFloor = (side = 24) => surface(side, side, FLOOR, () => COLOUR);

const splat = (centre, u, v) => ({centre, u, v, colour: COLOUR});

/** For a camera at z = 3.2 that is not turned. None of these has anything to show. */
export const INVISIBLE = {
  "edge-on": splat([0, 0, 0], [0, 0.2, 0], [0, 0, 0.2]),
  "of no size": splat([0, 0, 0], [0, 0, 0], [0, 0, 0]),
  "a line": splat([0, 0, 0], [0.2, 0, 0], [0.4, 0, 0]),
  "too small to square": splat([0, 0, 0], [1e-20, 0, 0], [0, 1e-20, 0]),
  "behind the camera, facing it": splat([0, 0, 5], [0, 0.2, 0], [0.2, 0, 0]),
  "at the eye": splat([0, 0, 3.2], [0.2, 0, 0], [0, 0.2, 0]),
  "through the camera's plane": splat([0, -0.2, 3], [0.2, 0, 0], [0, 0, -0.2]),
};

/** These only just have. */
export const BARELY_VISIBLE = {
  "nearly edge-on": splat([0.01, 0.02, 0], [0.2, 0.2, 0], [-1e-6, 1e-6, 0.2]),
  tiny: splat([0.01, 0.02, 0], [1e-5, 0, 0], [0, 1e-5, 0]),
  round: splat([0, 0, 0], [0.1, 0, 0], [0, 0.1, 0]),
  vertical: splat([0, 0, 0], [0.1, 0, 0], [0, 0.3, 0]),
  "larger than the screen": splat([0, 0, 3], [50, 0, 0], [0, 50, 0]),
};

export const cloudOf = (...splats) => makeCloud(splats.length, (i) => splats[i]);

/** A PLY file. `properties` are such as "float x", and `rows` hold a number for each. */
export function plyFile(properties, rows, {format = "ascii", newline = "\n", comment = "a test"} = {}) {
  const lines = ["ply", `format ${format} 1.0`, `comment ${comment}`, `element vertex ${rows.length}`];
  const header = [...lines, ...properties.map((property) => `property ${property}`), "end_header", ""].join(newline);
  if (format === "ascii") return Buffer.from(header + rows.map((row) => row.join(" ") + newline).join(""));
  const arrays = {uchar: Uint8Array, ushort: Uint16Array, int: Int32Array, float: Float32Array, double: Float64Array};
  const numbers = rows.flatMap((row) =>
    row.map((value, i) => {
      const bytes = Buffer.from(arrays[properties[i].split(" ")[0]].of(value).buffer);
      return format === "binary_big_endian" ? bytes.reverse() : bytes;
    }),
  );
  return Buffer.concat([Buffer.from(header), ...numbers]);
}

/** Points spread evenly over the unit sphere. */
export function spherePoints(count) {
  return Array.from({length: count}, (_, i) => {
    const [y, angle] = [1 - (2 * i + 1) / count, i * Math.PI * (3 - Math.sqrt(5))];
    return [Math.sqrt(1 - y * y) * Math.cos(angle), y, Math.sqrt(1 - y * y) * Math.sin(angle)];
  });
}

export const XYZ = ["float x", "float y", "float z"];
