"""A scene as one HTML file, just as Share saves it."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .engine import Engine


@cache
def shared_engine() -> Engine:
    return Engine()


def scene_page(view: str, scene: str | None, values: Mapping[str, Any], answer: ArrayLike | None = None) -> str:
    """`values` are link keys, as plain lists and numbers. `answer` opens Check my answer. A refusal is a ValueError.

    `x` (or `numbers`), `w` and `b` are taken as the scene's Your numbers box takes them.
    """
    for key, value in values.items():
        try:
            json.dumps(value, allow_nan=False)
        except ValueError:
            raise ValueError(f"{key} holds NaN or infinity.") from None
    typed = None if answer is None else json.dumps(np.asarray(answer).tolist())
    engine = shared_engine()
    return engine.run("page", engine.run("sceneSubject", view, scene, dict(values), typed))["text"]
