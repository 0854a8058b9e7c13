"""Train the reader: `python -m app.digits.train_reader FOLDER`, where FOLDER holds the four MNIST files."""

import argparse
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from ..nn import Adam, Array, Network, SoftmaxCrossEntropy
from ..stacks.layers import Convolution
from ..stacks.running import network_of
from ..stacks.shapes import measure
from .distort import distort
from .mnist import load_mnist
from .reader import LEARNING, STACK, WEIGHTS_FILE, model_with
from .strokes import draw_digits

EPOCHS = 40
BATCH = 64
RATE = 0.004
DECAY = 0.03
DRAWINGS_PER_PICTURE = 1 / 4


def first_weights(rng: np.random.Generator) -> dict[str, Array]:
    """Biases of 0, and weights scaled so that each layer's outputs are about as large as its inputs."""
    rows, weights = measure(STACK)[0], {}
    for number, row in enumerate((rows[place] for place in LEARNING), start=1):
        given, outputs = row.given[0], row.shape[0]
        shape = (outputs, given, *row.layer.size) if isinstance(row.layer, Convolution) else (given, outputs)
        weights[f"w{number}"] = rng.normal(0, (row.weights / outputs) ** -0.5, shape).astype(np.float32)
        weights[f"b{number}"] = np.zeros(outputs, np.float32)
    return weights


def train(network: Network, pictures: Array, labels: Array, epochs: int, rng: np.random.Generator) -> Iterator[float]:
    """Yield each epoch's mean loss. The rate falls to 0 along half a cosine."""
    loss, optimiser = SoftmaxCrossEntropy(), Adam(network.parameters, RATE)
    batches = math.ceil(len(labels) / BATCH)
    for _epoch in range(epochs):
        total = 0.0
        for batch in np.array_split(rng.permutation(len(labels)), batches):
            total += loss.forward(network.forward(distort(pictures[batch], rng)[:, None]), labels[batch])
            network.backward(loss.backward())
            optimiser.rate = RATE * (1 + math.cos(math.pi * optimiser.steps / (epochs * batches))) / 2
            optimiser.step(network.gradients)
            for layer in network.weighted:
                layer.w *= 1 - optimiser.rate * DECAY
        yield total / batches


def accuracy(network: Network, pictures: Array, labels: Array) -> float:
    batches = np.array_split(pictures[:, None], math.ceil(len(labels) / BATCH))
    return float(np.mean(np.concatenate([network.forward(batch).argmax(axis=1) for batch in batches]) == labels))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m app.digits.train_reader", description="Train the digit reader.")
    parser.add_argument("folder", type=Path, help="holds the four standard MNIST files, gzipped or not")
    parser.add_argument("--epochs", type=int, default=EPOCHS, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE, help="default: the weights that Tanoji uses")
    options = parser.parse_args(arguments)
    if options.epochs < 1:
        parser.error("--epochs must be at least 1")
    try:
        (pictures, labels), test_set = load_mnist(options.folder, "train"), load_mnist(options.folder, "t10k")
    except OSError as error:
        parser.error(f"cannot read MNIST: {error}")

    rng = np.random.default_rng(options.seed)
    count = math.ceil(len(labels) * DRAWINGS_PER_PICTURE)
    print(f"Drawing {count:,} digits to go with MNIST's {len(labels):,}", flush=True)
    drawings, drawn_labels = draw_digits(count, rng)
    pictures, labels = np.concatenate([pictures, drawings]), np.concatenate([labels, drawn_labels])
    weights = first_weights(rng)
    network = network_of(model_with(weights))
    with threadpool_limits(1):  # more threads are slower on products this small
        for epoch, loss in enumerate(train(network, pictures, labels, options.epochs, rng), start=1):
            print(f"Epoch {epoch} of {options.epochs}: loss {loss:.4f}", flush=True)
        np.savez(options.out, **weights)  # type: ignore[arg-type]
        print(f"Wrote {options.out}. It reads {accuracy(network, *test_set):.2%} of MNIST's test set.")


if __name__ == "__main__":
    main()
