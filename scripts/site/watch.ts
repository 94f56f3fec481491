import {type FSWatcher, readdirSync, watch} from "node:fs";
import {join, relative} from "node:path";

/** Milliseconds without a change, after which edits are reported together. */
const QUIET = 30;

/** Reports the files under a folder that have been edited, by their paths from here. Gives a function that ends the watch. */
export function watchEdits(root: string, onEdits: (files: string[]) => void): () => void {
  const edited = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  // One watcher a folder: on Linux, a recursive one loses a file once an editor has saved it by renaming.
  const watchers = new Map<string, FSWatcher>();
  function watchFolders(folder: string): void {
    if (!watchers.has(folder))
      watchers.set(folder, watch(folder, (_, name) => changed(join(folder, name ?? ""))).unref());
    for (const entry of readdirSync(folder, {withFileTypes: true}))
      if (entry.isDirectory() && !entry.name.startsWith(".")) watchFolders(join(folder, entry.name));
  }
  function changed(file: string): void {
    edited.add(relative(".", file));
    clearTimeout(timer);
    timer = setTimeout(() => {
      watchFolders(root);
      const files = [...edited];
      edited.clear();
      onEdits(files);
    }, QUIET);
  }
  watchFolders(root);
  return () => {
    clearTimeout(timer);
    for (const watcher of watchers.values()) watcher.close();
  };
}
