/** What a back end has done so far. It is counted and not timed, so it is the same on every device. */
export interface GpuWork {
  pixels: number;
  /** Tiles of 16×16 pixels that any shape reaches, and those of them that were handed to the CPU. */
  tiles: number;
  tilesOnCpu: number;
  bytesUploaded: number;
  bytesRead: number;
  dispatches: number;
  /** Over all pixels: the shapes in the list of the pixel's tile, and those that it looked into. See docs/gpu.md. */
  shapesListed: number;
  shapesVisited: number;
  /** It stops growing once the buffers have the size that the stamps need. */
  buffersMade: number;
}

export function noWork(): GpuWork {
  return {
    pixels: 0,
    tiles: 0,
    tilesOnCpu: 0,
    bytesUploaded: 0,
    bytesRead: 0,
    dispatches: 0,
    shapesListed: 0,
    shapesVisited: 0,
    buffersMade: 0,
  };
}

/** Such as "3 of 4,096 tiles (0.07%) were handed to the CPU." */
export function handOverText({tiles, tilesOnCpu}: GpuWork): string {
  const share = (tilesOnCpu / Math.max(tiles, 1)).toLocaleString("en-US", {
    style: "percent",
    maximumSignificantDigits: 2,
  });
  return `${tilesOnCpu.toLocaleString("en-US")} of ${tiles.toLocaleString("en-US")} tiles (${share}) were handed to the CPU.`;
}
