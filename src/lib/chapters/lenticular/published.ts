/**
 * From S.-H. Kim et al., "A 36fps SXGA 3D Display Processor with a Programmable 3D Graphics Rendering Engine",
 * ISSCC 2007, paper 15.4.
 */
export const PUBLISHED = {
  /** The share of external memory accesses that working line by line saves. */
  trafficSaved: 0.733,
  /** The share of internal memory that is left once interpolation and multiplexing are combined. */
  buffersLeft: 0.495,
  /** A line's share of a view. */
  lineShare: 0.003,
  framesPerSecond: 36,
  clock: 50e6,
  texelsPerSecond: 400e6,
  cache: {bytes: 8192, line: 64, ways: 2, banks: 4, ports: 2},
} as const;
