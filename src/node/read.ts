import {readFileSync} from "node:fs";
import {InputError} from "../lib/base/errors.js";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file. Check the path",
  ENOTDIR: "there is no such file. Check the path",
  EACCES: "permission is denied. Check the file's permissions",
  EISDIR: "it is a folder. Name a file",
  ERR_FS_FILE_TOO_LARGE: "it is larger than 2 GB, which is the limit. Export only the cells and layers that you need",
};

export function readBytes(file: string): Uint8Array {
  try {
    return readFileSync(file);
  } catch (error) {
    const {code = "", message} = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot read ${file}: ${CAUSES[code] ?? message}.`);
  }
}
