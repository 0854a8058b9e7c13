"""Taking in someone's own model: reading it, finding its scaling and keeping it."""

import hashlib
import threading

from pydantic import Json

from ..digits.trials import Trial, try_scalings
from ..reply import Reply, Vector
from ..stacks.from_onnx import data_name, read_model
from ..stacks.layers import Stack
from ..stacks.running import network_of
from ..turns import take_turn
from .kept_models import KEPT, Kept, Runnable
from .network import Digit, afford
from .passages import passages
from .request import Request, require_shape
from .stack import StackRow

TAKING_IN = threading.Semaphore(1)  # a queue of its own, so that a new file never holds up a pen


class OwnModelRequest(Request):
    x: Json[Digit] | None = None


class TriedScaling(Reply):
    """The model takes (pixel ÷ `top` - `mean`) ÷ `deviation`, with a mean and a deviation for each channel.

    If it is `inverted`, 255 - pixel stands for the pixel. If it is `padded`, a digit gets a blank border instead of
    being resized. `name` joins these, as in `mnist-inverted-padded`, and `range` is `unit` (0 to 1), `mnist`, `signed`
    (-1 to 1), `bytes` (0 to 255) or `imagenet`. `accuracy` is from 0 to 1, or none if it could not be tried.
    """

    name: str
    range: str
    inverted: bool
    padded: bool
    top: int
    mean: list[float]
    deviation: list[float]
    accuracy: float | None


class OwnModel(Reply):
    """`id` stands for the model in other routes. `y` is its flattened output for an unscaled `x`, if one was given.

    Each of `scalings` was tried on as many bundled `digits`, and `scaling` names the best. If the model
    `reads_digits` with none of them, it names the most usual.
    `data_name` is what the model calls its separate file of weights. A `small` model comes whole in every reading.
    """

    id: str
    data_name: str | None
    small: bool
    network: Stack
    layers: list[StackRow]
    parameters: int
    scalings: list[TriedScaling]
    scaling: str
    digits: int
    reads_digits: bool
    y: Vector | None


def described(trial: Trial) -> TriedScaling:
    scaling = trial.scaling
    return {
        "name": scaling.name,
        "range": scaling.range,
        "inverted": scaling.inverted,
        "padded": scaling.padded,
        "top": scaling.top,
        "mean": list(scaling.mean),
        "deviation": list(scaling.deviation),
        "accuracy": trial.accuracy,
    }


def kept_as(name: str, graph: bytes, data: bytes | None) -> Kept:
    """When a class sends one file, the first to get a turn reads it for all."""
    if kept := KEPT.find(name):
        return kept
    take_turn(TAKING_IN)
    if kept := KEPT.find(name):
        return kept
    model = read_model(graph, data)
    network_of(model)  # refuses a layer that cannot be run
    trials = try_scalings(model)
    return KEPT.keep(name, Kept(Runnable.of(model, trials.best), trials, data_name(graph) if data else None))


def take_in(graph: bytes, data: bytes | None, request: OwnModelRequest) -> OwnModel:
    name = hashlib.sha256(b"".join(hashlib.sha256(part or b"").digest() for part in (graph, data))).hexdigest()
    kept = kept_as(name, graph, data)
    runnable, trials, y = kept.runnable, kept.trials, None
    if request.x is not None:
        require_shape("x", request.x, runnable.model.stack.input)
        afford(runnable, 1, 0)
        y = passages(runnable, request.x[None].astype(runnable.precision))[-1].y.ravel()
    table = runnable.table()
    return {
        "id": name,
        "data_name": kept.data_name,
        "small": runnable.is_small,
        "network": runnable.model.stack,
        "layers": table,
        "parameters": sum(row["parameters"] for row in table),
        "scalings": list(map(described, trials.each)),
        "scaling": trials.best.name,
        "digits": trials.digits,
        "reads_digits": trials.reads_digits,
        "y": y,
    }
