// A folder of one file a block, which can be resumed and shared among shards. A file gets its name only once it is
// whole, so the files themselves are the record of progress. The file that readers open is written last of all.
import {randomUUID} from "node:crypto";
import * as fs from "node:fs";
import {dirname, join} from "node:path";
import type {Cut, Place} from "../../lib/raster/engine/blocks.js";
import type {Sink} from "./container.js";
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

  function store(name: string, write: (fd: number) => void): void {
    const fd = fs.openSync(partial, "w");
    write(fd);
    fs.closeSync(fd);
    if (dirname(at(name)) !== lastFolder) fs.mkdirSync(dirname(at(name)), {recursive: true});
    lastFolder = dirname(at(name));
    fs.renameSync(partial, at(name));
  }

  return {
    has: (place) => !begun && Boolean(fs.statSync(at(nameOf(place)), {throwIfNoEntry: false})?.size),
    put(block, bytes) {
      if (sparse && block.fill === 0) return;
      store(nameOf(block), (fd) => {
        fs.writeFileSync(fd, block.fill === 0 ? withoutLastZeros(bytes) : bytes);
        if (block.fill === 0) fs.ftruncateSync(fd, bytes.length);
      });
    },
    finish() {
      const last = at(descriptions[descriptions.length - 1][0]);
      fs.writeFileSync(done(index), "");
      // Each shard marks itself before it looks, so at least one of them sees every mark.
      const waiting = Array.from({length: count}, (_, i) => i + 1).filter((shard) => !fs.existsSync(done(shard)));
      if (fs.existsSync(last)) {
        fs.rmSync(done(index), {force: true});
        return [];
      }
      if (waiting.length > 0) return waiting;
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
      fs.rmSync(partial, {force: true});
      if (!(hopeless && begun && count === 1)) return;
      remove((name) => !before.has(name));
      if (created) fs.rmdirSync(path);
    },
  };
}

const trimmed = new WeakMap<Uint8Array, Uint8Array>();

/** An empty .npy or BMP is a header and then zeros, which the file system need not store. */
function withoutLastZeros(bytes: Uint8Array): Uint8Array {
  const start = trimmed.get(bytes) ?? bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
  trimmed.set(bytes, start);
  return start;
}
