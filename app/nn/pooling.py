"""Pooling: each window of each channel shrinks to one number. There is nothing to learn."""

from abc import abstractmethod

import numpy as np

from .im2col import col2im, im2col, maps_to_rows, rows_to_maps
from .layer import Array, Layer, as_float
from .windows import Pair, Windows


class Pool(Layer):
    """Without a stride, the windows lie side by side."""

    def __init__(self, size: Pair = 2, stride: Pair | None = None) -> None:
        self.size = size
        self.stride = size if stride is None else stride

    def forward(self, x: Array) -> Array:
        """(B, C, Ih, Iw) -> (B, C, Oh, Ow)"""
        self.windows = Windows.over(x.shape[2:], self.size, self.stride)
        cols = im2col(as_float(x), self.windows)
        self.pixels = cols.reshape(len(cols), x.shape[1], -1)  # (windows, C, Fh·Fw)
        return rows_to_maps(self.shrink(self.pixels), self.windows)

    def backward(self, grad_y: Array) -> Array:
        """(B, C, Oh, Ow) -> (B, C, Ih, Iw)"""
        grad = maps_to_rows(grad_y)[:, :, None]
        grad_pixels = np.empty_like(self.pixels)
        np.multiply(grad, self.shares(self.pixels), out=grad_pixels)
        return col2im(grad_pixels.reshape(len(grad), -1), self.windows)

    @abstractmethod
    def shrink(self, pixels: Array) -> Array:
        """One number for each window."""

    @abstractmethod
    def shares(self, pixels: Array) -> Array | float:
        """How much of that number each pixel gave."""


class MaxPool(Pool):
    def shrink(self, pixels: Array) -> Array:
        return pixels.max(axis=2)

    def shares(self, pixels: Array) -> Array:
        """The winner takes all. In a tie, the first one wins."""
        return pixels.argmax(axis=2, keepdims=True) == np.arange(pixels.shape[2])


class AveragePool(Pool):
    def shrink(self, pixels: Array) -> Array:
        return pixels.mean(axis=2)

    def shares(self, pixels: Array) -> float:
        return 1 / pixels.shape[2]
