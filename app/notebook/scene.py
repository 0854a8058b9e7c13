"""What every kind of layer starts from and ends in: one picture of the input, and a scene of the page."""

from typing import Any, NamedTuple

import numpy as np

from .. import limits
from ..nn import Array
from .arrays import lifted, listed, require_within, with_axes
from .settings import whole
from .words import say

RGB = 3
COLOURS = (1, RGB, 4)


class Input(NamedTuple):
    """One member of a batch. `shape` is that of the whole, as the user gave it."""

    x: Array
    shape: tuple[int, ...]
    place: int
    batch: int

    @property
    def notes(self) -> list[str]:
        said = say("of_batch", index=self.place, count=self.batch)
        return [said] if self.batch > 1 else []


class Scene(NamedTuple):
    view: str
    scene: str
    values: dict[str, Any]
    title: str
    source: Input
    output: tuple[int, ...]
    steps: int
    notes: list[str]
    held_maps: int | slice | None = None  # if the page does not hold the whole output
    is_share: bool = False  # the page's result is only one of the terms of that map
    held_cells: tuple[slice, slice] | None = None  # the rows and columns, if it holds only some of a matrix


def one_of(x: Array, axes: int, index: int | None) -> Input:
    """A member has `axes` axes, so with one more x is a batch."""
    batch = lifted(with_axes("x", x, most=axes + 1), axes + 1)
    index = whole("index", 0 if index is None else index, -len(batch), len(batch) - 1) % len(batch)
    return Input(batch[index], x.shape, index, len(batch))


def page_round(selected: int, size: int, count: int) -> slice:
    start = selected - selected % size
    return slice(start, min(start + size, count))


def picture_of(x: Array, sides: int, index: int | None) -> Input:
    """(C, Ih, Iw). A signal is a picture of one row."""
    source = one_of(x, sides + 1, index)
    return source._replace(x=source.x[:, None]) if sides == 1 else source


def refuse_channels_last(source: Input, channels: tuple[int, ...]) -> None:
    """For an input that has as many channels as one of `channels`, if they are last."""
    _, *sides = source.x.shape
    if len(source.shape) > 2 and sides[0] > 1 and sides[1] in channels:
        order = (2, 0, 1) if len(source.shape) == 3 else (0, 3, 1, 2)
        raise ValueError(say("channels_last", shape=source.shape, order=order))


def pixels(source: Input, sides: int) -> Any:
    require_within("x", source.shape, (limits.CHANNELS, *(limits.SIDE,) * sides))
    return listed("x", source.x)


def biases(b: Array | None, count: int) -> Array:
    """One number stands for them all."""
    if b is None or b.ndim == 0:
        return np.full(count, 0.0 if b is None else b)
    if b.size != count or count != max(b.shape):
        raise ValueError(say("biases", shape=b.shape, count=count))
    return b.ravel()
