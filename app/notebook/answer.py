"""The output of the learner's own code, cut down to what the page shows."""

import math
from typing import Any

import numpy as np

from .. import limits
from ..nn import Array
from .arrays import as_array, finite, with_axes
from .scene import Scene
from .words import say

MOST_NUMBERS = limits.TEXT_CHARACTERS // 25  # the page reads them as text


def member_of(answer: Array, scene: Scene) -> Array:
    """A wrong shape is kept, for the page to explain."""
    source = scene.source
    if source.batch > 1:
        # Alone, an output with as many maps as the batch has pictures also starts with that length.
        if answer.shape[:1] == (source.batch,) and (answer.ndim > 3 or answer.size != math.prod(scene.output)):
            answer = answer[source.place]
        elif answer.size == source.batch * math.prod(scene.output):
            answer = answer.reshape(source.batch, *scene.output)[source.place]
    if (
        scene.held_cells
        and answer.size == math.prod(scene.output)
        and answer.shape[-1] in (scene.output[1], answer.size)
    ):
        return answer.reshape(scene.output)[scene.held_cells]
    maps = scene.output[0]
    if scene.held_maps is not None and maps > 1:
        if answer.size == math.prod(scene.output):
            answer = answer.reshape(scene.output)
        answer = answer[0] if answer.ndim == 4 and len(answer) == 1 else answer
        return answer[scene.held_maps] if answer.ndim == 3 and len(answer) == maps else answer
    return answer


def answer_for(given: object, scene: Scene) -> tuple[Any, list[str]]:
    """As nested lists, with anything that must be said of it."""
    if scene.is_share:
        raise ValueError(say("share_unchecked"))
    answer = member_of(as_array("answer", given), scene)
    if answer.size > MOST_NUMBERS:
        raise ValueError(say("answer_too_long", count=answer.size, most=MOST_NUMBERS))
    is_coarse = str(getattr(given, "dtype", "")).endswith("float16")
    # The page takes a short decimal to have been rounded by hand, so every digit is kept.
    numbers = finite("answer", with_axes("answer", np.atleast_1d(answer))).tolist()
    return numbers, [say("coarse_answer")] if is_coarse else []
