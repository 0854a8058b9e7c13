"""The checked building blocks of every request."""

from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Discriminator, Field, Tag, ValidationInfo
from pydantic_core import CoreSchema, core_schema

from .. import limits
from ..nn import ACTIVATIONS, Array
from ..nn.windows import NamedPadding
from ..refusal import Refusal
from ..turns import LARGE_SUMS, take_turn


class Request(BaseModel):
    """Misspelt fields are refused: ignoring `strides` would give a confident wrong answer."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def rectangular(rows: list[Any]) -> Array:
    try:
        return np.array(rows, np.float64)
    except ValueError:
        raise ValueError("its rows differ in length") from None


class AtMost:
    """Marks an array field: nested lists no longer than these lengths, outermost first."""

    def __init__(self, *lengths: int, bound: float = limits.VALUE) -> None:
        self.lengths, self.bound = lengths, bound

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        schema: CoreSchema = core_schema.float_schema(strict=True, allow_inf_nan=False, ge=-self.bound, le=self.bound)
        for _level in self.lengths:
            schema = core_schema.list_schema(schema, min_length=1, fail_fast=True)
        return core_schema.with_info_after_validator_function(self.check, schema)

    def check(self, rows: list[Any], info: ValidationInfo) -> Array:
        array = rectangular(rows)
        if any(length > most for length, most in zip(array.shape, self.lengths, strict=True)):
            shape, most = written(array.shape), written(self.lengths)
            message = f"{info.field_name} is {shape}, but the limit is {most}."
            raise Refusal("too_large", message, field=info.field_name, shape=shape, most=most)
        if np.count_nonzero(array[np.abs(array) < limits.TINY]) > limits.TINY_NUMBERS:
            message = f"{info.field_name} holds over {limits.TINY_NUMBERS:,} numbers below {limits.TINY:g}."
            raise Refusal("too_tiny", message, field=info.field_name, most=limits.TINY_NUMBERS)
        return array


def written(shape: tuple[int, ...]) -> str:
    return "×".join(map(str, shape))


def require_shape(field: str, array: Array, wanted: tuple[int, ...]) -> None:
    if array.shape != wanted:
        shape, needed = written(array.shape), written(wanted)
        message = f"{field} is {shape}, but this layer needs {needed}."
        raise Refusal("wrong_shape", message, field=field, shape=shape, needed=needed)


def biases(b: Array | None, count: int) -> Array:
    """The request's biases, or zeros if it gave none."""
    b = np.zeros(count) if b is None else b
    require_shape("b", b, (count,))
    return b


def require_affordable(multiplications: int, reply_numbers: int) -> None:
    """Refuses what is too much, and waits for a turn with what is a lot."""
    for code, what, asked, most in (
        ("too_much_work", "multiplications", multiplications, limits.MULTIPLICATIONS),
        ("reply_too_long", "numbers in its reply", reply_numbers, limits.REPLY_NUMBERS),
    ):
        if asked > most:
            raise Refusal(code, f"This needs {asked:,} {what}, but the limit is {most:,}.", asked=asked, most=most)
    if multiplications > limits.QUICK_MULTIPLICATIONS or reply_numbers > limits.QUICK_REPLY_NUMBERS:
        take_turn(LARGE_SUMS)


def known_activation(name: str) -> str:
    if name not in ACTIVATIONS:
        raise ValueError(f"choose from {', '.join(ACTIVATIONS)}")
    return name


def twice(value: object) -> object:
    """One number stands for a pair."""
    if isinstance(value, int | float):
        return value, value
    if isinstance(value, list | tuple) and len(value) == 2:
        return tuple(value)
    raise ValueError("give one number or a pair of numbers")


def form_of_padding(value: object) -> str:
    """Choosing the form first lets a refusal speak of the one that was meant."""
    if isinstance(value, str):
        return "name"
    return "sides" if isinstance(value, list | tuple) and any(isinstance(v, list | tuple) for v in value) else "pair"


Side = TypeVar("Side")
Both = Annotated[tuple[Side, Side], BeforeValidator(twice)]
ActivationName = Annotated[str, AfterValidator(known_activation)]
Picture = Annotated[Array, AtMost(limits.CHANNELS, limits.SIDE, limits.SIDE)]
Filters = Annotated[Array, AtMost(limits.FILTERS, limits.CHANNELS, limits.FILTER_SIDE, limits.FILTER_SIDE)]
Biases = Annotated[Array, AtMost(limits.FILTERS)]
FilterSide = Annotated[int, Field(ge=1, le=limits.FILTER_SIDE)]
Stride = Annotated[int, Field(ge=1, le=limits.STRIDE)]
Pad = Annotated[int, Field(ge=0, le=limits.PAD)]
Dilation = Annotated[int, Field(ge=1, le=limits.DILATION)]
Padding = Annotated[
    Annotated[Both[Pad], Tag("pair")] | Annotated[Both[Both[Pad]], Tag("sides")] | Annotated[NamedPadding, Tag("name")],
    Discriminator(form_of_padding),
]
Groups = Annotated[int, Field(ge=1, le=limits.CHANNELS)]
