import {type FileEntry, Uint8ArrayReader, ZipReader} from "@zip.js/zip.js";
import {InputError} from "../../../base/errors.js";
import {quote} from "../../names.js";
import {checkInflation} from "../inflate.js";
import {damaged} from "../reading.js";
import type {Member} from "./archive.js";
import {Collector} from "./collector.js";

/** Stored, Deflate and Deflate64. */
const METHODS = [0, 8, 9];

export async function zipMembers(bytes: Uint8Array, fileBytes: number): Promise<Member[]> {
  const reader = new ZipReader(new Uint8ArrayReader(bytes), {useWebWorkers: false, checkSignature: true});
  const entries = await reader.getEntries().catch((error: Error) => {
    throw damaged("zip", "its list of files", `${error.message.toLowerCase()}, as when it is truncated`);
  });
  return entries.flatMap((entry) =>
    entry.directory ? [] : [{name: entry.filename, read: (most?: number) => contentOf(entry, fileBytes, most)}],
  );
}

async function contentOf(entry: FileEntry, fileBytes: number, most = Infinity): Promise<Uint8Array> {
  const name = quote(entry.filename);
  if (entry.encrypted || !METHODS.includes(entry.compressionMethod)) {
    const cause = entry.encrypted ? "is encrypted" : "has a compression other than Deflate";
    throw new InputError(`${name} in the zip file ${cause}. Extract it first.`);
  }
  if (most === Infinity) checkInflation(entry.uncompressedSize, fileBytes, fileBytes);
  const output = new Collector(fileBytes);
  const write = (chunk: Uint8Array): void => {
    output.add(chunk);
    if (output.length >= most) throw new RangeError("That is enough.");
  };
  await entry.getData(new WritableStream({write})).catch((error: Error) => {
    if (output.length >= most) return;
    throw error instanceof InputError ? error : damaged("zip", name, `decompression fails (${error.message})`);
  });
  return output.bytes();
}
