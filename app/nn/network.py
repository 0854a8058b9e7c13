"""A network is a list of layers: forward runs down the list, and backward runs up it."""

import numpy as np

from .layer import Array, Layer, Weighted


class Flatten(Layer):
    """(B, C, Ih, Iw) -> (B, C·Ih·Iw): each picture becomes one row."""

    def forward(self, x: Array) -> Array:
        y = np.reshape(x, (len(x), -1))
        self.x_shape, self.y_shape = np.shape(x), y.shape
        return y

    def backward(self, grad_y: Array) -> Array:
        return self.checked(grad_y).reshape(self.x_shape)


class Reshape(Flatten):
    """(B, ...) -> (B, *shape): the same numbers in the same order."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.shape = shape

    def forward(self, x: Array) -> Array:
        y = np.reshape(x, (len(x), *self.shape))
        self.x_shape, self.y_shape = np.shape(x), y.shape
        return y


class Network(Layer):
    def __init__(self, *layers: Layer) -> None:
        self.layers = layers
        self.weighted = [layer for layer in layers if isinstance(layer, Weighted)]

    def forward(self, x: Array) -> Array:
        for layer in self.layers:
            x = layer.forward(x)
        return x

    def backward(self, grad_y: Array) -> Array:
        for layer in reversed(self.layers):
            grad_y = layer.backward(grad_y)
        return grad_y

    @property
    def parameters(self) -> list[Array]:
        """Each learning layer's w, then its b."""
        return [array for layer in self.weighted for array in (layer.w, layer.b)]

    @property
    def gradients(self) -> list[Array]:
        """In the order of `parameters`."""
        return [array for layer in self.weighted for array in (layer.grad_w, layer.grad_b)]
