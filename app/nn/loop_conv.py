"""Convolution as it is explained: the same small Affine layer, `row · W + b`, at every window."""

import numpy as np

from .filter_layer import FilterLayer
from .layer import Array


class LoopConv(FilterLayer):
    """Visits one window at a time."""

    def forward(self, x: Array) -> Array:
        """(B, C, Ih, Iw) -> (B, M, Oh, Ow)"""
        x, windows, W, b = self.prepare(x)
        B, M, (Oh, Ow) = len(x), len(b), windows.output
        self.padded = padded = windows.pad(x)  # pad
        u = np.empty((B, M, Oh, Ow), x.dtype)  # make room
        for oh in range(Oh):  # down
            for ow in range(Ow):  # across
                ys, xs = windows.at(oh, ow)  # locate
                window = padded[:, :, ys, xs]  # cut out
                row = window.reshape(B, -1)  # flatten
                dot = row @ W  # multiply
                cell = dot + b  # add the bias
                u[:, :, oh, ow] = cell  # place
                self.watch(oh, ow, ys, xs, cell)
        return self.activation.forward(u)  # activate

    def backward(self, grad_y: Array) -> Array:
        """(B, M, Oh, Ow) -> (B, C, Ih, Iw)"""
        grad_u = self.activation.backward(grad_y)  # slope
        padded, windows, W = self.padded, self.windows, self.W
        B, M, Oh, Ow = grad_u.shape
        grad_W, grad_b = np.zeros_like(W), np.zeros(M, W.dtype)
        grad_x = np.zeros_like(padded)
        for oh in range(Oh):  # down
            for ow in range(Ow):  # across
                ys, xs = windows.at(oh, ow)  # locate
                window = padded[:, :, ys, xs]  # cut out
                row = window.reshape(B, -1)  # flatten
                grad = grad_u[:, :, oh, ow]  # take
                grad_W += row.T @ grad  # weights
                grad_b += grad.sum(axis=0)  # bias
                back = (grad @ W.T).reshape(window.shape)  # send back
                grad_x[:, :, ys, xs] += back  # input
        self.grad_w, self.grad_b = self.as_filters(grad_W), grad_b
        return windows.unpad(grad_x)

    def watch(self, oh: int, ow: int, ys: slice, xs: slice, cell: Array) -> None:
        """Called after each window of `forward`. Override it to follow the loop."""
