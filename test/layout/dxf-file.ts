// DXF text, assembled from the group codes of Autodesk's reference. Nothing here comes from the product.

/** Codes and values in turn, nested in any way. */
export const groups = (...items) => `${items.flat(Infinity).join("\n")}\n`;

const point = (code, [x, y]) => [code, x, code + 10, y];
export const entity = (type, layer, ...rest) => [0, type, 8, layer, ...rest];
export const FLIPPED = [210, 0, 220, 0, 230, -1];

/** Each vertex is [x, y] and then any further groups, such as 42 and a bulge. */
export const polyline = (vertices, {layer = "MASK", closed = true, more = []} = {}) =>
  entity(
    "LWPOLYLINE",
    layer,
    90,
    vertices.length,
    70,
    Number(closed),
    more,
    vertices.map(([x, y, ...rest]) => [10, x, 20, y, rest]),
  );
export const corners = (x0, y0, x1, y1) => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
];
export const box = (x0, y0, x1, y1, layer = "MASK") => polyline(corners(x0, y0, x1, y1), {layer});
export const circle = (x, y, radius, layer = "MASK") => entity("CIRCLE", layer, point(10, [x, y]), 40, radius);
export const line = (from, to) => entity("LINE", "MASK", point(10, from), point(11, to));
export const lines = (points) => points.map((from, i) => line(from, points[(i + 1) % points.length]));
export const arc = (centre, radius, start, end) =>
  entity("ARC", "MASK", point(10, centre), 40, radius, 50, start, 51, end);
export const insert = (name, at, more = [], layer = "MASK") => entity("INSERT", layer, 2, name, point(10, at), more);
export const block = (name, base, ...entities) => [0, "BLOCK", 2, name, 70, 0, point(10, base), entities, 0, "ENDBLK"];

export const polylineBoundary = (vertices) => [
  92,
  2,
  72,
  0,
  73,
  1,
  93,
  vertices.length,
  vertices.map((v) => point(10, v)),
  97,
  0,
];
export const edgeBoundary = (...edges) => [92, 0, 93, edges.length, edges, 97, 0];
export const hatch = (boundaries, style = 0) =>
  entity(
    "HATCH",
    "MASK",
    point(10, [0, 0]),
    2,
    "SOLID",
    70,
    1,
    71,
    0,
    91,
    boundaries.length,
    boundaries,
    75,
    style,
    76,
    1,
    98,
    1,
    point(10, [99, 99]),
  );

/** The unit 13 is the micrometre. */
export function drawing(entities, {blocks = [], unit = 13, header = []} = {}) {
  const section = (name, content) => [0, "SECTION", 2, name, content, 0, "ENDSEC"];
  return groups(
    section("HEADER", [header, 9, "$INSUNITS", 70, unit]),
    section("BLOCKS", blocks),
    section("ENTITIES", entities),
    [0, "EOF"],
  );
}
