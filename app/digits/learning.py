"""Fresh small networks, and one step of learning."""

import math

import numpy as np

from ..nn import SGD, Adam, Affine, Array, Conv, Flatten, LoopConv, MaxPool, Network, SoftmaxCrossEntropy

CLASSES = 10


def small_network(
    kind: type[Conv | LoopConv], filters: int, seed: int, side: int = 8, size: int = 3, pool: int = 2
) -> Network:
    """Convolution, ReLU, pooling, Affine. The weights start as noise, scaled to keep the signal's size."""
    random = np.random.default_rng(seed)
    features = filters * (side // pool) ** 2
    w = random.normal(0, math.sqrt(2 / size**2), (filters, 1, size, size))
    return Network(
        kind(w, np.zeros(filters), pad="same", activation="relu"),
        MaxPool(pool),
        Flatten(),
        Affine(random.normal(0, math.sqrt(1 / features), (features, CLASSES)), np.zeros(CLASSES)),
    )


def learn_batch(network: Network, optimiser: SGD | Adam, x: Array, labels: Array) -> float:
    """Forward, backward, and a step downhill. Returns the loss before the step."""
    error = SoftmaxCrossEntropy()
    loss = error.forward(network.forward(x), labels)  # forward
    network.backward(error.backward())  # backward
    optimiser.step(network.gradients)  # update
    return loss
