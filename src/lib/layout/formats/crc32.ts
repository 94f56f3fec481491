// fflate neither checks nor exports CRC-32. This is the usual table method, four bytes a step.
const TABLE = new Int32Array(1024);
for (let i = 0; i < 256; i++) {
  let crc = i;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  TABLE[i] = crc;
}
for (let i = 256; i < 1024; i++) TABLE[i] = TABLE[TABLE[i - 256] & 255] ^ (TABLE[i - 256] >>> 8);

/** The CRC-32 of gzip and of OASIS. */
export function crc32(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = -1;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) {
    const word = crc ^ view.getInt32(at, true);
    crc =
      TABLE[768 + (word & 255)] ^
      TABLE[512 + ((word >>> 8) & 255)] ^
      TABLE[256 + ((word >>> 16) & 255)] ^
      TABLE[word >>> 24];
  }
  for (; at < bytes.length; at++) crc = TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}
