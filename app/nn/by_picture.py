"""im2col in the row order of most textbooks: all the windows of one picture, and then those of the next.

`cols` is (B·Oh·Ow, C·Fh·Fw). It has the same rows as in `im2col.py`, where the pictures take turns.
"""

import numpy as np

from .filter_layer import FilterLayer
from .im2col import col2im
from .layer import Array
from .windows import Windows


def im2col_by_window(x: Array, windows: Windows) -> Array:
    """One row of `cols` at a time."""
    padded = windows.pad(x)  # pad
    B, C = x.shape[:2]
    (Fh, Fw), (Oh, Ow) = windows.size, windows.output
    cols = np.empty((B, Oh, Ow, C * Fh * Fw), x.dtype)  # make room
    for n in range(B):  # picture
        for oh in range(Oh):  # down
            for ow in range(Ow):  # across
                ys, xs = windows.at(oh, ow)  # locate
                window = padded[n, :, ys, xs]  # cut out
                cols[n, oh, ow] = window.ravel()  # copy
    return cols.reshape(B * Oh * Ow, -1)  # as matrix


def im2col(x: Array, windows: Windows) -> Array:
    """The same matrix a column at a time."""
    padded = windows.pad(x)  # pad
    B, C = x.shape[:2]
    (Fh, Fw), (Oh, Ow) = windows.size, windows.output
    cols = np.empty((B, C, Fh, Fw, Oh, Ow), x.dtype)  # make room
    for fh in range(Fh):  # down
        for fw in range(Fw):  # across
            ys, xs = windows.under(fh, fw)  # locate
            pixels = padded[:, :, ys, xs]  # cut out
            cols[:, :, fh, fw] = pixels  # copy
    cols = cols.transpose(0, 4, 5, 1, 2, 3)  # windows first
    return cols.reshape(B * Oh * Ow, -1)  # as matrix


class ConvByPicture(FilterLayer):
    """Gives the same numbers as `Conv`."""

    def forward(self, x: Array) -> Array:
        """(B, C, Ih, Iw) -> (B, M, Oh, Ow)"""
        x, windows, W, b = self.prepare(x)
        B, M, (Oh, Ow) = len(x), len(b), windows.output
        self.cols = cols = im2col(x, windows)  # im2col
        rows = cols @ W  # multiply
        rows += b  # add the bias
        cells = rows.reshape(B, Oh, Ow, M)  # reshape
        u = cells.transpose(0, 3, 1, 2)  # transpose
        return self.activation.forward(u)  # activate

    def backward(self, grad_y: Array) -> Array:
        """(B, M, Oh, Ow) -> (B, C, Ih, Iw)"""
        grad = self.activation.backward(grad_y).transpose(0, 2, 3, 1)  # (B, Oh, Ow, M)
        rows = grad.reshape(len(self.cols), -1)
        self.grad_w, self.grad_b = self.as_filters(self.cols.T @ rows), rows.sum(axis=0)
        in_turns = grad.transpose(1, 2, 0, 3).reshape(rows.shape)  # the order that col2im takes
        return col2im(in_turns @ self.W.T, self.windows)
