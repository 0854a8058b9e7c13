"""JSON that knows about NumPy."""

from typing import Any

import orjson
from flask.json.provider import JSONProvider

from ..nn import Array


def in_reading_order(array: Array) -> Array:
    """orjson writes only arrays that lie in memory row by row, and hands the others to this."""
    return array.copy(order="C")


class NumpyJSON(JSONProvider):
    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return orjson.dumps(obj, in_reading_order, orjson.OPT_SERIALIZE_NUMPY).decode()

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        return orjson.loads(s)
