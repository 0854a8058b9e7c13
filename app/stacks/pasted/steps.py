"""What a picture goes through: layers, and a few things that only become layers beside their neighbours."""

import inspect
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from pydantic import ValidationError

from ...nn.windows import PadMode
from ..layers import (
    AnyLayer,
    Borders,
    Convolution,
    Dense,
    Filtering,
    Flattening,
    Pooling,
    PoolMode,
    Reshaping,
    Shuffling,
    Upsampling,
    WholePooling,
)
from .faults import Unread
from .notes import NoteCode


class Border(NamedTuple):
    """Padding that is a layer of its own."""

    sides: tuple[Borders, Borders]
    mode: PadMode = "zeros"


class Depthwise(NamedTuple):
    """A convolution whose `filters` are for each channel that arrives."""

    each: Convolution


class OpenShape(NamedTuple):
    """A reshaping with a length of -1, which is whatever the others leave."""

    to: tuple[int, ...]


class Remark(NamedTuple):
    code: NoteCode


Item = AnyLayer | Border | Depthwise | OpenShape | Remark
RESHAPERS = Filtering, Pooling, WholePooling, Upsampling, Shuffling, Flattening, Reshaping, OpenShape, Dense, Depthwise
Builder = Callable[..., list[Item]]  # its parameters are the library's own


class Step(NamedTuple):
    item: Item
    line: int


def pair(value: Any) -> Any:
    """One number stands for two. The layer checks them."""
    both = tuple(value) if isinstance(value, list | tuple) else (value,)
    return both * 2 if len(both) == 1 else both


def border(rows: Any, columns: Any, mode: PadMode = "zeros") -> list[Item]:
    sides = pair(rows), pair(columns)
    if not all(len(ends) == 2 and all(isinstance(end, int) for end in ends) for ends in sides):
        raise Unread("stack_setting", "padding")
    return [Border(sides, mode)]


def reshaped(lengths: Any) -> list[Item]:
    """Two lengths are one map."""
    if len(lengths) == 1:
        return [Flattening(takes=None if lengths[0] == -1 else lengths[0])]
    to = (1, *lengths) if len(lengths) == 2 else tuple(lengths)
    checked = Reshaping.model_validate({"to": [1 if length == -1 else length for length in to]})
    return [OpenShape(to) if -1 in to else checked]


def whole_pool(mode: PoolMode, keepdims: bool) -> list[Item]:
    return [WholePooling(mode=mode), *([] if keepdims else [Flattening()])]


def no_effect(*_: object, **_named: object) -> list[Item]:
    return [Remark("no_effect")]


def built(builder: Builder, values: list[Any], named: dict[str, Any], ignored: Collection[str] = ()) -> list[Item]:
    """Settings that are `ignored` change neither shapes nor parameters."""
    named = {name: value for name, value in named.items() if name not in ignored}
    try:
        inspect.signature(builder).bind(*values, **named)
        return builder(*values, **named)
    except ValidationError as error:
        first = error.errors()[0]
        raise Unread("stack_setting", f"{first['loc'][0]} = {first['input']!r}".replace("takes", "inputs")) from None
    except (TypeError, ValueError, LookupError, ArithmeticError) as error:
        culprit = str(error).split("'")[1:2] if " argument" in str(error) else []
        code = "stack_missing_setting" if str(error).startswith("missing") else "stack_setting"
        raise Unread(code, ", ".join(culprit or map(repr, [*values, *named.values()]))) from None
