"""Train the reader: `python -m app.digits.train_reader FOLDER`, where FOLDER holds the four MNIST files."""

import math

import numpy as np

from ..stacks.running import network_of
from .reader import WEIGHTS_FILE, model_with
from .strokes import draw_digits
from .training import accuracy, first_weights, options_for, train

SHAPES = [(8, 1, 5, 5), (16, 8, 5, 5), (256, 10)]
EPOCHS = 40
RATE = 0.004
DRAWINGS_PER_PICTURE = 1 / 4


def main(arguments: list[str] | None = None) -> None:
    options = options_for("reader", EPOCHS, WEIGHTS_FILE, arguments)
    (pictures, labels), (test_pictures, test_labels) = options.train, options.test
    rng = np.random.default_rng(options.seed)
    count = math.ceil(len(labels) * DRAWINGS_PER_PICTURE)
    print(f"Drawing {count:,} digits to go with MNIST's {len(labels):,}", flush=True)
    drawings, drawn_labels = draw_digits(count, rng)
    pictures, labels = np.concatenate([pictures, drawings]), np.concatenate([labels, drawn_labels])
    weights = first_weights(SHAPES, rng)
    network = network_of(model_with(weights))
    train(network, pictures[:, None], labels, options.epochs, RATE, rng)
    np.savez(options.out, **weights)  # type: ignore[arg-type]
    right = accuracy(network, test_pictures[:, None], test_labels)
    print(f"Wrote {options.out}. It reads {right:.2%} of MNIST's test set.")


if __name__ == "__main__":
    main()
