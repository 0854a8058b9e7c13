"""Optimisers move each parameter, in place, against its gradient."""

import numpy as np

from .layer import Array


class SGD:
    """A step in proportion to the gradient."""

    def __init__(self, parameters: list[Array], rate: float) -> None:
        self.parameters, self.rate = parameters, rate

    def step(self, gradients: list[Array]) -> None:
        for parameter, grad in zip(self.parameters, gradients, strict=True):
            parameter -= self.rate * grad


class Adam:
    """A step along the recent mean of the gradient, divided by its recent size (Kingma and Ba, 2015)."""

    MEAN_DECAY = 0.9
    SQUARE_DECAY = 0.999
    EPSILON = 1e-8

    def __init__(self, parameters: list[Array], rate: float) -> None:
        self.parameters, self.rate = parameters, rate
        self.means = [np.zeros_like(parameter) for parameter in parameters]
        self.squares = [np.zeros_like(parameter) for parameter in parameters]
        self.steps = 0

    def step(self, gradients: list[Array]) -> None:
        self.steps += 1
        # Both averages start from 0, so at first they are too small by these factors.
        mean_share = 1 - self.MEAN_DECAY**self.steps
        square_share = 1 - self.SQUARE_DECAY**self.steps
        for parameter, grad, mean, square in zip(self.parameters, gradients, self.means, self.squares, strict=True):
            mean += (1 - self.MEAN_DECAY) * (grad - mean)
            square += (1 - self.SQUARE_DECAY) * (grad**2 - square)
            parameter -= self.rate * (mean / mean_share) / (np.sqrt(square / square_share) + self.EPSILON)
