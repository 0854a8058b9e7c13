"""One picture's way through a model, with what came out of each layer."""

from typing import NamedTuple

import numpy as np

from ..nn import Activation, Array, Layer
from ..refusal import Refusal
from ..stacks.running import layers_of
from .kept_models import Runnable


class Passage(NamedTuple):
    """What came out of a layer, and the activation that it ended in."""

    y: Array
    activation: Activation | None


def as_maps(y: Array) -> Array:
    return y[0] if y.ndim == 4 else y[None]


def activation_of(layer: Layer) -> Activation | None:
    activation = getattr(layer, "activation", layer)
    return activation if isinstance(activation, Activation) and activation.name != "identity" else None


def require_finite(y: Array) -> None:
    if not np.isfinite(y).all():
        raise Refusal("model_overflows", "With this input, the model's numbers grow too large to hold.")


def passages(runnable: Runnable, x: Array) -> list[Passage]:
    """The input, and then each layer."""
    passed = [Passage(x, None)]
    with np.errstate(all="ignore"):
        for layer in layers_of(runnable.rows, runnable.model.weights):
            passed.append(Passage(layer.forward(passed[-1].y), activation_of(layer)))
            require_finite(passed[-1].y)
    return passed
