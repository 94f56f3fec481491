// A folder of one file a block, which can be resumed and shared among shards. A file gets its name only once it is
// whole, so the files themselves are the record of progress. The file that readers open is written last of all.

import {randomUUID} from "node:crypto";
import * as fs from "node:fs";
import {dirname, join} from "node:path";
import {formatCount} from "../../lib/layout/limits.js";
import {listOf} from "../../lib/layout/names.js";
import {blockCount, type Cut, type Place, placeAt} from "../../lib/raster/engine/blocks.js";
import type {Sink} from "./container.js";
import {DiskError, keptElsewhere, renamePatiently} from "./disk.js";
import type {Job} from "./job.js";
import {claimFolder} from "./job-state.js";

export interface FolderContent {
  readonly cut: Cut;
  nameOf(place: Place): string;
  /** Blocks that are known to be empty get no file. */
  readonly sparse?: boolean;
  /** The files that describe the whole, each as a series of texts. The last one marks the folder as complete. */
  readonly descriptions: readonly (readonly [name: string, texts: Iterable<string>])[];
}

/** What a run leaves while it works, and what a shard leaves when it is done. */
const TRACE = /^\.(partial|done)-\d+-of-\d+/;

export function folder(job: Job, {cut, nameOf, sparse, descriptions}: FolderContent): Sink {
  const {path, shard: {index, count} = {index: 1, count: 1}} = job;
  const created = fs.mkdirSync(path, {recursive: true}) !== undefined;
  const at = (name: string): string => join(path, name);
  const remove = (test: (name: string) => boolean): void => {
    for (const name of fs.readdirSync(path).filter(test)) fs.rmSync(at(name), {force: true, recursive: true});
  };
  const before = new Set(fs.readdirSync(path));
  const begun = claimFolder(job, cut);
  const prefix = `.partial-${index}-of-${count}-`;
  remove((name) => name.startsWith(prefix));
  const partial = at(prefix + randomUUID());
  const done = (shard: number): string => at(`.done-${shard}-of-${count}`);
  let lastFolder = path;
  /** Whether the partial file is whole, and could not be given its name. */
  let isStranded = false;
  /** The blocks that this run found empty, and gave no file. */
  const skipped = new Uint8Array(blockCount(job.grid, cut).total);

  function store(name: string, write: (fd: number) => void): void {
    const fd = fs.openSync(partial, "w");
    write(fd);
    fs.closeSync(fd);
    if (dirname(at(name)) !== lastFolder) fs.mkdirSync(dirname(at(name)), {recursive: true});
    lastFolder = dirname(at(name));
    const failure = renamePatiently(partial, at(name));
    isStranded = failure !== undefined;
    if (failure) throw keptElsewhere(at(name), partial, failure);
  }

  const isStored = (place: Place): boolean => Boolean(fs.statSync(at(nameOf(place)), {throwIfNoEntry: false})?.size);

  /** How many files each shard lacks, of those that lack any. A scratch file system may purge them at any time. */
  function missingFiles(isEmpty: (place: Place) => boolean): Map<number, number> {
    const missing = new Map<number, number>();
    for (let i = 0; i < skipped.length; i++) {
      if (skipped[i]) continue;
      const place = placeAt(job.grid, cut, i);
      if (isStored(place) || (sparse && isEmpty(place))) continue;
      missing.set((i % count) + 1, (missing.get((i % count) + 1) ?? 0) + 1);
    }
    return missing;
  }

  return {
    has: (place) => !begun && isStored(place),
    put(block, bytes) {
      skipped[block.index] = Number(sparse === true && block.fill === 0);
      if (skipped[block.index]) return;
      store(nameOf(block), (fd) => {
        fs.writeFileSync(fd, block.fill === 0 ? withoutLastZeros(bytes) : bytes);
        if (block.fill === 0) fs.ftruncateSync(fd, bytes.length);
      });
    },
    finish(isEmpty = () => false) {
      const last = at(descriptions[descriptions.length - 1][0]);
      fs.writeFileSync(done(index), "");
      // Each shard marks itself before it looks, so at least one of them sees every mark.
      const shards = Array.from({length: count}, (_, i) => i + 1);
      const waiting = shards.filter((shard) => !fs.existsSync(done(shard)));
      const wasWhole = fs.existsSync(last);
      if (waiting.length > 0 && !wasWhole) return waiting;
      const missing = missingFiles(isEmpty);
      if (missing.size > 0) {
        fs.rmSync(last, {force: true});
        for (const shard of shards) {
          if (missing.has(shard)) fs.rmSync(done(shard), {force: true});
          else fs.writeFileSync(done(shard), "");
        }
        throw filesAreMissing(path, missing, count);
      }
      if (wasWhole) {
        fs.rmSync(done(index), {force: true});
        return [];
      }
      try {
        for (const [name, texts] of descriptions) {
          store(name, (fd) => {
            for (const text of texts) fs.writeFileSync(fd, text);
          });
        }
      } catch (error) {
        // Another shard finished at the same moment, and cleared our partial file away.
        if (!fs.existsSync(last)) throw error;
      }
      remove((name) => TRACE.test(name));
      return [];
    },
    abandon(hopeless) {
      if (!isStranded) fs.rmSync(partial, {force: true});
      if (!(hopeless && begun && count === 1)) return;
      remove((name) => !before.has(name));
      if (created) fs.rmdirSync(path);
    },
  };
}

function filesAreMissing(path: string, missing: ReadonlyMap<number, number>, count: number): DiskError {
  const files = [...missing.values()].reduce((sum, some) => sum + some);
  const shards = [...missing.keys()].sort((a, b) => a - b).map((shard) => `${shard}/${count}`);
  const cure = count > 1 ? `Run these shards again: ${listOf(shards, 200)}` : "Run the command again";
  return new DiskError(
    `${path} is not complete: ${formatCount(files)} of its stamps were written and are now missing. ${cure}.`,
  );
}

const trimmed = new WeakMap<Uint8Array, Uint8Array>();

/** An empty .npy or BMP is a header and then zeros, which the file system need not store. */
function withoutLastZeros(bytes: Uint8Array): Uint8Array {
  const start = trimmed.get(bytes) ?? bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
  trimmed.set(bytes, start);
  return start;
}
