"""Convolution as libraries do it: every window becomes a row, and one matrix product does the rest."""

import numpy as np

from .filter_layer import FilterLayer
from .im2col import col2im, im2col, maps_to_rows
from .layer import Array


class Conv(FilterLayer):
    """Gives the same numbers as `LoopConv`.

    `order="F"` stores a product column by column, as `cols` is stored, so that no reshape has to copy.
    """

    def forward(self, x: Array) -> Array:
        """(B, C, Ih, Iw) -> (B, M, Oh, Ow)"""
        x, windows, W, b = self.prepare(x)
        B, M, (Oh, Ow) = len(x), len(b), windows.output
        self.cols = cols = im2col(x, windows)  # im2col
        rows = np.matmul(cols, W, order="F")  # multiply
        rows += b  # add the bias
        cells = rows.reshape(Oh, Ow, B, M)  # reshape
        u = cells.transpose(2, 3, 0, 1)  # transpose
        return self.activation.forward(u)  # activate

    def backward(self, grad_y: Array) -> Array:
        """(B, M, Oh, Ow) -> (B, C, Ih, Iw)"""
        grad = maps_to_rows(self.activation.backward(grad_y))
        self.grad_b = grad.sum(axis=0)
        self.grad_w = self.as_filters(self.cols.T @ grad)
        grad_cols = np.matmul(grad, self.W.T, order="F")
        return col2im(grad_cols, self.windows)
