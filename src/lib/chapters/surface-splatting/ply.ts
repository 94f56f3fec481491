import {InputError} from "../../base/errors.js";
import {seededRandom} from "../../base/random.js";
import type {Vector} from "./arithmetic.js";
import {checkSize, isFloat, PLY_LIMITS, type Property, quoted, readHeader} from "./ply-header.js";
import {binaryRows, type Keep, textRows} from "./ply-rows.js";

export interface Point {
  readonly position: Vector;
  readonly normal?: Vector;
  /** 0 to 1. */
  readonly colour?: Vector;
  readonly radius?: number;
}

export interface Points {
  /** All of the file's points, or a random sample of them. */
  readonly points: readonly Point[];
  readonly total: number;
}

/** The names that each field goes by. */
const FIELDS = {
  position: ["x y z"],
  normal: ["nx ny nz", "normal_x normal_y normal_z", "normalx normaly normalz"],
  colour: ["red green blue", "r g b", "diffuse_red diffuse_green diffuse_blue"],
  radius: ["radius"],
};

/** The places of a field's properties in a row, or none. */
function locate(properties: readonly Property[], field: keyof typeof FIELDS): number[] {
  for (const names of FIELDS[field].map((spelling) => spelling.split(" "))) {
    const places = names.map((name) => properties.flatMap((p, i) => (p.name === name && !p.lengthType ? [i] : [])));
    const twice = names.find((_, k) => places[k].length > 1);
    if (twice) throw new InputError(`The PLY file's points have two properties called "${twice}". Keep one.`);
    if (places.every((found) => found.length === 1)) return places.flat();
  }
  if (field !== "position") return [];
  const found = quoted(properties.map(({name}) => name).join(", "));
  throw new InputError(`The PLY file's points need the properties x, y and z, and have ${found}.`);
}

/** Selection sampling: returns true for exactly `wanted` of `total` calls, with every such choice equally likely. */
function sampler(wanted: number, total: number): Keep {
  const random = seededRandom(1);
  let [needed, left] = [wanted, total];
  return () => {
    const keep = random() * left-- < needed;
    if (keep) needed--;
    return keep;
  };
}

/** What stands for white: the first of 1 (for floats), 255 and 65,535 that no colour exceeds. */
function whiteOf(colours: readonly Vector[], type: string): number {
  const peak = colours.reduce((most, colour) => Math.max(most, ...colour.filter(Number.isFinite)), 0);
  // Filtering and blending leave floats a little above 1.
  if (isFloat(type) && peak < 1.5) return 1;
  return peak < 256 ? 255 : 65_535;
}

/** Reads the points of a text or binary PLY file, at most `most` of them. Faces and other elements are only checked. */
export function readPly(bytes: Uint8Array, most: number = PLY_LIMITS.splats): Points {
  checkSize(bytes.length);
  const header = readHeader(bytes);
  const {properties, count: total} = header.vertex;
  const count = Math.min(total, most);
  const fields = (["position", "normal", "colour", "radius"] as const).map((field) => locate(properties, field));
  const rows = (header.format === "ascii" ? textRows : binaryRows)(bytes, header, sampler(count, total));
  const [positions, normals, colours, radii] = fields.map((places) =>
    places.length > 0 ? rows.map((row) => places.map((i) => row[i])) : [],
  );
  const white = colours.length > 0 ? whiteOf(colours, properties[fields[2][0]].type) : 1;
  const points = positions.map((position, i) => ({
    position,
    normal: normals.at(i),
    colour: colours.at(i)?.map((value) => Math.max(0, Math.min(1, value / white || 0))),
    radius: radii.at(i)?.[0],
  }));
  return {points, total};
}
