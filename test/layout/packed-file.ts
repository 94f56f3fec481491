import {Uint8ArrayReader, Uint8ArrayWriter, ZipWriter} from "@zip.js/zip.js";
import {packTar} from "modern-tar";

export async function zip(files, options = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), {useWebWorkers: false, ...options});
  for (const [name, content] of Object.entries(files))
    await writer.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))));
  return writer.close();
}

export const tar = (files) =>
  packTar(Object.entries(files).map(([name, content]) => ({header: {name, size: content.length}, body: content})));

/** What `xz` makes of the JSON layout [{"rect": [0, 0, 1, 1]}]. */
export const XZ = Buffer.from(
  "/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQAXW3sicmVjdCI6IFswLCAwLCAxLCAxXX1dAO9I+WCK4crpAAEwGI4brOwftvN9AQAAAAAEWVo=",
  "base64",
);
