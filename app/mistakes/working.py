"""What the tables of mistakes are made of, and the slips that several layers share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from ..explain.layout import window_cells
from ..nn import Array, Windows

# From a layer's request to what it gives with the mistake: one array for each way of making it.
Mistake = Callable[[Any], Iterable[Array]]


class Working(NamedTuple):
    """One result of a layer, done right and done wrong. Each array is (examples, maps, height, width)."""

    right: Callable[[Any], Array]
    mistakes: Mapping[str, Mistake]


def flips(w: Array) -> list[Array]:
    """Both ways at once, or only one."""
    return [w[..., ::-1, ::-1], w[..., ::-1, :], w[..., ::-1]]


def single_channels(w: Array, axis: int) -> Iterator[Array]:
    """The filters with all but one channel blanked: one of the first three, or the last."""
    count = w.shape[axis]
    channels: Array = np.indices(w.shape, sparse=True)[axis]
    for kept in {*range(min(count, 3)), count - 1} if count > 1 else ():
        yield w * (channels == kept)


def overwritten(cols: Array, windows: Windows, written: Array | None = None) -> Iterator[Array]:
    """col2im of one picture with `=` for `+=`, looping over the windows or over the weights."""
    cells = window_cells(windows)
    written = np.ones(cols.shape, bool) if written is None else written
    shape = (len(cells), -1, cells.shape[1])
    values, is_written = cols.reshape(shape), written.reshape(shape)
    for order in ("C", "F"):
        padded = np.zeros((values.shape[1], windows.padded[0] * windows.padded[1]))
        for channel, picture in enumerate(padded):
            kept = is_written[:, channel].ravel(order)
            picture[cells.ravel(order)[kept]] = values[:, channel].ravel(order)[kept]  # the last one stays
        yield windows.unpad(padded.reshape(1, -1, *windows.padded))
