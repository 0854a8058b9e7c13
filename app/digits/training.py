"""What the commands that train the reader and the judge share."""

import argparse
import math
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from ..nn import Adam, Array, Network, SoftmaxCrossEntropy
from .distort import distort
from .mnist import load_mnist

BATCH = 64
DECAY = 0.03


def options_for(name: str, epochs: int, out: Path, arguments: list[str] | None) -> argparse.Namespace:
    """With MNIST's `train` and `test` sets, each as pictures and labels."""
    parser = argparse.ArgumentParser(prog=f"python -m app.digits.train_{name}", description=f"Train the {name}.")
    parser.add_argument("folder", type=Path, help="holds the four standard MNIST files, gzipped or not")
    parser.add_argument("--epochs", type=int, default=epochs, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    parser.add_argument("--out", type=Path, default=out, help="default: the weights that Tanoji uses")
    options = parser.parse_args(arguments)
    if options.epochs < 1:
        parser.error("--epochs must be at least 1")
    try:
        options.train, options.test = load_mnist(options.folder, "train"), load_mnist(options.folder, "t10k")
    except OSError as error:
        parser.error(f"cannot read MNIST: {error}")
    return options


def first_weights(shapes: Iterable[tuple[int, ...]], rng: np.random.Generator) -> dict[str, Array]:
    """Biases of 0, and weights scaled so that each layer's outputs are about as large as its inputs."""
    weights = {}
    for number, shape in enumerate(shapes, start=1):
        outputs = shape[0] if len(shape) == 4 else shape[1]
        weights[f"w{number}"] = rng.normal(0, (math.prod(shape) / outputs) ** -0.5, shape).astype(np.float32)
        weights[f"b{number}"] = np.zeros(outputs, np.float32)
    return weights


def losses(
    network: Network, x: Array, labels: Array, epochs: int, rate: float, rng: np.random.Generator
) -> Iterator[float]:
    """Learn, and yield each epoch's mean loss. The rate falls to 0 along half a cosine."""
    loss, optimiser = SoftmaxCrossEntropy(), Adam(network.parameters, rate)
    batches = math.ceil(len(labels) / BATCH)
    for _epoch in range(epochs):
        total = 0.0
        for batch in np.array_split(rng.permutation(len(labels)), batches):
            total += loss.forward(network.forward(distort(x[batch], rng)), labels[batch])
            network.backward(loss.backward())
            optimiser.rate = rate * (1 + math.cos(math.pi * optimiser.steps / (epochs * batches))) / 2
            optimiser.step(network.gradients)
            for layer in network.weighted:
                layer.w *= 1 - optimiser.rate * DECAY
        yield total / batches


def train(network: Network, x: Array, labels: Array, epochs: int, rate: float, rng: np.random.Generator) -> None:
    with threadpool_limits(1):  # more threads are slower on products this small
        for epoch, loss in enumerate(losses(network, x, labels, epochs, rate, rng), start=1):
            print(f"Epoch {epoch} of {epochs}: loss {loss:.4f}", flush=True)


def accuracy(network: Network, x: Array, labels: Array) -> float:
    batches = np.array_split(x.astype(np.float32), math.ceil(len(labels) / BATCH))
    return float(np.mean(np.concatenate([network.forward(batch).argmax(axis=1) for batch in batches]) == labels))
