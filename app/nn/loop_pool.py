"""Pooling as it is explained: convolution's loop, with a maximum or an average in place of `row · W + b`."""

from typing import Literal

import numpy as np

from .layer import Array
from .pooling import BORDERS, PoolingLayer
from .windows import Pair, require_known

PoolMode = Literal["max", "average"]


class LoopPool(PoolingLayer):
    """Visits one window at a time."""

    def __init__(self, size: Pair = 2, stride: Pair | None = None, pad: Pair = 0, mode: PoolMode = "max") -> None:
        super().__init__(size, stride, pad)
        require_known("pooling", mode, PoolMode)
        self.mode, self.border = mode, BORDERS[mode]

    def forward(self, x: Array) -> Array:
        """(B, C, Ih, Iw) -> (B, C, Oh, Ow)"""
        x, windows = self.prepare(x)
        (B, C), (Oh, Ow) = x.shape[:2], windows.output
        self.padded = padded = self.with_border(x)  # pad
        y = np.empty((B, C, Oh, Ow), x.dtype)  # make room
        for oh in range(Oh):  # down
            for ow in range(Ow):  # across
                ys, xs = windows.at(oh, ow)  # locate
                window = padded[:, :, ys, xs]  # cut out
                row = window.reshape(B, C, -1)  # flatten
                if self.mode == "max":
                    cell = row.max(axis=2)  # largest
                elif self.mode == "average":
                    cell = row.mean(axis=2)  # average
                y[:, :, oh, ow] = cell  # place
        return y

    def backward(self, grad_y: Array) -> Array:
        """(B, C, Oh, Ow) -> (B, C, Ih, Iw)"""
        grad_y = self.checked(grad_y)
        padded, windows = self.padded, self.windows
        B, C, Oh, Ow = grad_y.shape
        grad_x = np.zeros_like(padded)  # make room
        for oh in range(Oh):  # down
            for ow in range(Ow):  # across
                ys, xs = windows.at(oh, ow)  # locate
                window = padded[:, :, ys, xs]  # cut out
                row = window.reshape(B, C, -1)  # flatten
                grad = grad_y[:, :, oh, ow, None]  # take
                back, n = np.zeros_like(row), row.shape[2]
                if self.mode == "max":
                    winner = row.argmax(2, keepdims=True)  # winner
                    np.put_along_axis(back, winner, grad, 2)  # hand over
                else:
                    back[:] = grad / n  # share
                grad_x[:, :, ys, xs] += back.reshape(window.shape)  # add
        return windows.unpad(grad_x)
