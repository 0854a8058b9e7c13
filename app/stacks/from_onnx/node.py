"""One operator of a graph, and the same operator with its inputs in hand."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from ... import limits
from ...nn import Array
from .refusals import refusal

LONGEST_SETTING = 64


class Node(NamedTuple):
    operator: str
    name: str  # as refusals give it
    inputs: list[str]  # an optional one that is left out is ""
    output: str
    attributes: dict[str, Any]
    opset: int


class Budget:
    """The numbers that reading may still make. Each array is paid for before it is made."""

    def __init__(self) -> None:
        self.left = limits.MODEL_READING_NUMBERS

    def spend(self, numbers: int) -> None:
        self.left -= abs(numbers)
        if self.left < 0 or numbers > limits.MODEL_BYTES // 2:  # more than any file could hold
            raise refusal("model_intricate")


class Call(NamedTuple):
    node: Node
    inputs: list[Any]  # arrays, or None where one is left out
    budget: Budget

    @property
    def x(self) -> Array:
        return self.inputs[0]

    def get(self, name: str, default: Any = None, place: int | None = None) -> Any:
        """Many settings were attributes in old opsets, and are now the input at `place`."""
        if place is not None and place < len(self.inputs) and self.inputs[place] is not None:
            return self.inputs[place]
        return self.node.attributes.get(name, default)

    def number(self, name: str, default: float, place: int | None = None) -> float:
        return float(np.asarray(self.get(name, default, place)).item())

    def integers(self, name: str, default: Any = (), place: int | None = None) -> tuple[int, ...]:
        values = np.ravel(self.get(name, default, place))
        if len(values) > LONGEST_SETTING:
            raise ValueError(f"{name} is too long.")
        return tuple(map(int, values))


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """A file can put anything anywhere. Whatever NumPy or a layer's own checks then reject is damage at `name`."""
    try:
        with np.errstate(all="ignore"):
            yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise refusal("model_damaged", name=name) from error
