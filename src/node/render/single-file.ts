// A file that appears whole or not at all: it grows under a hidden name beside its place, and is renamed at the end.
import * as fs from "node:fs";
import {hostname} from "node:os";
import {basename, dirname, join, parse} from "node:path";
import {formatCount} from "../../lib/layout/limits.js";
import type {Sink} from "./container.js";
import {DiskError, keptElsewhere, renamePatiently} from "./disk.js";

/** On these, a command removes what it has half written. */
export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface FileContent {
  put: Sink["put"];
  end(): void;
}

/** `size` is the file's, where that is known beforehand. The file then starts as that many zeros. */
export function singleFile(path: string, begin: (fd: number) => FileContent, size = 0): Sink {
  const old = fs.statSync(path, {throwIfNoEntry: false});
  const target = old ? fs.realpathSync(path) : path;
  const folder = dirname(target);
  const prefix = `.${basename(target).slice(0, 40)}.${hostname()}.`;
  removeOrphans(folder, prefix);
  checkRoom(path, folder, size);
  const partial = join(folder, `${prefix}${process.pid}.partial`);
  const fd = fs.openSync(partial, "wx");
  let isWhole = false;
  const abandon = (): void => {
    if (!isWhole) fs.rmSync(partial, {force: true});
  };
  try {
    if (old && old.mode !== fs.fstatSync(fd).mode) fs.fchmodSync(fd, old.mode);
    fs.ftruncateSync(fd, size);
    const {put, end} = begin(fd);
    const finish = (): number[] => {
      end();
      fs.closeSync(fd);
      isWhole = true;
      const failure = renamePatiently(partial, target);
      if (failure) throw keptElsewhere(path, keep(partial, target), failure);
      return [];
    };
    return {fd, put, finish, abandon};
  } catch (error) {
    abandon();
    throw error;
  }
}

/** Moves a finished file to a visible name beside its place, as in mask.new1.tif, where no later run clears it away. */
function keep(partial: string, target: string): string {
  const {dir, name, ext} = parse(target);
  const nameAt = (serial: number): string => join(dir, `${name}.new${serial}${ext}`);
  let serial = 1;
  while (fs.existsSync(nameAt(serial))) serial++;
  if (!renamePatiently(partial, nameAt(serial))) return nameAt(serial);
  try {
    // A scanner may hold the new file itself, which can then still be read.
    fs.copyFileSync(partial, nameAt(serial), fs.constants.COPYFILE_EXCL);
    return nameAt(serial);
  } catch {
    return partial;
  }
}

function checkRoom(path: string, folder: string, size: number): void {
  const {bavail, bsize, blocks} = fs.statfsSync(folder);
  // Some network and virtual file systems report no size at all.
  if (blocks === 0 || size <= bavail * bsize) return;
  throw new DiskError(
    `Cannot write ${path}: the disk is too full. The file needs ${formatCount(size)} bytes, and ${formatCount(bavail * bsize)} are free. Free some space, or write a compressed format such as .tif.`,
  );
}

/** A process that is killed outright cannot remove its partial file, so the next one to write that name does. */
function removeOrphans(folder: string, prefix: string): void {
  for (const name of fs.readdirSync(folder)) {
    const pid = name.startsWith(prefix) && /^(\d+)\.partial$/.exec(name.slice(prefix.length))?.[1];
    if (pid && !isAnotherProcess(Number(pid))) fs.rmSync(join(folder, name), {force: true});
  }
}

function isAnotherProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
