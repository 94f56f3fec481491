// The tests import this file too, so it holds nothing but the enum.

/** What the debug build counts: each way that the kernel can deal with a part of a stamp. */
export enum Route {
  /** A polygon was the same as an earlier one. */
  CopyDropped,
  /** A tile with no shapes. */
  EmptyTile,
  /** A tile that one rectangle fills. */
  SolidTile,
  IntegerTile,
  /** An integer tile whose summed shapes lay too deep for 32 bits, and which was drawn again. */
  OverflowedTile,
  FloatTile,
  /** Shapes were sorted straight into their tiles. */
  Binned,
  /** A block of curves was united before it was cut into tiles. */
  Curves,
  /** Its shapes crossed, or its edges spanned tiles, too often for that. */
  CurvesAbandoned,
  /** A cell was cut in two on the way to tiles. */
  Halved,
  /** A polygon with only axis-aligned edges became rectangles. */
  PolygonToRects,
  /** A cell smaller than a tile that one rectangle fills. */
  SolidCell,
  /** Shapes that overlap no other were added without a union. */
  LoneShapes,
  /** Shapes that touch no other were fractured without a sweep. */
  LonePieces,
  Squeezed,
  RanksCounted,
  /** Two coordinates were too close for counting to rank them, and they were hashed. */
  RanksTooClose,
  /** Hashing found the distinct coordinates of an axis, and counting ranked them. */
  DistinctCounted,
  Bitmap,
  /** The bitmap was given up, as the rectangles had too many distinct coordinates. */
  TooManyRanks,
  /** The bitmap was given up, as the rectangles overlapped too much. */
  TooMuchPaint,
  /** A polygon that is not convex was swept alone, for its outline. */
  PolygonOutlined,
  Swept,
  /** A sweep ran over its budget. */
  SweepAbandoned,
  Cascaded,
  /** A union in a cascade had too many corners. */
  CascadeAbandoned,
  /** A cell was cut in two to make its sweeps cheaper. */
  CellCut,
}
