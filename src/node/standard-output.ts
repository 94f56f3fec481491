// What is written to standard output, in place of a file.
import {randomUUID} from "node:crypto";
import {createReadStream, openSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";

/** Returns the number of bytes. A chunk's memory may be used again for the next. */
export async function writeStandardOutput(chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<number> {
  let size = 0;
  for await (const chunk of chunks) {
    await new Promise((resolve, reject) =>
      process.stdout.write(chunk, (error) => (error ? reject(error) : resolve(0))),
    );
    size += chunk.length;
  }
  return size;
}

/** Most formats are not written from first byte to last. So `write` fills a temporary file, which is then passed on. */
export async function throughTemporaryFile<Result>(extension: string, write: (path: string) => Promise<Result>) {
  const path = join(tmpdir(), `micropixel-${randomUUID()}.${extension}`);
  const result = await write(path);
  const fd = openSync(path, "r");
  // The file lasts while it is open, and nothing is left however the process ends.
  rmSync(path);
  await writeStandardOutput(createReadStream("", {fd}));
  return result;
}
