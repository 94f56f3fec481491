import {InputError, option} from "../base/errors.js";
import {readGds} from "./formats/gds/read.js";
import {readGlp} from "./formats/glp.js";
import {gunzip} from "./formats/inflate.js";
import {readJson} from "./formats/json/read.js";
import {readOasis} from "./formats/oasis/read.js";
import type {Member} from "./formats/packed/archive.js";
import type {FileChoices, LoadOptions, ReadOptions} from "./formats/reading.js";
import {mayBeBrotli, recognize} from "./formats/recognize.js";
import {LIMITS, layoutTooLarge} from "./limits.js";
import type {Layout} from "./model.js";
import {quote} from "./names.js";

export type {FileChoices, LoadOptions, ReadOptions};

const READERS = {GDSII: readGds, OASIS: readOasis, GLP: readGlp, JSON: readJson};

/**
 * Reads any layout file, compressed or in an archive too. Its format is recognised by content, and the libraries for
 * the rarer ones are loaded only when a file needs them. Rejects with InputError if the file is refused.
 */
export async function loadLayout(content: Uint8Array | ArrayBuffer, options: LoadOptions = {}): Promise<Layout> {
  const file = new Unwrapping("loadLayout", content, options);
  try {
    for (let inner = await unwrapped(file); inner; inner = await unwrapped(file)) file.enter(inner);
    const isDxf = recognize(file.bytes) === "DXF";
    warnOfUnused(options, isDxf, file.member !== undefined);
    return file.read(isDxf ? (await import("./formats/dxf/read.js")).readDxf : undefined);
  } catch (error) {
    throw file.explained(error);
  }
}

/** Reads GDSII, OASIS, .glp or JSON, plain or gzipped, without waiting. Throws InputError if the file is refused. */
export function readLayout(content: Uint8Array | ArrayBuffer, options: ReadOptions = {}): Layout {
  const file = new Unwrapping("readLayout", content, options);
  try {
    while (recognize(file.bytes) === "gzip") file.enter(file.gunzipped());
    return file.read();
  } catch (error) {
    throw file.explained(error);
  }
}

/** What is inside the file's outermost wrapping, if it has one. */
async function unwrapped(file: Unwrapping): Promise<Uint8Array | undefined> {
  const {bytes, fileBytes} = file;
  if (mayBeBrotli(bytes)) return (await import("./formats/packed/brotli.js")).unbrotli(bytes, fileBytes);
  const format = recognize(bytes);
  if (format === "gzip") return file.gunzipped();
  if (format === "xz") return (await import("./formats/packed/xz.js")).unxz(bytes, fileBytes);
  if (format === "zip")
    return file.extract(await (await import("./formats/packed/zip.js")).zipMembers(bytes, fileBytes));
  if (format === "tar") return file.extract(await (await import("./formats/packed/tar.js")).tarMembers(bytes));
  return undefined;
}

function warnOfUnused(
  {unit, fillOutlines, joinWithin, member, onWarning}: LoadOptions,
  isDxf: boolean,
  inArchive: boolean,
) {
  for (const [name, value] of Object.entries(isDxf ? {} : {unit, fillOutlines, joinWithin})) {
    if (value !== undefined && value !== false) onWarning?.(`The file is not DXF, so ${option(name)} has no effect.`);
  }
  if (member !== undefined && !inArchive) onWarning?.(`The file is no archive, so ${option("member")} has no effect.`);
}

/** A file on its way out of its compression and archives. */
class Unwrapping {
  bytes: Uint8Array;
  /** The size of the file as it was given. */
  readonly fileBytes: number;
  /** The name of the file that was taken from an archive. */
  member: string | undefined;
  private depth = 0;

  constructor(
    caller: string,
    content: Uint8Array | ArrayBuffer,
    private readonly options: LoadOptions,
  ) {
    const bytes = content instanceof ArrayBuffer ? new Uint8Array(content) : content;
    if (!ArrayBuffer.isView(bytes)) {
      throw new InputError(`${caller} takes a file's bytes, as a Uint8Array or an ArrayBuffer. Read the file first.`);
    }
    if (bytes.length > LIMITS.fileBytes) throw layoutTooLarge(LIMITS.fileBytes, "bytes");
    // Node's Buffer is a subclass whose views are slow to make.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.fileBytes = bytes.length;
  }

  enter(inner: Uint8Array): void {
    if (this.depth === LIMITS.wrappings)
      throw layoutTooLarge(LIMITS.wrappings, "layers of gzip or other packing around it");
    this.bytes = inner;
    this.depth++;
  }

  gunzipped(): Uint8Array {
    const onProgress = (share: number): void => this.report(share / 2);
    return gunzip(this.bytes, {fileBytes: this.fileBytes, onStart: recognize, onProgress});
  }

  async extract(members: readonly Member[]): Promise<Uint8Array> {
    const {chooseMember} = await import("./formats/packed/archive.js");
    const member = await chooseMember(members, this.member === undefined ? this.options.member : undefined);
    const content = await member.read();
    this.member = member.name;
    return content;
  }

  read(reader?: (bytes: Uint8Array, options: LoadOptions) => Layout): Layout {
    const format = recognize(this.bytes);
    const read = reader ?? READERS[format as keyof typeof READERS];
    const what = format === "zip" || format === "tar" ? `a ${format} archive` : format;
    if (!read) throw new InputError(`The file is ${what}, which readLayout does not read. Await loadLayout instead.`);
    const layout = read(this.bytes, {...this.options, onProgress: (share) => this.report(share)}, this.fileBytes);
    this.options.onProgress?.(1);
    return layout;
  }

  /** An error about what is inside, with a word on where that is. */
  explained(error: unknown): unknown {
    if (!(error instanceof InputError) || this.depth === 0) return error;
    const within = this.member === undefined ? "" : `${quote(this.member)} in the archive: `;
    const counted = /byte \d/.test(error.message) ? " (Bytes are counted after decompression.)" : "";
    return new InputError(`${within}${error.message}${counted}`);
  }

  /** Each wrapping takes half of the progress that is left. */
  private report(share: number): void {
    this.options.onProgress?.(1 - (1 - share) / 2 ** this.depth);
  }
}
