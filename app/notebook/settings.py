"""A layer's settings, in one form however they were written."""

from collections.abc import Collection, Mapping
from typing import Any, get_args

import numpy as np

from ..nn import ACTIVATIONS
from ..nn.windows import NamedPadding, PadMode
from .words import say

# What each pair holds down a signal, which has one row.
DOWN_A_SIGNAL = {"size": 1, "stride": 1, "dilation": 1, "pad": 0, "output_pad": 0}


def whole(name: str, value: Any, least: int, most: int) -> int:
    if getattr(value, "ndim", None) == 0:  # such as the result of argmax
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, int):
        raise TypeError(say("not_whole", name=name, value=value))
    if not least <= value <= most:
        raise ValueError(say("out_of_range", name=name, value=value, least=least, most=most))
    return value


def require_among(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(say("unknown_choice", name=name, value=value, choices=", ".join(choices)))


def both(name: str, value: Any) -> tuple[Any, Any]:
    sides = tuple(value) if isinstance(value, list | tuple | np.ndarray) else (value,)
    if len(sides) not in (1, 2):
        raise ValueError(say("not_a_pair", name=name, value=value))
    return sides[0], sides[-1]


def directions(name: str, value: Any, is_signal: bool) -> tuple[Any, Any]:
    """Down and across. One number is for a signal's length alone."""
    down, across = both(name, value)
    is_one = not isinstance(value, list | tuple | np.ndarray) or len(value) == 1
    if is_signal and not is_one and any(side != DOWN_A_SIGNAL[name] for side in both(name, down)):
        ends = say("signal_ends") if name == "pad" else ""
        raise ValueError(say("signal_direction", name=name, value=value, ends=ends))
    return DOWN_A_SIGNAL[name] if is_signal else down, across


def normal(name: str, value: Any, is_signal: bool) -> Any:
    """Pairs become (down, across), and padding a name or ((top, bottom), (left, right))."""
    if name == "pad_mode":
        require_among(name, value, get_args(PadMode))
    elif name == "activation":
        require_among(name, value, ACTIVATIONS)
    elif name == "pad" and isinstance(value, str):
        require_among(name, value, get_args(NamedPadding))
        return ((0, 0), (0, 0)) if value == "valid" else value
    elif name == "pad":
        return tuple(both(name, sides) for sides in directions(name, value, is_signal))
    return directions(name, value, is_signal) if name in DOWN_A_SIGNAL else value


def agreed(
    own: Mapping[str, Any], usual: Mapping[str, Any], given: Mapping[str, Any], is_signal: bool
) -> dict[str, Any]:
    """The layer's `own` settings, which those `given` may repeat, and any others that it can take."""
    for name, value in given.items():
        if name in own and normal(name, value, is_signal) != normal(name, own[name], is_signal):
            raise ValueError(say("contradiction", name=name, value=value, own=own[name]))
        if name not in own and name not in usual:
            raise ValueError(say("no_such_setting", name=name))
    return {name: normal(name, value, is_signal) for name, value in {**usual, **given, **own}.items()}


def bounded(name: str, sides: tuple[Any, ...], least: int, most: int) -> list[int]:
    return [whole(name, side, least, most) for side in sides]
