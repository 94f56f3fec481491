// Another rasterizer's output, in any form that `micropixel render` can write.
import {createHash} from "node:crypto";
import {existsSync, statSync} from "node:fs";
import {extname, join} from "node:path";
import {InputError} from "../../lib/base/errors.js";
import {bytesOf} from "../../lib/base/image.js";
import {decodeRecording, fitPasses, type Recording} from "../../lib/raster/recording/recording.js";
import type {DecodedImage} from "../../lib/raster/recording/samples.js";
import {readBytes} from "../read.js";
import {passPaths} from "../render/job.js";
import {fromTiles} from "./tiles.js";

export interface RecordingOptions {
  readonly full?: number;
  /** With several, mask.tif stands for mask.pass1.tif and so on. */
  readonly passes?: number;
  /** The writer's. A picture whose brightest value is their highest is taken to count in them. */
  readonly levels?: number;
}

/** The hash is that of a single file's bytes, and otherwise of the samples. */
export async function readRecordingAt(
  path: string,
  window: {width: number; height: number},
  {full, passes = 1, levels}: RecordingOptions = {},
): Promise<{recording: Recording; sha256: string}> {
  const paths = passPaths({path, tiles: extname(path.replace(/[/\\]+$/, "")) === ""}, passes);
  const missing = paths.find((each) => !existsSync(each));
  if (missing && passes > 1) {
    throw new InputError(
      `A recording of ${passes} passes is the files ${paths[0]} to ${paths.at(-1)}, and there is no ${missing}.`,
    );
  }
  const hash = createHash("sha256");
  const pictures: DecodedImage[] = [];
  for (const each of paths) {
    const isFolder = statSync(each, {throwIfNoEntry: false})?.isDirectory();
    const picture = isFolder ? await fromFolder(each, window) : await fromFile(each);
    hash.update(isFolder ? bytesOf(picture.values) : readBytes(each));
    const countsInLevels =
      levels && picture.values.includes(levels - 1) && !picture.values.some((value) => value >= levels);
    pictures.push({...picture, top: picture.top ?? (countsInLevels ? levels - 1 : undefined)});
  }
  return {recording: fitPasses(pictures, window, full), sha256: hash.digest("hex")};
}

export async function fromFile(path: string): Promise<DecodedImage> {
  const bytes = readBytes(path);
  const isTiff = /^(II[*+]\0|MM\0[*+])/.test(String.fromCharCode(...bytes.subarray(0, 4)));
  return isTiff ? (await import("./tiff.js")).fromTiff(bytes) : decodeRecording(bytes);
}

async function fromFolder(path: string, window: {width: number; height: number}): Promise<DecodedImage> {
  const isZarr = [".zarray", "zarr.json"].some((name) => existsSync(join(path, name)));
  return isZarr ? (await import("./zarr.js")).fromZarr(path) : fromTiles(path, window, fromFile);
}
