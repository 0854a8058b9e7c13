"""From a model's description to Tanoji's own layers."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Literal, TypeVar

import numpy as np

from .. import nn
from ..nn.filter_layer import FilterLayer
from ..nn.layer import ShapeError
from ..nn.normalising import PReLU
from ..nn.windows import Pair
from ..refusal import Refusal
from . import layers
from .fitting import padding_of
from .model import Model, Weights
from .shapes import Measured, measure

# Copying or bending a number takes about as long as this many multiplications in a matrix product.
COST_OF_A_CELL = 30
CELLS_AT_ONCE = 2_000_000  # bounds the memory of a batch

Ending = Literal["added", "own", "log"]
Bent = TypeVar("Bent", FilterLayer, nn.Affine, nn.BatchNorm)


def network_of(model: Model) -> nn.Network:
    """One layer for each of the stack's. They use the model's arrays, not copies.

    Layers remember their last input, so each caller needs a network of its own.
    """
    return nn.Network(*layers_of(measure(model.stack)[0], model.weights))


def layers_of(rows: list[Measured], arrays: list[Weights]) -> Iterator[nn.Layer]:
    """One at a time, so that a layer that is done with can let go of its windows."""
    for place, (row, weights) in enumerate(zip(rows, arrays, strict=True), start=1):
        try:
            yield layer_of(row, weights)
        except ShapeError as error:
            message = f"Layer {place} ({row.layer.kind}) cannot be run. {error}"
            raise Refusal("model_layer_unrunnable", message, layer=place, kind=row.layer.kind) from None


def layer_of(row: Measured, weights: Weights) -> nn.Layer:
    match layer := row.layer:
        case layers.Convolution():
            w, b, pad = weights["w"], weights["b"], borders(row)
            kind = nn.Conv if layer.groups == 1 else nn.GroupedConv
            conv = kind(w, b, layer.stride, pad, layer.dilation, pad_mode=layer.pad_mode, groups=layer.groups)
            return bent(conv, layer, weights)
        case layers.Dense():
            return bent(nn.Affine(weights["w"], weights["b"]), layer, weights)
        case layers.Normalising():
            norm = nn.BatchNorm(weights["scale"], weights["shift"], weights["mean"], weights["variance"])
            return bent(norm, layer, weights)
        case layers.Pooling() | layers.WholePooling() if row.windows:
            size, stride = row.windows.size, tuple(axis.stride for axis in row.windows)
            if layer.mode == "max":
                return nn.MaxPool(size, stride, borders(row))
            return nn.AveragePool(size, stride, borders(row), counted_borders(row))
        case layers.Rescaling():
            return nn.Rescale(weights["scale"], weights["shift"])
        case layers.Flattening():
            return nn.Flatten()
        case layers.Reshaping():
            return nn.Reshape(layer.to)
        case layers.Activating():
            return activation_for(layer, weights)
        case layers.Softmax():
            return nn.Softmax(layer.log)
        case layers.Dropout():  # it drops nothing once training is over
            return nn.Activation()
    raise ShapeError("Tanoji can only measure it.")


def activation_for(layer: layers.Bending | layers.Activating, weights: Weights) -> nn.Activation:
    if "slopes" in weights:
        return PReLU(weights["slopes"])
    return nn.Activation(layer.activation or "identity", layer.alpha)


def bent(built: Bent, layer: layers.Bending, weights: Weights) -> Bent:
    built.activation = activation_for(layer, weights)
    return built


def borders(row: Measured) -> tuple[Pair, Pair]:
    down, across = ((axis.before, axis.after) for axis in row.windows or ())
    return down, across


def counted_borders(row: Measured) -> tuple[Pair, Pair]:
    """What a window hangs over by rounding up never counts towards its average."""
    if not (isinstance(row.layer, layers.Pooling) and row.layer.counts_pad):
        return 0, 0
    rounded_down = row.layer.model_copy(update={"ceil": False})
    return padding_of(rounded_down, row.given[1:], 0), padding_of(rounded_down, row.given[1:], 1)


def cells_held(row: Measured) -> int:
    """For one picture: the layer's output, and every window that im2col copies."""
    copied = row.given[0] * math.prod(row.windows.size + row.windows.output) if row.windows else 0
    return copied + math.prod(row.shape)


def cost(rows: list[Measured]) -> int:
    """The time that one picture takes, in multiplications."""
    return sum(row.multiplications + COST_OF_A_CELL * cells_held(row) for row in rows)


def ending_of(rows: list[Measured]) -> tuple[Ending, int]:
    """Whether the model has a softmax of its own, and how many layers lead to the scores."""
    for place, row in reversed(list(enumerate(rows))):
        if isinstance(row.layer, layers.Softmax) and math.prod(row.shape[1:]) == 1:
            return "log" if row.layer.log else "own", place
        if not isinstance(row.layer, layers.Flattening | layers.Reshaping | layers.Dropout):
            break
    return "added", len(rows)


def scores_of(model: Model, x: nn.Array) -> nn.Array:
    """(B, classes), before any closing softmax. A score that overflows is not finite."""
    rows = measure(model.stack)[0]

    def scores(batch: nn.Array) -> nn.Array:
        for layer in islice(layers_of(rows, model.weights), ending_of(rows)[1]):
            batch = layer.forward(batch)
        return batch.reshape(len(batch), -1)

    batches = np.array_split(x, min(len(x), 1 + len(x) * max(map(cells_held, rows)) // CELLS_AT_ONCE))
    with np.errstate(all="ignore"):
        return np.concatenate(list(map(scores, batches)))
