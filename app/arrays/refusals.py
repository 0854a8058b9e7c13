"""Why an array is not read. Each refusal quotes the part that is at fault."""

import math
from collections.abc import Sequence

from .. import limits
from ..explain.request import written
from ..refusal import Refusal

LONGEST_QUOTE = 40
REASONS = {
    "not_a_number": "is not a number",
    "not_understood": "is not understood",
    "comma_thousands": "has a comma that could mark thousands or decimals",
    "comma_columns": "could be one number or two",
    "shortened": "leaves numbers out",
    "unbalanced": "has brackets that do not pair up",
    "mixed_separators": "mixes commas and spaces",
    "list_arithmetic": "could work on the lists or on their numbers",
    "several_arrays": "is one of several arrays",
    "cannot_compute": "cannot be worked out",
    "maybe_index": "stands over a column that could be row numbers or data",
}


def fault(code: str, part: str) -> Refusal:
    text = " ".join(part.split())
    if len(text) > LONGEST_QUOTE:
        text = text[: LONGEST_QUOTE - 1] + "…"
    return Refusal(code, f"“{text}” {REASONS[code]}.", text=text)


def no_numbers() -> Refusal:
    return Refusal("no_numbers", "There are no numbers.")


def too_involved() -> Refusal:
    return Refusal("too_involved", "This is too long or too deeply nested to work out.")


def require_room(*sides: float) -> None:
    """Call it before making an array. An empty axis does not excuse the others."""
    if math.prod(max(side, 1) for side in sides) > limits.ARRAY_NUMBERS:
        most = limits.ARRAY_NUMBERS
        raise Refusal("too_many_numbers", f"That makes more than {most:,} numbers.", most=most)


def require_alike(shapes: Sequence[tuple[int, ...]]) -> None:
    """Rows, or blocks of rows, must have one shape to be stacked."""
    for place, shape in enumerate(shapes, 1):
        if shape == shapes[0]:
            continue
        first, other = written(shapes[0] or (1,)), written(shape or (1,))
        if len(shape) == len(shapes[0]) == 1:
            message = f"Row 1 has {first} numbers, but row {place} has {other}."
            raise Refusal("ragged", message, first=shapes[0][0], row=place, count=shape[0])
        message = f"Block 1 is {first}, but block {place} is {other}."
        raise Refusal("uneven_blocks", message, first=first, block=place, shape=other)
