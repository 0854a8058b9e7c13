"""Losses: one number for how wrong the output is. Their `backward` is where backpropagation starts."""

import numpy as np

from .layer import Array, ShapeError, as_float


def log_softmax(scores: Array) -> Array:
    scores = as_float(scores)
    lowered = scores - scores.max(axis=-1, keepdims=True)  # changes no ratio, and keeps exp from overflowing
    return lowered - np.log(np.exp(lowered).sum(axis=-1, keepdims=True))


def softmax(scores: Array) -> Array:
    """exp(score) / sum of exp(scores): positive numbers that add up to 1."""
    return np.exp(log_softmax(scores))


def as_labels(labels: Array, scores: Array) -> Array:
    """One class for each row of the scores. A column of them will do."""
    given, (B, M) = np.shape(labels), scores.shape if scores.ndim == 2 else (None, 0)
    if given not in ((B,), (B, 1)):
        raise ShapeError(f"The labels are {given} and the scores {scores.shape}, but they must be (B,) and (B, M).")
    classes = np.ravel(labels).astype(int)
    if (classes != np.ravel(labels)).any() or classes.min() < 0 or classes.max() >= M:
        raise ValueError(f"With scores {scores.shape}, each label must be a whole number from 0 to {M - 1}.")
    return classes


class Loss:
    grad: Array | None = None

    def backward(self) -> Array:
        """The gradient of the latest loss."""
        if self.grad is None:
            raise RuntimeError("Call forward before backward.")
        return self.grad


class SoftmaxCrossEntropy(Loss):
    """-log of the probability given to the right class, averaged over the batch."""

    def forward(self, scores: Array, labels: Array) -> float:
        """Scores (B, M) and the right classes (B,)."""
        log_probabilities = log_softmax(scores)
        right = np.arange(len(log_probabilities)), as_labels(labels, log_probabilities)
        grad = np.exp(log_probabilities)
        grad[right] -= 1
        self.grad = grad / len(grad)
        return float(-log_probabilities[right].mean())


class SquaredError(Loss):
    """Half the sum of the squared differences. The half makes the gradient simply y - target."""

    def forward(self, y: Array, target: Array) -> float:
        if np.shape(y) != np.shape(target):
            raise ShapeError(f"y is {np.shape(y)}, but the target is {np.shape(target)}.")
        self.grad = difference = as_float(y) - as_float(target)
        return float((difference**2).sum() / 2)
