/** Another rasterizer's picture of a whole window. Row 0 is the top row. */
export interface Recording {
  /** Its size in samples. */
  readonly width: number;
  readonly height: number;
  readonly values: Uint8Array | Uint16Array | Float32Array;
  /** The value of a sample that is wholly covered. */
  readonly full: number;
  /** Samples along each side of a pixel: 1 for grey levels, 8 for micropixels. */
  readonly scale: number;
}
