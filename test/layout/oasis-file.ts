// OASIS bytes, assembled from SEMI P39. A record is a nested list of bytes. Nothing here comes from the product.
import {crc32, deflateRawSync} from "node:zlib";

const bytesOf = (parts) => Buffer.from(parts.flat(Infinity));

export function u(value) {
  const low = Number(BigInt(value) & 127n);
  return value < 128 ? [low] : [low | 128, ...u(BigInt(value) >> 7n)];
}
export const s = (value) => u(2 * Math.abs(value) + (value < 0 ? 1 : 0));
export const string = (value) => [u(Buffer.byteLength(value)), ...Buffer.from(value)];
/** The second form of a g-delta. */
export const g = (x, y) => [u(4 * Math.abs(x) + (x < 0 ? 3 : 1)), s(y)];
export const float64 = (value) => [7, ...new Uint8Array(Float64Array.of(value).buffer)];

export const cell = (name) => [14, string(name)];
/** On layer 1/0. */
export const rectangle = (x, y, width, height, repetition = undefined) => [
  20,
  repetition ? 0x7f : 0x7b,
  1,
  0,
  u(width),
  u(height),
  s(x),
  s(y),
  repetition ?? [],
];
export const polygon = (pointList) => [21, 0x3b, 1, 0, pointList, s(0), s(0)];

export function cblock(records, claimed = undefined) {
  const content = Buffer.isBuffer(records) ? records : bytesOf(records);
  const packed = deflateRawSync(content);
  return [34, 0, u(claimed ?? content.length), u(packed.length), [...packed]];
}

export function oasis(records, {unit = [0, u(1000)], offsetsAtEnd = false, scheme = 0, signFrom = 0} = {}) {
  const offsets = Array(12).fill(0);
  const start = [[...Buffer.from("%SEMI-OASIS\r\n")], 1, string("1.0"), unit, offsetsAtEnd ? 1 : [0, offsets]];
  const padding = "\0".repeat(252 - (offsetsAtEnd ? 12 : 0) - (scheme ? 4 : 0));
  const body = bytesOf([start, records, 2, offsetsAtEnd ? offsets : [], string(padding), scheme]);
  if (!scheme) return body;
  const signed = body.subarray(signFrom);
  const signature = scheme === 1 ? crc32(signed) : signed.reduce((sum, byte) => sum + byte, 0);
  return Buffer.concat([body, new Uint8Array(Uint32Array.of(signature).buffer)]);
}

/** One of nearly every kind of record. */
export const sampleRecords = () => [
  [3, string("LEAF")],
  [11, string("METAL"), 3, 1, 0],
  [13, 0],
  rectangle(0, 0, 10, 20, [1, 1, 2, 30, 40]),
  polygon([4, 2, g(40, 10), g(-20, 20)]),
  [22, 0xf8, 5, 0x0e, s(3), [0, 2, s(50), s(40)], s(5), s(5)],
  [23, 0x7c, 50, 20, s(5), s(-5), s(7), s(9), [10, 1, g(3, 4), g(-50, 2)]],
  [26, 0xe0, 4, 60, 10],
  [27, 0x24, 25, [5, 1, 10, 3, 4]],
  [19, 0x5b, string("label"), 1, 0, s(1), s(1)],
  [28, 0x24, string("key"), 8, 1, 10, string("value")],
  cell("TOP"),
  [18, 0xf7, 0, [4, 3, 2], [0, 30], s(100), s(0)],
  [17, 0x3a, s(0), s(50), [8, 0, 1, g(100, 10), g(5, 100)]],
];
