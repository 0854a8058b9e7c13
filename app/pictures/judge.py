"""A small network that tells whether some ink is one whole character. `app.digits.train_judge` trains it."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from ..nn import Affine, Array, Conv, Flatten, Network
from .pieces import Piece

WEIGHTS_FILE = Path(__file__).resolve().parents[1] / "data" / "judge.npz"
SIDE = 28
FILL = 22 / 28  # of a glimpse, by the ink in question
BATCH = 64
LETTER, NOT_ONE = 10, 11  # the classes after the ten digits; a shape counts as a letter
SHAPES = [(16, 2, 5, 5), (40, 16, 3, 3), (48, 40, 3, 3), (48, 48, 3, 3), (768, 96), (96, NOT_ONE + 1)]
STRIDES = 2, 2, 1, 2


def judge_with(arrays: Mapping[str, Array]) -> Network:
    """Glimpses (B, 2, 28, 28) -> scores (B, 12)."""
    *filters, hidden, last = [(arrays[f"w{n}"], arrays[f"b{n}"]) for n in range(1, len(SHAPES) + 1)]
    convolutions = [
        Conv(w, b, stride, pad=w.shape[-1] // 2, activation="relu")
        for (w, b), stride in zip(filters, STRIDES, strict=True)
    ]
    return Network(*convolutions, Flatten(), Affine(*hidden, activation="relu"), Affine(*last))


@cache
def trained_weights() -> dict[str, Array]:
    with np.load(WEIGHTS_FILE) as file:
        return {name: array.astype(np.float32) for name, array in file.items()}


def glimpse(piece: Piece, whole: Piece) -> Array:
    """(2, 28, 28): the piece, and the rest of `whole` round it, which shows whether it was torn from something."""
    half = piece.size / FILL / 2
    corner = np.array([piece.left + piece.right, piece.top + piece.bottom]) / 2 - half
    square = np.rint([corner, corner + 2 * half])

    def shrunk(ink: Piece) -> Array:
        (left, top), (right, bottom) = square - (ink.left, ink.top)
        part = Image.fromarray(ink.mask * np.uint8(255)).crop((left, top, right, bottom))
        return np.asarray(part.resize((SIDE, SIDE), Image.Resampling.BILINEAR, reducing_gap=2), np.float32)

    own = shrunk(piece)
    return (np.stack([own, shrunk(whole) - own]) / max(own.max(), 1)).clip(0, 1)


def doubts(pieces: Sequence[Piece], whole: Piece) -> Array:
    """For each of these parts of `whole`, the log of the odds against its being one character."""
    judge, glimpses = judge_with(trained_weights()), np.stack([glimpse(piece, whole) for piece in pieces])
    scores = np.concatenate([judge.forward(glimpses[start : start + BATCH]) for start in range(0, len(pieces), BATCH)])
    return scores[:, NOT_ONE] - scores[:, :NOT_ONE].max(axis=1)
