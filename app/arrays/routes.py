"""The one route that reads pasted text and dropped files."""

from typing import Annotated

import numpy as np
from pydantic import Base64Bytes, Field

from .. import limits
from ..explain.request import Request
from ..refusal import Refusal
from ..reply import Answer, Reply, Vector
from ..turns import LARGE_SUMS, take_turn
from .reader import read


class NumbersRequest(Request):
    text: str | None = None
    file: Base64Bytes | None = None
    width: Annotated[int, Field(ge=0)] = 0


class Numbers(Reply):
    shape: list[int]
    values: Vector
    skipped: list[str]


def numbers(request: NumbersRequest) -> Numbers:
    given = [each for each in (request.text, request.file) if each is not None]
    if len(given) != 1:
        raise Refusal("invalid", "Send either text or file.", field="text")
    if len(given[0]) > limits.QUICK_CHARACTERS:
        take_turn(LARGE_SUMS)
    array, skipped = read(given[0], request.width)
    return {"shape": list(np.shape(array)), "values": np.ravel(array), "skipped": skipped}


ANSWERS: dict[str, Answer] = {"numbers": numbers}
