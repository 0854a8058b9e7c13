"""Softmax as a layer, for models that end in it."""

import numpy as np

from .layer import Array, Layer, as_float


class Softmax(Layer):
    """Shares 1 among the scores of a row, or the channels of a pixel. With `log`, it gives each share's logarithm."""

    def __init__(self, log: bool = False) -> None:
        self.log = log

    def forward(self, x: Array) -> Array:
        """(B, M, ...) -> (B, M, ...)"""
        lowered = as_float(x) - np.max(x, axis=1, keepdims=True)
        powers = np.exp(lowered)  # exp
        total = powers.sum(axis=1, keepdims=True)  # sum
        self.shares, self.y_shape = powers / total, powers.shape  # divide
        return lowered - np.log(total) if self.log else self.shares

    def backward(self, grad_y: Array) -> Array:
        grad_y = self.checked(grad_y)
        grad_log = grad_y if self.log else grad_y * self.shares
        return grad_log - self.shares * grad_log.sum(axis=1, keepdims=True)
