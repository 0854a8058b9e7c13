"""Losses: one number for how wrong the output is. Their `backward` is where backpropagation starts."""

import numpy as np

from .layer import Array


def log_softmax(scores: Array) -> Array:
    lowered = scores - scores.max(axis=-1, keepdims=True)  # changes no ratio, and keeps exp from overflowing
    return lowered - np.log(np.exp(lowered).sum(axis=-1, keepdims=True))


def softmax(scores: Array) -> Array:
    """exp(score) / sum of exp(scores): positive numbers that add up to 1."""
    return np.exp(log_softmax(scores))


class SoftmaxCrossEntropy:
    """-log of the probability given to the right class, averaged over the batch."""

    def forward(self, scores: Array, labels: Array) -> float:
        """Scores (B, M) and the right classes (B,)."""
        self.right = np.arange(len(labels)), labels
        self.log_probabilities = log_softmax(scores)
        return float(-self.log_probabilities[self.right].mean())

    def backward(self) -> Array:
        grad = np.exp(self.log_probabilities)
        grad[self.right] -= 1
        return grad / len(grad)


class SquaredError:
    """Half the sum of the squared differences. The half makes the gradient simply y - target."""

    def forward(self, y: Array, target: Array) -> float:
        self.difference = y - target
        return float((self.difference**2).sum() / 2)

    def backward(self) -> Array:
        return self.difference
