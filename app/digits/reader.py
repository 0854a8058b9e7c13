"""The small convolutional network that reads a 28×28 digit."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from ..nn import Array, Network
from ..stacks.layers import Convolution, Dense, Flattening, Pooling, Stack
from ..stacks.model import Model, Weights
from ..stacks.running import network_of

WEIGHTS_FILE = Path(__file__).resolve().parents[1] / "data" / "reader.npz"
STACK = Stack(
    input=(1, 28, 28),
    layers=[
        Convolution(filters=8, size=(5, 5), activation="relu"),
        Pooling(),
        Convolution(filters=16, size=(5, 5), activation="relu"),
        Pooling(),
        Flattening(),
        Dense(outputs=10),
    ],
)
# The file numbers the layers that learn: w1, b1, w2 and so on.
LEARNING = [place for place, layer in enumerate(STACK.layers) if isinstance(layer, Convolution | Dense)]


def model_with(arrays: Mapping[str, Array]) -> Model:
    """Pictures (B, 1, 28, 28) from 0 to 1 -> scores (B, 10). The model uses these arrays, not copies."""
    weights: list[Weights] = [{} for _ in STACK.layers]
    for number, place in enumerate(LEARNING, start=1):
        weights[place] = {name: arrays[f"{name}{number}"] for name in "wb"}
    return Model(STACK, weights)


@cache
def trained_model() -> Model:
    with np.load(WEIGHTS_FILE) as file:
        arrays = dict(file)
    for array in arrays.values():
        array.setflags(write=False)
    return model_with(arrays)


def reader() -> Network:
    return network_of(trained_model())
