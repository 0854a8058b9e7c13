// The views and the lessons, in the order in which they are offered.

export const VIEWS = ["conv", "affine", "shift", "im2col", "transposed", "network", "backprop", "train"];
export const LESSONS = ["window", "shapes", "affine", "shift", "im2col", "learning"];
