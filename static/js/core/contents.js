// The views, in the order in which they are offered.

export const VIEW_GROUPS = [
  ["conv", "pooling", "affine"],
  ["shift", "im2col", "transposed"],
  ["stack", "network"],
  ["backprop", "train"],
];
export const VIEWS = VIEW_GROUPS.flat();
