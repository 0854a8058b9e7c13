"""Transposed convolution: each input cell stamps a scaled filter on the output, and overlaps add."""

import numpy as np
from numpy.typing import ArrayLike

from .filter_layer import as_matrix, pictures_for
from .im2col import col2im, im2col, maps_to_rows, rows_to_maps
from .layer import Array, Weighted
from .windows import Pair, Windows


class ConvTranspose(Weighted):
    """`Conv` with its two passes swapped. Filters w are (C, M, Fh, Fw), and `pad` crops the output.

    A stride can leave pixels unread, so several sizes of picture give the same size of map. `output_pad` says
    which of them to go back to.
    """

    def __init__(
        self, w: ArrayLike, b: ArrayLike, stride: Pair = 1, pad: Pair = 0, dilation: Pair = 1, output_pad: Pair = 0
    ) -> None:
        super().__init__(w, b, ("C", "M", "Fh", "Fw"))
        self.stride, self.pad, self.dilation, self.output_pad = stride, pad, dilation, output_pad

    def windows_behind(self, x: Array) -> Windows:
        """Where the stamps land: one window of the output for each cell of x."""
        return Windows.behind(x.shape[2:], self.w.shape[2:], self.stride, self.pad, self.dilation, self.output_pad)

    def prepare(self, x: Array) -> tuple[Array, Array, Array]:
        """Return x as floats, the filters and the biases."""
        x = pictures_for(self.w, len(self.w), x)
        self.y_shape = (len(x), len(self.b), *(axis.pixels for axis in self.windows_behind(x)))
        return x, *self.weights_like(x)

    def forward(self, x: Array) -> Array:
        """(B, C, Ih, Iw) -> (B, M, Oh, Ow)"""
        x, w, b = self.prepare(x)
        self.W = W = as_matrix(w)  # as matrix
        self.windows = windows = self.windows_behind(x)  # locate
        self.rows = rows = maps_to_rows(x)  # flatten
        stamps = np.matmul(rows, W.T, order="F")  # multiply
        y = col2im(stamps, windows)  # add
        return y + b[:, None, None]  # add the bias

    def backward(self, grad_y: Array) -> Array:
        """(B, M, Oh, Ow) -> (B, C, Ih, Iw)"""
        grad_y = self.checked(grad_y).astype(self.W.dtype, copy=False)
        grad_stamps = im2col(grad_y, self.windows)
        self.grad_b = grad_y.sum(axis=(0, 2, 3))
        self.grad_w = (self.rows.T @ grad_stamps).reshape(self.w.shape)
        return rows_to_maps(grad_stamps @ self.W, self.windows)
