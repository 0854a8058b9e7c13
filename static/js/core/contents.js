// The views, in the order in which they are offered.

export const VIEW_GROUPS = [
  ["conv", "pooling", "affine"],
  ["shift", "im2col", "transposed"],
  ["stack", "network"],
  ["backprop", "train"],
];
/** Those about whole networks and how they learn. A wide header keeps them in a menu until one is open. */
export const LATER_VIEWS = VIEW_GROUPS.slice(2).flat();
export const VIEWS = VIEW_GROUPS.flat();
