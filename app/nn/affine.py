"""The Affine (fully connected) layer."""

from numpy.typing import ArrayLike

from .activation import Activation
from .layer import Array, Weighted, as_float


class Affine(Weighted):
    """Each row of x (B, N) meets each column of w (N, M); b (M,) is added to every row of the result."""

    def __init__(self, w: ArrayLike, b: ArrayLike, activation: str = "identity") -> None:
        super().__init__(w, b)
        self.activation = Activation(activation)

    def forward(self, x: Array) -> Array:
        """(B, N) -> (B, M)"""
        self.x = x = as_float(x)
        W, b = self.weights_like(x)
        dot = x @ W  # multiply
        u = dot + b  # add the bias
        return self.activation.forward(u)  # activate

    def backward(self, grad_y: Array) -> Array:
        """(B, M) -> (B, N)"""
        W, _ = self.weights_like(self.x)
        grad = self.activation.backward(grad_y)  # slope
        self.grad_b = grad.sum(axis=0)  # bias
        self.grad_w = self.x.T @ grad  # weights
        return grad @ W.T  # input
