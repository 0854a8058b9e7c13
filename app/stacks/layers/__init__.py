"""What a network is: an input's shape and a list of layers. A kind's class says all that there is to it."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from ... import limits
from .base import Bending, Borders, Channelled, Count, CurveName, Data, Learning, Side, Sides
from .keeping import (
    Activating,
    Dropout,
    GroupNormalising,
    InstanceNormalising,
    LayerNormalising,
    LearntSlope,
    Normalising,
    Rescaling,
    Softmax,
)
from .shaping import Dense, Flattening, Reshaping, Shuffling, Upsampling, WholePooling
from .sliding import NO_PADDING, POOLS, Convolution, Filtering, Padding, Pooling, PoolMode, Transposed

__all__ = [
    "NO_PADDING", "POOLS", "Activating", "Bending", "Borders", "Channelled", "Convolution", "CurveName", "Dense",
    "Dropout", "Filtering", "Flattening", "GroupNormalising", "InstanceNormalising", "LayerNormalising", "Learning",
    "LearntSlope", "Normalising", "Padding", "PoolMode", "Pooling", "Rescaling", "Reshaping", "Shuffling", "Sides",
    "Softmax", "Transposed", "Upsampling", "WholePooling",
]  # fmt: skip

AnyLayer = (
    Convolution | Transposed | Pooling | WholePooling | Upsampling | Flattening | Reshaping | Dense | Normalising
    | InstanceNormalising | GroupNormalising | LayerNormalising | LearntSlope | Rescaling | Dropout | Activating
    | Softmax | Shuffling
)  # fmt: skip
StackLayer = Annotated[AnyLayer, Field(discriminator="kind")]
StackLayers = Annotated[list[StackLayer], Field(max_length=limits.STACK_LAYERS)]
InputShape = tuple[Count, Side, Side]


class Stack(Data):
    input: InputShape
    layers: StackLayers


def with_activations_joined(layers: Iterable[AnyLayer]) -> list[AnyLayer]:
    """An activation belongs to the layer before it, if that can end in one and does not yet."""
    joined: list[AnyLayer] = []
    for layer in layers:
        before = joined[-1] if joined else None
        if isinstance(layer, Activating) and isinstance(before, Bending) and not before.activation:
            joined[-1] = before.but(activation=layer.activation, alpha=layer.alpha)
        else:
            joined.append(layer)
    return joined
