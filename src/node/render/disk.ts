// Writing, and what to say when it fails.
import {accessSync, constants, existsSync, statSync, writeSync} from "node:fs";
import {dirname} from "node:path";
import {InputError} from "../../lib/base/errors.js";
import {isFolder, type Output} from "./job.js";

const FULL = "Free some space, or choose another place with --out";
const DENIED = "permission is denied. Check the permissions, or choose another place with --out";
const CAUSES: Record<string, string> = {
  ENOSPC: `the disk is full. ${FULL}`,
  EDQUOT: `your disk quota is used up. ${FULL}`,
  EFBIG:
    "the file is larger than the file system or `ulimit -f` allows. Choose another disk, or write .zarr or --tiles",
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: "the file system is read-only. Choose another place with --out",
  ENOENT: "its folder does not exist. Create the folder, or check the path",
  ENOTDIR: "part of the path is a file, not a folder. Check the path",
  ENAMETOOLONG: "the name is too long. Choose a shorter one",
};

/** A failure to write, as opposed to a refusal of the job itself. */
export class DiskError extends InputError {}

/** Turns a system error into a message about the output. Any other error passes through. */
export function explained(error: unknown, path: string): unknown {
  const {code = "", syscall, message} = error as NodeJS.ErrnoException;
  return syscall ? new DiskError(`Cannot write ${path}: ${CAUSES[code] ?? message}.`) : error;
}

/** Refuses a place that cannot take the output, or that holds one of the files being read. */
export function checkPlace(output: Partial<Output> & {path: string}, inputs: readonly string[]): void {
  const {path} = output;
  const refuse = (cause: string): InputError => new InputError(`Cannot write ${path}: ${cause}.`);
  const found = statSync(path, {bigint: true, throwIfNoEntry: false});
  if (!found) {
    accessSync(`${dirname(path)}/`, constants.W_OK);
    return;
  }
  for (const input of inputs.filter((name) => existsSync(name))) {
    const {dev, ino} = statSync(input, {bigint: true});
    if (dev === found.dev && ino === found.ino)
      throw refuse("it is an input of this job. Choose another name with --out");
  }
  if (isFolder(output)) {
    if (!found.isDirectory()) throw refuse("it is a file, and this output is a folder. Choose another name with --out");
  } else if (found.isDirectory()) throw refuse("it is a folder. Name a file with --out, or add --tiles");
  else if (!found.isFile()) throw refuse("it is a device or a pipe. Name an ordinary file with --out");
  accessSync(path, constants.W_OK);
}

/** A write can stop short, as when the disk fills. The next one then says why. */
export function writeAt(fd: number, bytes: Uint8Array, position: number, start = 0, end = bytes.length): void {
  for (let at = start; at < end; ) at += writeSync(fd, bytes, at, Math.min(end - at, 2 ** 30), position + at - start);
}
