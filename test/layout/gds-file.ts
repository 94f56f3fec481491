// GDSII bytes, assembled from the record numbers of the format's manual. Nothing here comes from the product.

export function record(type, dataType = 0, data = Buffer.alloc(0)) {
  return Buffer.concat([Buffer.from([(data.length + 4) >> 8, (data.length + 4) & 255, type, dataType]), data]);
}

export const words = (type, ...values) => record(type, 2, Buffer.from(Uint16Array.from(values).buffer).swap16());
export const integers = (type, values) => record(type, 3, Buffer.from(Int32Array.from(values).buffer).swap32());
export const text = (type, value) => record(type, 6, Buffer.from(value.length % 2 ? `${value}\0` : value, "latin1"));

export function reals(type, ...values) {
  const data = Buffer.alloc(8 * values.length);
  for (const [i, value] of values.entries()) {
    if (value === 0) continue;
    const power = Math.floor(Math.log2(Math.abs(value)) / 4) + 1;
    data.writeBigUInt64BE(BigInt(Math.round(Math.abs(value) * 16 ** (14 - power))), 8 * i);
    data[8 * i] = (value < 0 ? 128 : 0) + 64 + power;
  }
  return record(type, 5, data);
}

export const xy = (points) => integers(0x10, points);
export const onLayer = (layer, datatype = 0) => [words(0x0d, layer), words(0x0e, datatype)];
export const element = (type, ...parts) => Buffer.concat([record(type), ...parts.flat(), record(0x11)]);
export const boundary = (points, layer = 1, datatype = 0) =>
  element(0x08, onLayer(layer, datatype), xy([...points, points[0], points[1]]));
export const square = (side = 10, layer = 1, datatype = 0) =>
  boundary([0, 0, side, 0, side, side, 0, side], layer, datatype);

export function path(points, width, type, extensions = []) {
  const ends = extensions.map((length, i) => integers(0x30 + i, [length]));
  return element(0x09, onLayer(1), words(0x21, type), integers(0x0f, [width]), ends, xy(points));
}

export function reference(name, points = [0, 0], {flags = 0, magnification = 1, angle = 0, counts = undefined} = {}) {
  const transform = [words(0x1a, flags), reals(0x1b, magnification), reals(0x1c, angle)];
  return element(counts ? 0x0b : 0x0a, text(0x12, name), transform, counts ? words(0x13, ...counts) : [], xy(points));
}

const DATES = Array(12).fill(1);

export const cell = (name, ...elements) =>
  Buffer.concat([words(0x05, ...DATES), text(0x06, name), ...elements, record(0x07)]);

export function library(cells, metres = 1e-9) {
  const head = [words(0x00, 600), words(0x01, ...DATES), text(0x02, "LIB"), reals(0x03, 1e-3, metres)];
  return Buffer.concat([...head, ...cells, record(0x04)]);
}

/** One of every kind of element. */
export const sampleGds = () =>
  library([
    cell(
      "LEAF",
      square(),
      boundary([0, 0, 40, 10, 20, 30]),
      path([0, 0, 50, 0, 50, 40], 10, 1),
      path([0, 0, 30, 40], 8, 4, [3, -2]),
      element(0x0c, words(0x0d, 1), words(0x16, 0), xy([1, 1]), text(0x19, "label")),
    ),
    cell(
      "TOP",
      reference("LEAF", [100, 0], {flags: 0x8000, magnification: 2, angle: 30}),
      reference("LEAF", [0, 0, 300, 30, 20, 200], {counts: [3, 2]}),
    ),
  ]);
