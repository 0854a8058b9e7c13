"""A scene as one HTML file, just as Share saves it."""

import json
import sys
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .engine import Engine


class Page(NamedTuple):
    text: str
    is_cut: bool  # to save room, it has only the chosen filter
    is_too_large: bool


@cache
def shared_engine() -> Engine:
    return Engine()


def in_full(answer: ArrayLike) -> str:
    """With fewer digits, Check my answer would allow for rounding by hand, and pass 8 for 8.03."""
    values = np.asarray(answer, float)
    return np.array2string(values, separator=",", threshold=sys.maxsize, formatter={"float": "{:.9e}".format})


def scene_page(view: str, scene: str | None, values: Mapping[str, Any], answer: ArrayLike | None = None) -> Page:
    """`values` are link keys, as plain lists and numbers. `answer` opens Check my answer. A refusal is a ValueError.

    `x` (or `numbers`), `w` and `b` are taken as the scene's Your numbers box takes them.
    """
    for key, value in values.items():
        try:
            json.dumps(value, allow_nan=False)
        except ValueError:
            raise ValueError(f"{key} holds NaN or infinity.") from None
    typed = None if answer is None else in_full(answer)
    lang = values.get("lang") or "en"
    page = shared_engine().run("scenePage", view, scene, dict(values), typed, lang=lang)
    return Page(page["text"], page["isCut"], page["isTooLarge"])
