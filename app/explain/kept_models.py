"""The models that people have sent, kept for a while so that a stroke of the pen need not bring the file again."""

import math
import threading
from functools import cache
from typing import Annotated, NamedTuple

import numpy as np
from cachetools import LRUCache
from pydantic import Field

from .. import limits
from ..digits.reader import trained_model
from ..digits.scalings import DIGIT, Scaling, scalings_for
from ..digits.trials import Trials
from ..nn import Array
from ..refusal import Refusal
from ..stacks.model import Model
from ..stacks.running import cost
from ..stacks.shapes import Measured, measure
from .request import Request, require_shape
from .stack import StackRow, row_of

KEPT_BYTES = 192 * limits.MEGABYTE
ENTRY_BYTES = limits.MEGABYTE // 4  # what even a tiny model costs to keep
WHOLE_NUMBERS = 40_000  # a model with no more weights and cells than this is sent to the page whole

Name = Annotated[str, Field(max_length=64)]


class Runnable(NamedTuple):
    model: Model
    rows: list[Measured]
    scaling: Scaling

    @classmethod
    def of(cls, model: Model, scaling: Scaling | None = None) -> "Runnable":
        return cls(model, measure(model.stack)[0], scaling or scalings_for(model.stack.input)[0])

    def table(self) -> list[StackRow]:
        """A stack knows PReLU only as a leaky ReLU, so its slopes are counted here."""
        table = list(map(row_of, self.rows))
        for row, weights in zip(table, self.model.weights, strict=True):
            row["parameters"] += len(weights.get("slopes", ()))
        return table

    @property
    def cost(self) -> int:
        return cost(self.rows)

    @property
    def is_small(self) -> bool:
        numbers = sum(row.weights * getattr(row.layer, "groups", 1) + math.prod(row.shape) for row in self.rows)
        return numbers + math.prod(self.model.stack.input) <= WHOLE_NUMBERS

    @property
    def precision(self) -> type:
        """float32 is twice as quick, and half as long to send."""
        return np.float64 if self.is_small else np.float32

    def pixels(self, digits: Array) -> Array:
        """Digits, or pictures of the model's own shape, as the model takes them but for their scale."""
        shape = self.model.stack.input
        require_shape("x", digits[0], shape if digits.shape[1:] == shape else DIGIT)
        return self.scaling.pixels(digits.astype(self.precision), shape)


@cache
def built_in() -> Runnable:
    return Runnable.of(trained_model())


class ModelRequest(Request):
    """`model` is the `id` that /api/model gave. Without it, the built-in reader is meant.

    Once the server has let a model go, the refusal is `model_forgotten`: send the file again, and repeat the request.
    """

    model: Name | None = None

    def runnable(self) -> Runnable:
        return built_in() if self.model is None else KEPT.recall(self.model).runnable


class ScaledRequest(ModelRequest):
    """`scaling` is the name of one of the model's scalings. Without it, the best is used."""

    scaling: Name | None = None

    def runnable(self) -> Runnable:
        found = super().runnable()
        scalings = {each.name: each for each in scalings_for(found.model.stack.input)}
        if self.scaling not in (None, *scalings):
            reason = f"choose from {', '.join(scalings)}"
            raise Refusal("invalid", f"scaling: {reason}.", field="scaling", reason=reason)
        return found._replace(scaling=scalings[self.scaling or found.scaling.name])


class Kept(NamedTuple):
    runnable: Runnable
    trials: Trials
    data_name: str | None = None

    def size(self) -> int:
        arrays = (array for weights in self.runnable.model.weights for array in weights.values())
        return ENTRY_BYTES + sum(array.nbytes for array in arrays)


class KeptModels:
    """Those that were used longest ago are let go first."""

    def __init__(self, most_bytes: int) -> None:
        self.lock = threading.Lock()
        self.kept: LRUCache[str, Kept] = LRUCache(most_bytes, getsizeof=Kept.size)

    def find(self, name: str) -> Kept | None:
        with self.lock:
            return self.kept.get(name)

    def recall(self, name: str) -> Kept:
        if kept := self.find(name):
            return kept
        raise Refusal("model_forgotten", "The server no longer holds this model. Send its file to /api/model again.")

    def keep(self, name: str, kept: Kept) -> Kept:
        with self.lock:
            self.kept[name] = kept
        return kept


KEPT = KeptModels(KEPT_BYTES)
