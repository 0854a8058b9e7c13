"""Train the judge: `python -m app.digits.train_judge FOLDER`, where FOLDER holds the four MNIST files."""

import numpy as np

from ..pictures.judge import SHAPES, WEIGHTS_FILE, judge_with
from .cases import make_cases
from .training import accuracy, first_weights, options_for, train

EPOCHS = 5
RATE = 0.0025
WRITINGS_PER_PICTURE = 2 / 5


def main(arguments: list[str] | None = None) -> None:
    options = options_for("judge", EPOCHS, WEIGHTS_FILE, arguments)
    rng = np.random.default_rng(options.seed)
    (pictures, labels), (test_pictures, test_labels) = options.train, options.test
    count = round(len(labels) * WRITINGS_PER_PICTURE)
    print(f"Writing {count:,} characters and numbers, and taking them apart", flush=True)
    glimpses, classes = make_cases(pictures, labels, count, rng)
    weights = first_weights(SHAPES, rng)
    judge = judge_with(weights)
    train(judge, glimpses, classes, options.epochs, RATE, rng)
    np.savez(options.out, **{name: array.astype(np.float16) for name, array in weights.items()})  # type: ignore[arg-type]
    right = accuracy(judge, *make_cases(test_pictures, test_labels, count // 40 + 1, rng))
    print(f"Wrote {options.out}. It names the class of {right:.2%} of fresh parts, made with MNIST's test set.")


if __name__ == "__main__":
    main()
