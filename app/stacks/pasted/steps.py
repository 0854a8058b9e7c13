"""What a picture goes through: layers, and a few things that only become layers beside their neighbours."""

import inspect
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from pydantic import ValidationError

from ...nn.windows import PadMode
from ..layers import AnyLayer, Borders, Convolution, Flattening, PoolMode, WholePooling
from .faults import Unread
from .notes import NoteCode


class Border(NamedTuple):
    """Padding that is a layer of its own."""

    sides: tuple[Borders, Borders]
    mode: PadMode = "zeros"


class Depthwise(NamedTuple):
    """A convolution whose `filters` are for each channel that arrives."""

    each: Convolution


class Remark(NamedTuple):
    code: NoteCode


Item = AnyLayer | Border | Depthwise | Remark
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
