"""JSON that knows about NumPy."""

from typing import Any

import orjson
from flask.json.provider import JSONProvider
from pydantic import BaseModel

from ..nn import Array


def writable(value: Array | BaseModel) -> object:
    """orjson hands over models, and arrays that do not lie in memory row by row."""
    return value.model_dump() if isinstance(value, BaseModel) else value.copy(order="C")


class NumpyJSON(JSONProvider):
    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return orjson.dumps(obj, writable, orjson.OPT_SERIALIZE_NUMPY).decode()

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        return orjson.loads(s)
