/** The notebook's colours as they go over black and white pixels, and so the same in both themes. */
export const PALETTE = {
  shape: "#3d8bf0",
  selected: "#d957d6",
  exact: "#2fbf7f",
  sample: "#f2b23e",
  minor: "#a51d1d",
  major: "#ff2a1f",
  under: "#35c3e0",
  over: "#e3cf4f",
} as const;
