// Writing, and what to say when it fails.

import {accessSync, constants, existsSync, renameSync, statSync, writeSync} from "node:fs";
import {dirname} from "node:path";
import {isatty} from "node:tty";
import {InputError} from "../../lib/base/errors.js";
import {STANDARD} from "../read.js";
import {sleep} from "../sleep.js";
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
  if (path === STANDARD) {
    if (isatty(1)) throw refuse("standard output is a terminal. Pipe it into a program, or name a file with --out");
    return;
  }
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

/** What Windows says while a viewer or a virus scanner holds a file. */
const BUSY = ["EPERM", "EBUSY", "EACCES"];
/** In milliseconds: about three seconds in all. */
const PAUSES = [25, 50, 100, 200, 400, 800, 1600];

/** Gives a finished file its name, and tries again for a while if that is busy. Returns the error if it stays so. */
export function renamePatiently(from: string, to: string): NodeJS.ErrnoException | undefined {
  for (let tries = 0; ; tries++) {
    try {
      renameSync(from, to);
      return undefined;
    } catch (caught) {
      const error = caught as NodeJS.ErrnoException;
      if (error.code === "ENOENT") throw error;
      if (!BUSY.includes(error.code ?? "") || tries === PAUSES.length) return error;
      sleep(PAUSES[tries]);
    }
  }
}

/** For a finished file that could not get its name, and is now at `kept`. */
export function keptElsewhere(path: string, kept: string, {code}: NodeJS.ErrnoException): DiskError {
  return new DiskError(
    `Cannot replace ${path} (${code}): another program may hold it open. The finished file is kept as ${kept}. Close that program, and rename the file.`,
  );
}

/**
 * Linux caches a longer write in large pages, which a virtual machine has often given back to its host. Getting them again
 * doubles the system's time.
 */
const LONGEST_WRITE = 2 ** 15;

/** A write can stop short, as when the disk fills. The next one then says why. */
export function writeAt(fd: number, bytes: Uint8Array, position: number, start = 0, end = bytes.length): void {
  for (let at = start; at < end; ) {
    const place = position + at - start;
    at += writeSync(fd, bytes, at, Math.min(end - at, LONGEST_WRITE - (place % LONGEST_WRITE)), place);
  }
}
