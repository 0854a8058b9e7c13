"""How unlike one digit some ink is. The reader names a digit whatever it is shown, so its word alone will not do."""

from collections.abc import Callable, Sequence

import numpy as np

from ..nn import Array
from .filters import highest
from .frame import MNIST, framed_digit
from .pieces import Piece

Reader = Callable[[Array], Array]
"""Pictures (B, 1, 28, 28) from 0 to 1 -> scores (B, 10)."""

# How many strokes a level line meets on average, at the most in three quarters of 0s, 1s, 2s and so on.
USUAL_CROSSINGS = np.array([1.9, 1.4, 1.4, 1.2, 1.6, 1.2, 1.6, 1.2, 1.7, 1.6])
CROWDED = 1.35  # likewise for a plain digit once it is framed, when strokes that are close have merged
RAGGED = 1 / 60  # of a piece's size: the gaps in a pencil's or chalk's stroke

# Doubts, in the unit of the reader's scores.
SURE = 13.0  # a lead this large over the second-best digit leaves none
CROSSING_DOUBT = 23.0
CROWDING_DOUBT = 17.0


def doubts(pieces: Sequence[Piece], reader: Reader) -> Array:
    """Low for a clear digit. Two digits, or one in a box, have too many strokes for what the reader names."""
    grids = np.stack([framed_digit(piece.mask.astype(np.float32), 28, MNIST) for piece in pieces])
    scores = reader(grids[:, None])
    second, best = np.sort(scores)[:, -2:].T
    rows = MNIST.fill * 28 * np.array([piece.height / piece.size for piece in pieces])
    return (
        np.maximum(SURE - (best - second), 0)
        + CROSSING_DOUBT * np.maximum([crossings(piece) for piece in pieces] - USUAL_CROSSINGS[scores.argmax(1)], 0)
        + CROWDING_DOUBT * np.maximum(np.abs(np.diff(grids)).sum(axis=(1, 2)) / 2 / rows - CROWDED, 0)
    )


def crossings(piece: Piece) -> float:
    mended = highest(piece.mask, round(RAGGED * piece.size))
    return np.count_nonzero(np.diff(mended, prepend=False, append=False)) / 2 / piece.height
