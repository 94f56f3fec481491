// The flags that say where the pixels go, and in what form.

import {extname} from "node:path";
import {type Command, InvalidArgumentError, Option} from "commander";
import {InputError} from "../../lib/base/errors.js";
import type {ToneOptions} from "../../lib/base/tone.js";
import {STAMP_HEIGHT} from "../../lib/layout/grid.js";
import {FORMATS, formatsText, formatWith, toneFor} from "../../lib/output/formats.js";
import {STANDARD} from "../../node/read.js";
import {isFolder, type Output, type Shard} from "../../node/render/job.js";
import {levelsOption, wholeNumber} from "../flags.js";
import type {StageFlags} from "../optics-flags.js";

export interface OutputFlags extends ToneOptions, Pick<StageFlags, "distortion"> {
  readonly out: string;
  readonly format?: string;
  readonly tiles?: string;
  readonly strips?: boolean;
  readonly stamp?: readonly [number, number];
  readonly margin?: number;
  readonly bigtiff?: boolean;
  readonly shard?: Shard;
  readonly passes?: number;
}

const STAMP_SIDE = 16384;
const MOST_SHARDS = 100_000;
const FILE_EXTENSIONS = Object.values(FORMATS).flatMap(({extensions, encode}) => (encode ? extensions : []));

export function parseStamp(text: string): [number, number] {
  const [, width, height = width] = /^(\d+)(?:\s*[x×,]\s*(\d+))?$/i.exec(text.trim()) ?? [];
  if ([width, height].every((side) => Number(side) >= 1 && Number(side) <= STAMP_SIDE)) return [+width, +height];
  throw new InvalidArgumentError(
    `Give the width and height in pixels, such as 1080x1080, each from 1 to ${STAMP_SIDE}.`,
  );
}

function parseShard(text: string): Shard {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return {index, count};
  throw new InvalidArgumentError(
    `Give I/N with I from 1 to N, such as 1/3, 2/3 and 3/3. N can be up to ${MOST_SHARDS}.`,
  );
}

function parseBits(text: string): number {
  if (/^(1|4|8|16)$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give 1, 4, 8 or 16. For 32-bit floats, use --float.");
}

export function addOutputFlags(command: Command): Command {
  const tiles = new Option("--tiles <format>", "write one file a stamp, and index.json, into the folder --out");
  return command
    .requiredOption("--out <path>", `a ${formatsText()}, the folder for --tiles, or - for standard output`)
    .addOption(new Option("--format <format>", "of standard output (default: npy)").choices(FILE_EXTENSIONS))
    .option("--float", "float32 coverage 0..1 (default: 0..64 in .npy and Zarr, 0..255 in pictures)")
    .option("--bits <n>", "1, 4, 8 or 16 bits a pixel (default: 8, or 16 if the values need it)", parseBits)
    .addOption(levelsOption("how many grey levels"))
    .option(
      "--top <value>",
      "a full pixel's value (default: white in pictures, else levels - 1)",
      wholeNumber(1, 65535),
    )
    .addOption(tiles.choices(FILE_EXTENSIONS))
    .option("--stamp <WxH>", "pixels in a tile file, Zarr chunk or TIFF tile (default: 512x2048)", parseStamp)
    .option("--margin <pixels>", "overlap added on every side of each tile file", wholeNumber(0, STAMP_SIDE))
    .option("--strips", "write a .tif in strips, as plain ImageJ needs, in place of tiles")
    .option("--bigtiff", "write BigTIFF even below 4 GiB")
    .option("--shard <I/N>", "render part I of N, from 1, into a shared Zarr store or tile folder", parseShard);
}

/** Checks the flags against one another. It needs no layout, so a mistake is reported at once. */
export function outputOf(flags: OutputFlags): Output {
  const {out: path, stamp, margin = 0, shard} = flags;
  if (flags.format && path !== STANDARD)
    throw new InputError("--format is for --out -. A file's name says its format.");
  if (path === STANDARD && (flags.tiles || (flags.passes ?? 1) > 1)) {
    throw new InputError(
      `Standard output takes one file, so --out - cannot go with ${flags.tiles ? "--tiles" : "--passes"}.`,
    );
  }
  const extension = path === STANDARD ? (flags.format ?? "npy") : extname(path).slice(1).toLowerCase();
  const format = formatWith(flags.tiles ?? extension);
  const tiles = flags.tiles !== undefined;
  if (!format) {
    throw new InputError(
      `The name ${JSON.stringify(path)} does not say which format to write. End it in ${formatsText()}, or add --tiles for a folder of files.`,
    );
  }
  if (tiles && (formatWith(extension) || path === "")) {
    throw new InputError(`--tiles writes a folder. Give --out a folder's name, not ${JSON.stringify(path)}.`);
  }
  const tone = toneFor(format, flags);
  const output = {
    path,
    format,
    tiles,
    tone,
    stamp,
    margin,
    shard,
    strips: flags.strips,
    bigtiff: flags.bigtiff ?? (flags.tiles ?? extension) === "btf",
  };
  if (margin > 0 && !tiles) throw new InputError("Only separate files can overlap, so --margin needs --tiles.");
  if (shard && !isFolder(output)) throw new InputError("Shards cannot share one file. Write .zarr, or add --tiles.");
  if (output.bigtiff && format !== "tif") throw new InputError("--bigtiff needs a .tif file, or --tiles tif.");
  if (flags.strips && format !== "tif") throw new InputError("--strips needs a .tif file.");
  if (Math.max(...(stamp ?? [STAMP_HEIGHT])) + 2 * margin > STAMP_SIDE) {
    throw new InputError(
      `A stamp with its margins is limited to ${STAMP_SIDE} pixels a side. Make one of them smaller.`,
    );
  }
  if (stamp && !flags.distortion && !isFolder(output) && (format !== "tif" || flags.strips)) {
    console.error(
      `Warning: a .${format} file${flags.strips ? " in strips" : ""} is not divided, so --stamp has no effect. --tiles writes one file a stamp.`,
    );
  }
  return output;
}
