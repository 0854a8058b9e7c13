"""The building blocks of every reply. The page's types are generated from the replies' own."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic_core import CoreSchema, core_schema

# pydantic reads only this TypedDict before Python 3.12.
from typing_extensions import TypedDict as Reply

from .nn import Array

__all__ = ["Batch", "Maps", "Matrix", "Reply", "Vector"]


class Axes:
    """Marks an array that is sent as lists nested this deep."""

    def __init__(self, count: int) -> None:
        self.count = count

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        schema: CoreSchema = core_schema.float_schema(strict=True)
        for _axis in range(self.count):
            schema = core_schema.list_schema(schema)
        return schema


Vector = Annotated[Array, Axes(1)]
Matrix = Annotated[Array, Axes(2)]
Maps = Annotated[Array, Axes(3)]
Batch = Annotated[Array, Axes(4)]


Answer = Callable[[Any], object]  # a route: from its request to its reply
