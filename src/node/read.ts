import {readFileSync, readSync} from "node:fs";
import {InputError} from "../lib/base/errors.js";
import {LIMITS} from "../lib/layout/limits.js";
import {sleep} from "./sleep.js";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file. Check the path",
  ENOTDIR: "there is no such file. Check the path",
  EACCES: "permission is denied. Check the file's permissions",
  EISDIR: "it is a folder. Name a file",
  ERR_FS_FILE_TOO_LARGE: "it is larger than 2 GB, which is the limit. Export only the cells and layers that you need",
};

/** In place of a file's name, it means standard input or output. */
export const STANDARD = "-";

let standardInput: Uint8Array | undefined;

/** Standard input is read once, and kept for whoever asks again. */
function readStandardInput(): Uint8Array {
  const chunks: Uint8Array[] = [];
  const room = Buffer.allocUnsafe(2 ** 20);
  for (let size = 0; !standardInput; ) {
    const length = readWhenReady(room);
    size += length;
    if (size > LIMITS.fileBytes) throw Object.assign(new RangeError(), {code: "ERR_FS_FILE_TOO_LARGE"});
    if (length === 0) standardInput = Buffer.concat(chunks);
    else chunks.push(Buffer.from(room.subarray(0, length)));
  }
  return standardInput;
}

/** The program that started us may have left its pipe non-blocking. */
function readWhenReady(room: Uint8Array): number {
  for (;;) {
    try {
      return readSync(0, room);
    } catch (error) {
      const {code} = error as NodeJS.ErrnoException;
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      sleep(5);
    }
  }
}

export function readBytes(file: string): Uint8Array {
  try {
    return file === STANDARD ? readStandardInput() : readFileSync(file);
  } catch (error) {
    const {code = "", message} = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot read ${file === STANDARD ? "standard input" : file}: ${CAUSES[code] ?? message}.`);
  }
}
