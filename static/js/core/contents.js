// The views and the lessons, in the order in which they are offered.

export const VIEWS = ["conv", "affine", "shift", "pooling", "im2col", "transposed", "network", "backprop", "train"];
export const LESSONS = ["window", "shapes", "affine", "shift", "pooling", "im2col", "learning"];
