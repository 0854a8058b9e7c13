"""From the arguments of `show` to a scene of the page."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from PIL.Image import Image

from . import affine, conv, pooling, transposed
from .arrays import as_array, decimals, pixels_of
from .layers import Description, described, is_layer
from .scene import Scene, biases
from .words import say

SCENES = {"conv": conv.scene, "transposed": transposed.scene, "pooling": pooling.scene, "affine": affine.scene}
TORCH_NAMES = {"padding": "pad", "padding_mode": "pad_mode", "bias": "b"}


def present(arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


def by_own_names(settings: Mapping[str, Any]) -> dict[str, Any]:
    given = present(settings)
    for theirs, ours in TORCH_NAMES.items():
        if theirs in given and ours in given:
            raise TypeError(say("same_setting", ours=ours, theirs=theirs))
    return {TORCH_NAMES.get(name, name): value for name, value in given.items()}


def require_own_bias(layer: Description, b: object) -> None:
    if layer.b is not None:
        given = biases(as_array("b", b), len(layer.b))
        if np.array_equal(decimals("b", given), decimals("b", layer.b)):
            return
    raise ValueError(say("other_bias"))


def scene_for(x: object, w: object, settings: Mapping[str, Any], index: int | None, **choices: int | None) -> Scene:
    """Each scene takes from `choices` those that it knows."""
    if is_layer(x):
        raise TypeError(say("input_first"))
    numbers, notes = pixels_of(x) if isinstance(x, Image) else (as_array("x", x), [])
    given, chosen = by_own_names(settings), present(choices)
    b = given.pop("b", None)
    if is_layer(w):
        layer = described(w)
        if b is not None:
            require_own_bias(layer, b)
    else:
        layer = conv.of_filters(numbers, as_array("w", w), given.get("groups", 1))
        layer = layer._replace(b=None if b is None else as_array("b", b))
    scene = SCENES[layer.kind](numbers, layer, given, index, chosen)
    if chosen:
        raise ValueError(say("nothing_to_choose", title=scene.title, name=next(iter(chosen))))
    return scene._replace(notes=notes + scene.notes)
