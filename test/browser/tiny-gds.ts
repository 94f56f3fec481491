// Just enough GDSII to give a page files to open. Coordinates are in nanometres.

function record(type, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([shorts(body.length + 4, type), body]);
}
const shorts = (...values) => Buffer.from(Int16Array.from(values).buffer).swap16();
const xy = (values) => record(0x1003, Buffer.from(Int32Array.from(values).buffer).swap32());
const name = (type, text) => record(type, Buffer.from(text.length % 2 ? `${text}\0` : text));
const element = (type, ...records) => Buffer.concat([record(type), ...records, record(0x1100)]);
const DATES = shorts(...Array(12).fill(1));

export const boundary = (layer, points) =>
  element(0x0800, record(0x0d02, shorts(layer)), record(0x0e02, shorts(0)), xy([...points, points[0], points[1]]));
export const box = (layer, x0, y0, x1, y1) => boundary(layer, [x0, y0, x1, y0, x1, y1, x0, y1]);
export const reference = (cell) => element(0x0a00, name(0x1206, cell), xy([0, 0]));
export const array = (cell, side, pitch) =>
  element(0x0b00, name(0x1206, cell), record(0x1302, shorts(side, side)), xy([0, 0, side * pitch, 0, 0, side * pitch]));

/** A file of cells, given as {name: elements}. */
export function gds(cells) {
  return Buffer.concat([
    record(0x0002, shorts(600)),
    record(0x0102, DATES),
    name(0x0206, "LIB"),
    record(0x0305, Buffer.from("3e4189374bc6a7f03944b82fa09b5a54", "hex")),
    ...Object.entries(cells).flatMap(([cell, parts]) => [
      record(0x0502, DATES),
      name(0x0606, cell),
      ...parts,
      record(0x0700),
    ]),
    record(0x0400),
  ]);
}
