"""Convolution in groups, without the zeros that `Conv` multiplies by. A depthwise W would be almost all zeros."""

from .filter_layer import FilterLayer
from .im2col import col2im, im2col, maps_to_rows
from .layer import Array


class GroupedConv(FilterLayer):
    """Gives the same numbers as `Conv`, by one small product for each of G groups."""

    def forward(self, x: Array) -> Array:
        """(B, C, Ih, Iw) -> (B, M, Oh, Ow)"""
        x, windows, W, b = self.prepare(x)
        B, M, (Oh, Ow) = len(x), len(b), windows.output
        self.cols = cols = self.in_groups(im2col(x, windows))  # im2col
        rows = self.side_by_side(cols @ W)  # multiply
        rows += b  # add the bias
        cells = rows.reshape(Oh, Ow, B, M)  # reshape
        u = cells.transpose(2, 3, 0, 1)  # transpose
        return self.activation.forward(u)  # activate

    def backward(self, grad_y: Array) -> Array:
        """(B, M, Oh, Ow) -> (B, C, Ih, Iw)"""
        rows = maps_to_rows(self.activation.backward(grad_y))
        grad = self.in_groups(rows)
        self.grad_b = rows.sum(axis=0)
        self.grad_w = (grad.swapaxes(1, 2) @ self.cols).reshape(self.w.shape)
        return col2im(self.side_by_side(grad @ self.W.swapaxes(1, 2)), self.windows)

    def matrix(self, w: Array) -> Array:
        """(G, C/G·Fh·Fw, M/G): only the blocks of W."""
        return w.reshape(self.groups, -1, w[0].size).swapaxes(1, 2)

    def in_groups(self, rows: Array) -> Array:
        """(rows, G·n) -> (G, rows, n)"""
        return rows.reshape(len(rows), self.groups, -1).swapaxes(0, 1)

    def side_by_side(self, groups: Array) -> Array:
        """(G, rows, n) -> (rows, G·n)"""
        return groups.swapaxes(0, 1).reshape(groups.shape[1], -1)
