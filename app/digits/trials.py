"""Which scaling a model reads digits best with. The work is counted, not timed, so every server finds the same."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from ..nn import Array
from ..nn.loss import log_softmax
from ..stacks.model import Model
from ..stacks.running import cost, scores_of
from ..stacks.shapes import measure
from .scalings import FULL_INK, Scaling, scalings_for
from .strokes import draw_digits

CLASSES = 10
MOST_DIGITS = 100
USUAL_WORK = 30_000_000_000  # in multiplications. A costly model is tried on fewer digits,
MOST_WORK = 125_000_000_000  # and then with fewer scalings
WORST_LOSS = 10.0  # so that no one digit decides
HANDICAP = 0.01  # for each place down the list of scalings
READS_DIGITS = 0.5


class Trial(NamedTuple):
    scaling: Scaling
    accuracy: float | None = None  # none if it was not tried
    loss: float = WORST_LOSS


class Trials(NamedTuple):
    each: list[Trial]
    best: Scaling
    digits: int
    reads_digits: bool


@cache
def bundled_digits() -> tuple[Array, Array]:
    """Every ten of them hold each digit once."""
    pictures, labels = draw_digits(MOST_DIGITS, np.random.default_rng(0))
    return (pictures[:, None] * FULL_INK).round().astype(np.float32), labels


def trial(model: Model, scaling: Scaling, count: int) -> Trial:
    digits, labels = (each[:count] for each in bundled_digits())
    scores = scores_of(model, scaling.prepared(digits, model.stack.input))
    if not np.isfinite(scores).all():
        return Trial(scaling, 0.0)
    losses = np.minimum(-log_softmax(scores)[np.arange(count), labels], WORST_LOSS)
    return Trial(scaling, float(np.mean(scores.argmax(axis=1) == labels)), float(losses.mean()))


def best_of(trials: list[Trial], count: int) -> Trial:
    """A network of ReLUs reads almost as well at any scale, but only at its own is it neither rash nor timid.

    So among those whose accuracy is within chance of the highest, the likeliest wins.
    """
    highest = max(each.accuracy or 0 for each in trials)
    chance = math.sqrt(highest * (1 - highest) / count) + 1 / count
    close = [(place, each) for place, each in enumerate(trials) if (each.accuracy or 0) >= highest - chance]
    return min(close, key=lambda entry: entry[1].loss + HANDICAP * entry[0])[1]


def try_scalings(model: Model) -> Trials:
    rows, scalings = measure(model.stack)[0], scalings_for(model.stack.input)
    if not rows or math.prod(rows[-1].shape) < CLASSES:
        return Trials(list(map(Trial, scalings)), scalings[0], 0, False)
    work = CLASSES * cost(rows)
    count = min(MOST_DIGITS, CLASSES * max(1, USUAL_WORK // (work * len(scalings))))
    affordable = max(1, MOST_WORK // work)
    tried = [trial(model, scaling, count) for scaling in scalings[:affordable]]
    best = best_of(tried, count)
    reads = (best.accuracy or 0) >= READS_DIGITS
    return Trials([*tried, *map(Trial, scalings[affordable:])], best.scaling if reads else scalings[0], count, reads)
