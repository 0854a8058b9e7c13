"""From a request's body to a checked model."""

from typing import TypeVar

from flask import request
from pydantic import BaseModel

from .. import limits
from ..refusal import Refusal
from ..turns import LARGE_SUMS, take_turn

Model = TypeVar("Model", bound=BaseModel)


def body() -> bytes:
    if not request.is_json:
        raise Refusal("not_json", "Send JSON, with Content-Type: application/json.", 415)
    # Until it is read, a large body waits on disk.
    if limits.QUICK_BYTES < (request.content_length or 0) <= limits.JSON_BYTES:
        take_turn(LARGE_SUMS)
    return request.get_data()


def require_parsable(text: bytes) -> None:
    """Parsing costs hundreds of bytes for each value, and thousands for each unknown name. Counting costs nothing."""
    values = sum(map(text.count, (b",", b"[", b"{")))
    names = (text.count(b'"') - text.count(b'\\"')) // 2
    for what, count, most in (("numbers and lists", values, limits.JSON_VALUES), ("names", names, limits.JSON_NAMES)):
        if count > most:
            raise Refusal("too_many_values", f"The request holds over {most:,} {what}.", 413, most=most)


def checked(model: type[Model]) -> Model:
    require_parsable(text := body())
    return model.model_validate_json(text)
