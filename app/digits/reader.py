"""The small convolutional network that reads a 28×28 digit."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from ..nn import Affine, Array, Conv, Flatten, MaxPool, Network

WEIGHTS_FILE = Path(__file__).resolve().parents[1] / "data" / "reader.npz"
SHAPES = {"w1": (8, 1, 5, 5), "b1": (8,), "w2": (16, 8, 5, 5), "b2": (16,), "w3": (256, 10), "b3": (10,)}


def assemble(weights: Mapping[str, Array]) -> Network:
    """Pictures (B, 1, 28, 28) from 0 to 1 -> scores (B, 10). The network uses these arrays, not copies."""
    return Network(
        Conv(weights["w1"], weights["b1"], activation="relu"),  # (8, 24, 24)
        MaxPool(),  # (8, 12, 12)
        Conv(weights["w2"], weights["b2"], activation="relu"),  # (16, 8, 8)
        MaxPool(),  # (16, 4, 4)
        Flatten(),  # (256,)
        Affine(weights["w3"], weights["b3"]),  # (10,)
    )


@cache
def trained_weights() -> Mapping[str, Array]:
    with np.load(WEIGHTS_FILE) as file:
        weights = dict(file)
    for array in weights.values():
        array.setflags(write=False)
    return weights


def reader() -> Network:
    """The trained network. Layers remember their last input, so each caller gets layers of its own."""
    return assemble(trained_weights())
