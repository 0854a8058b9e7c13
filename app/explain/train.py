"""The Train view. A run is a series of requests, each carrying on from the `state` that the last one returned."""

import time
from typing import Annotated, Literal, NotRequired, cast

import numpy as np
from pydantic import Field

from .. import limits
from ..digits import small
from ..digits.learning import learn_batch, small_network
from ..nn import SGD, Adam, Array, Conv, LoopConv, Network
from ..refusal import Refusal
from ..reply import Maps, Reply, Vector
from ..turns import TRAINING, take_turn
from .request import AtMost, Request, require_shape
from .source import Source, listing

LONGEST_RUN = 100_000
MOST_PARAMETERS = sum(array.size for array in small_network(Conv, limits.FILTERS, seed=0).parameters)
HUGE = 1e100  # Adam's squares may be far larger than any weight


class RunState(Request):
    """Every parameter, flattened and joined. Adam adds its two running averages, laid out likewise."""

    step: Annotated[int, Field(ge=0, le=LONGEST_RUN)]
    parameters: Annotated[Array, AtMost(MOST_PARAMETERS)]
    means: Annotated[Array, AtMost(MOST_PARAMETERS, bound=HUGE)] | None = None
    squares: Annotated[Array, AtMost(MOST_PARAMETERS, bound=HUGE)] | None = None


class TrainRequest(Request):
    layer: Literal["loop", "im2col"] = "im2col"
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    steps: Annotated[int, Field(ge=1, le=limits.TRAINING_STEPS)]
    filters: Annotated[int, Field(ge=1, le=limits.FILTERS)] = 16
    optimiser: Literal["adam", "sgd"] = "adam"
    rate: Annotated[float, Field(gt=0, le=limits.VALUE)] = 0.01
    state: RunState | None = None
    watch: bool = False


class Exam(Reply):
    """`wrong` refers to the unseen digits by position. A filter is `silent` if ReLU gives it only zeros on them all."""

    accuracy: float
    wrong: Vector
    guesses: Vector
    silent: int


class Snapshot(Reply):
    w: Maps
    b: Vector
    exam: Exam | None


class SavedRun(Reply):
    step: int
    parameters: Vector
    means: NotRequired[Vector]
    squares: NotRequired[Vector]


class Stretch(Reply):
    losses: list[float]
    accuracy: float
    seconds: float
    diverged: bool
    snapshots: list[Snapshot]
    state: SavedRun | None


class ExamDigits(Reply):
    x: Maps
    labels: Vector
    source: Source


def memory_of(optimiser: SGD | Adam) -> dict[str, list[Array]]:
    averages = {"means": optimiser.means, "squares": optimiser.squares} if isinstance(optimiser, Adam) else {}
    return {"parameters": optimiser.parameters, **averages}


def restore(optimiser: SGD | Adam, state: RunState) -> None:
    if state.squares is not None and state.squares.min() < 0:
        raise Refusal("bad_state", "state.squares holds a negative number.")
    for name, arrays in memory_of(optimiser).items():
        joined, ends = getattr(state, name), np.cumsum([array.size for array in arrays])
        if joined is None:
            raise Refusal("bad_state", f"Adam needs state.{name} to carry on.")
        require_shape(f"state.{name}", joined, (int(ends[-1]),))
        for array, part in zip(arrays, np.split(joined, ends[:-1]), strict=True):
            array[:] = part.reshape(array.shape)
    if isinstance(optimiser, Adam):
        optimiser.steps = state.step


def exam(network: Network) -> Exam:
    x, labels = small.unseen()
    guesses = network.forward(x / small.TOP).argmax(axis=1)
    wrong = np.flatnonzero(guesses != labels)
    silent = int((cast(Conv, network.layers[0]).activation.u.max(axis=(0, 2, 3)) <= 0).sum())
    return {"accuracy": 1 - len(wrong) / len(labels), "wrong": wrong, "guesses": guesses[wrong], "silent": silent}


def snapshot(network: Network, step: int) -> Snapshot:
    """The network as it meets batch `step`. It sits the exam often at first, while it changes fastest."""
    conv, number = network.weighted[0], step + 1
    examined = number <= 20 or number % 10 == 0
    return {"w": conv.w[:, 0].round(4), "b": conv.b.round(4), "exam": exam(network) if examined else None}


def explain(request: TrainRequest) -> Stretch:
    if (request.layer == "loop" or request.watch) and request.steps > limits.SLOW_TRAINING_STEPS:
        most = limits.SLOW_TRAINING_STEPS
        raise Refusal("too_many_steps", f"With `loop` or `watch`, a request takes at most {most} steps.", most=most)
    network = small_network(LoopConv if request.layer == "loop" else Conv, request.filters, request.seed)
    optimiser = (Adam if request.optimiser == "adam" else SGD)(network.parameters, request.rate)
    first = request.state.step if request.state else 0
    if request.state:
        restore(optimiser, request.state)

    take_turn(TRAINING)
    losses, snapshots, seconds, diverged = [], [], 0.0, False
    for step in range(first, first + request.steps):
        if request.watch:
            snapshots.append(snapshot(network, step))
        start = time.perf_counter()
        losses.append(learn_batch(network, optimiser, *small.batch(request.seed, step)))
        seconds += time.perf_counter() - start
        diverged = max(np.abs(array).max() for array in network.parameters) > limits.VALUE
        if diverged:
            break
    memory = {name: np.concatenate(arrays, axis=None) for name, arrays in memory_of(optimiser).items()}
    return {
        "losses": losses,
        "accuracy": exam(network)["accuracy"],
        "seconds": seconds,
        "diverged": bool(diverged),
        "snapshots": snapshots,
        "state": None if diverged else cast(SavedRun, {"step": first + len(losses), **memory}),
    }


def exam_digits(_: Request) -> ExamDigits:
    x, labels = small.unseen()
    return {"x": x[:, 0].astype(np.int32), "labels": labels, "source": listing(learn_batch)}
