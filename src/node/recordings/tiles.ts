import {existsSync, readdirSync} from "node:fs";
import {join} from "node:path";
import {InputError} from "../../lib/base/errors.js";
import {type DecodedImage, RECORDING} from "../../lib/raster/recording/samples.js";
import {readBytes} from "../read.js";
import {statedTop} from "./facts.js";

const TILE = /^r(\d+)_c(\d+)\.(npy|png|tiff?|bmp)$/i;

/**
 * A folder of files named like r000_c000.png, counted from the top left. Its index.json, if it has one, gives their margin.
 * The last row and column may reach past the window.
 */
export async function fromTiles(
  folder: string,
  window: {width: number; height: number},
  decode: (path: string) => Promise<DecodedImage>,
): Promise<DecodedImage> {
  const tiles = readdirSync(folder)
    .flatMap((name) => {
      const [, row, column] = TILE.exec(name) ?? [];
      return row ? {name, row: Number(row), column: Number(column)} : [];
    })
    .sort((a, b) => a.row - b.row || a.column - b.column);
  if (tiles.length === 0) {
    throw new InputError(`${folder} is neither a finished Zarr store nor a folder of tiles named like r000_c000.png.`);
  }
  const indexFile = join(folder, "index.json");
  const text = existsSync(indexFile) ? new TextDecoder().decode(readBytes(indexFile)) : "";
  const top = statedTop(text);
  const {width, height, margin = 0}: typeof window & {margin?: number} = top === undefined ? window : JSON.parse(text);
  RECORDING.checkSize(width, height);

  const first = await decode(join(folder, tiles[0].name));
  const [across, down] = [first.width - 2 * margin, first.height - 2 * margin];
  const [columns, rows] = [Math.ceil(width / across), Math.ceil(height / down)];
  const isInPlace = ({row, column}: (typeof tiles)[0], i: number): boolean =>
    row * columns + column === i && column < columns;
  if (tiles.length !== columns * rows || !tiles.every(isInPlace)) {
    throw new InputError(
      `${folder} has ${tiles.length} tiles, and ${width}×${height} pixels need ${rows} rows of ${columns}, each ${across}×${down}, counted from r000_c000. Finish the job, or give the window that it was made with.`,
    );
  }
  const values = new (first.values.constructor as Uint8ArrayConstructor)(width * height);
  for (const {name, row, column} of tiles) {
    const tile = await decode(join(folder, name));
    const [wide, high] = [Math.min(across, width - column * across), Math.min(down, height - row * down)];
    if (
      tile.width < wide + 2 * margin ||
      tile.height < high + 2 * margin ||
      tile.width > first.width ||
      tile.height > first.height ||
      tile.white !== first.white
    ) {
      throw new InputError(`${join(folder, name)} differs from the first tile in its size or its bits.`);
    }
    for (let y = 0; y < high; y++) {
      const start = (y + margin) * tile.width + margin;
      values.set(tile.values.subarray(start, start + wide), (row * down + y) * width + column * across);
    }
  }
  // A BMP's palette has already spread its values from black to white.
  return {width, height, values, white: first.white, top: /bmp$/i.test(tiles[0].name) ? undefined : top};
}
