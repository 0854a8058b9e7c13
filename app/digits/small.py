"""The bundled 8×8 digits, and the small models trained on them."""

from functools import cache
from pathlib import Path

import numpy as np

from ..nn import Array

DATA = Path(__file__).resolve().parent.parent / "data"
TRAINED = DATA / "small-models.npz"
PICTURE = (1, 8, 8)
TOP = 16
BATCH = 32
MARGIN = 2  # blank pixels round a framed digit, so that a shift loses no ink


@cache
def digits(held_out: bool) -> tuple[Array, Array]:
    rows = np.loadtxt(DATA / "digits-8x8.csv.gz", delimiter=",")
    rows = rows[(np.arange(len(rows)) % 5 == 0) == held_out]
    return rows[:, :-1].reshape(-1, *PICTURE), rows[:, -1].astype(int)


def unseen() -> tuple[Array, Array]:
    """Every fifth digit, with its label. Training never sees these."""
    return digits(held_out=True)


def batch(seed: int, step: int) -> tuple[Array, Array]:
    """Pictures from 0 to 1, and their labels. They depend on nothing else, so a run can resume at any step."""
    x, labels = digits(held_out=False)
    epoch, turn = divmod(step, len(x) // BATCH)
    chosen = np.random.default_rng([seed, epoch]).permutation(len(x))[turn * BATCH : (turn + 1) * BATCH]
    return x[chosen] / TOP, labels[chosen]


def framed(x: Array, down: int = 0, right: int = 0) -> Array:
    """Digits on a slightly larger sheet, moved from its middle."""
    margins = [(MARGIN + down, MARGIN - down), (MARGIN + right, MARGIN - right)]
    return np.pad(x, [(0, 0)] * (x.ndim - 2) + margins)


@cache
def trained() -> dict[str, Array]:
    """What `python -m app.digits.train_small` saved."""
    with np.load(TRAINED) as arrays:
        return dict(arrays)
