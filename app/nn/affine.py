"""The Affine (fully connected) layer."""

from numpy.typing import ArrayLike

from .activation import Activation
from .layer import Array, ShapeError, Weighted, as_float


class Affine(Weighted):
    """Each row of x (B, N) meets each column of w (N, M); b (M,) is added to every row of the result."""

    def __init__(self, w: ArrayLike, b: ArrayLike, activation: str = "identity") -> None:
        super().__init__(w, b, ("N", "M"))
        self.activation = Activation(activation)

    def forward(self, x: Array) -> Array:
        """(B, N) -> (B, M)"""
        x, W, b = self.prepare(x)
        dot = x @ W  # multiply
        u = dot + b  # add the bias
        return self.activation.forward(u)  # activate

    def backward(self, grad_y: Array) -> Array:
        """(B, M) -> (B, N)"""
        grad = self.activation.backward(grad_y)  # slope
        self.grad_b = grad.sum(axis=0)  # bias
        self.grad_w = self.x.T @ grad  # weights
        return grad @ self.W.T  # input

    def prepare(self, x: Array) -> tuple[Array, Array, Array]:
        """Return x as floats, W and the biases."""
        x = as_float(x)
        if x.shape[1:] != self.w.shape[:1]:
            raise ShapeError(f"x is {x.shape}, but w {self.w.shape} needs rows (B, {len(self.w)}).")
        self.x, (self.W, b) = x, self.weights_like(x)
        return x, self.W, b
