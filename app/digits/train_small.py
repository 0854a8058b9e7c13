"""Train the Affine view's classifier and the Shift view's three models: `python -m app.digits.train_small`."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ..nn import Adam, Affine, Array, Conv, Flatten, Network
from ..pictures.frame import TALL, framed_digit
from . import small
from .learning import CLASSES, learn_batch, small_network
from .strokes import draw_digits

SEED = 0
STEPS = 1500
DRAWINGS = 1500
RATE = 0.01
DECAY = 0.002  # shrinks rarely used weights, so that each column looks like its digit
SIDE = small.PICTURE[-1]
FRAMED_SIDE = SIDE + 2 * small.MARGIN


@cache
def drawings() -> tuple[Array, Array]:
    """The 8×8 digits show few styles of writing. With these added, the models read far more uploads."""
    pictures, labels = draw_digits(DRAWINGS, np.random.default_rng(SEED))
    return np.stack([framed_digit(picture, SIDE, TALL) for picture in pictures])[:, None], labels


def train(network: Network, prepare: Callable[[Array], Array]) -> None:
    optimiser, random = Adam(network.parameters, RATE), np.random.default_rng(SEED)
    for step in range(STEPS):
        drawn = random.integers(DRAWINGS, size=small.BATCH)
        x, labels = (
            np.concatenate([real, made[drawn]]) for real, made in zip(small.batch(SEED, step), drawings(), strict=True)
        )
        learn_batch(network, optimiser, prepare(x), labels)
        for layer in network.weighted:
            layer.w *= 1 - DECAY
    network.weighted[0].w /= small.TOP  # from now on it reads pixels from 0 to 16, as the page prints them


def trained_affine(side: int, prepare: Callable[[Array], Array]) -> Network:
    """Its weights are rounded to two decimals, so that a calculator gives the same scores."""
    network = Network(Flatten(), Affine(np.zeros((side * side, CLASSES)), np.zeros(CLASSES)))
    train(network, prepare)
    for array in network.parameters:
        array[:] = array.round(2)
    return network


def accuracy(network: Network, x: Array) -> float:
    return float((network.forward(x).argmax(axis=1) == small.unseen()[1]).mean())


def accuracy_by_shift(network: Network) -> list[float]:
    """For each distance, the mean over moving up, down, left and right."""
    x = small.unseen()[0]
    return [
        float(np.mean([accuracy(network, small.framed(x, *shift)) for shift in ((-d, 0), (d, 0), (0, -d), (0, d))]))
        for d in range(small.MARGIN + 1)
    ]


def main() -> None:
    classifier = trained_affine(SIDE, lambda x: x)
    models = {
        "affine": trained_affine(FRAMED_SIDE, small.framed),
        "conv": small_network(Conv, 16, SEED, FRAMED_SIDE),
        "pooled": small_network(Conv, 32, SEED, FRAMED_SIDE, size=5, pool=FRAMED_SIDE),
    }
    train(models["conv"], small.framed)
    train(models["pooled"], small.framed)
    figures: dict[str, Any] = {"classifier_accuracy": accuracy(classifier, small.unseen()[0])} | {
        f"shift_{name}": accuracy_by_shift(model) for name, model in models.items()
    }
    names = ("classifier_w", "classifier_b", "framed_w", "framed_b")
    weights = dict(zip(names, classifier.parameters + models["affine"].parameters, strict=True))
    saved: dict[str, Any] = weights | figures
    np.savez_compressed(small.TRAINED, **saved)
    for name, figure in figures.items():
        print(name, np.round(figure, 3))


if __name__ == "__main__":
    main()
