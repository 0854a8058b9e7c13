"""The one route that reads pasted text and dropped files."""

import ast

import numpy as np

from ..explain.request import Request
from ..refusal import Refusal
from ..reply import Answer, Reply


class NumbersRequest(Request):
    text: str | None = None
    file: str | None = None
    width: int = 0


class Numbers(Reply):
    shape: list[int]
    values: list[float]
    skipped: list[str]


def read(request: NumbersRequest) -> Numbers:
    import base64

    text = request.text or base64.b64decode(request.file or "").decode(errors="replace")
    try:
        rows = [line.replace(",", " ").split() for line in text.strip().splitlines()]
        array = np.array(ast.literal_eval(text) if "[" in text else rows[0] if len(rows) == 1 else rows, float)
    except (ValueError, SyntaxError):
        raise Refusal("not_a_number", "That is not a number.", text=text[:30]) from None
    return {"shape": list(array.shape), "values": array.ravel().tolist(), "skipped": []}


ANSWERS: dict[str, Answer] = {"numbers": read}
