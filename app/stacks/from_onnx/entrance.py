"""Which picture a model's input is."""

import math
from typing import NamedTuple, TypeGuard

import numpy as np

from ... import limits
from ...nn import Array
from ..fitting import Shape
from .refusals import refusal, written

COLOURS = 1, 3
USUAL_SIDES = 28, 32, 64


class Entrance(NamedTuple):
    picture: tuple[int, int, int]
    cells: Array  # the input for a batch of one, holding each number's place in the picture
    batch: int  # as it was when the model was exported
    is_flat: bool


def numbered(shape: Shape) -> Array:
    return np.arange(math.prod(shape), dtype=np.int32).reshape(shape)


def is_picture(shape: Shape) -> TypeGuard[tuple[int, int, int]]:
    return len(shape) == 3 and shape[0] in COLOURS and max(shape[1:]) <= limits.MODEL_SIDE


def has_batch(shape: Shape) -> bool:
    if len(shape) == 3 and shape[0]:
        return shape[0] not in COLOURS and shape[2] not in COLOURS
    return len(shape) > 3 or (len(shape) > 1 and (shape[0] == 0 or shape[1] > limits.MODEL_SIDE))


def entrances(declared: Shape) -> list[Entrance]:
    """Each way to take an input of this shape, the likeliest first. A size of 0 is open."""
    batch, shape = (declared[0] or 1, (1, *declared[1:])) if has_batch(declared) else (1, declared)
    is_flat = sum(size != 1 for size in shape) == 1
    guesses = [side**2 if is_flat else side for side in USUAL_SIDES]
    found = []
    for whole in dict.fromkeys(tuple(size or guess for size in shape) for guess in guesses):
        sides = tuple(size for size in whole if size != 1)
        picture = unflattened(sides[0]) if is_flat else (1, *sides) if len(sides) == 2 else sides
        if is_picture(picture):
            found.append(Entrance(picture, numbered(whole), batch, is_flat))
        picture = picture if is_flat else picture[-1:] + picture[:-1]  # or its colours come last
        if is_picture(picture) and picture[0] == 3:
            found.append(Entrance(picture, numbered(picture).transpose(1, 2, 0).reshape(whole), batch, False))
    if not found:
        raise refusal(
            "model_input", shape=written(tuple(size or "?" for size in declared)) or "?", most=limits.MODEL_SIDE
        )
    return found


def unflattened(count: int) -> Shape:
    """A square of one colour or of three, or else the squarest rectangle."""
    for colours in COLOURS:
        if colours * (side := math.isqrt(count // colours)) * side == count:
            return colours, side, side
    height = max(side for side in range(1, min(math.isqrt(count), limits.MODEL_SIDE) + 1) if count % side == 0)
    return 1, height, count // height
