"""Pooling by itself."""

from typing import Literal

from ..nn import AveragePool, MaxPool
from ..reply import Answer, Maps, Reply
from .conv import fitting_windows
from .request import Both, FilterSide, Pad, Picture, Request, Stride


class PoolRequest(Request):
    x: Picture
    size: Both[FilterSide] = (2, 2)
    stride: Both[Stride] | None = None
    pad: Both[Pad] = (0, 0)
    mode: Literal["max", "average"] = "max"


class PoolTrace(Reply):
    y: Maps


def explain(request: PoolRequest) -> PoolTrace:
    stride = request.stride or request.size
    fitting_windows(request.x.shape[1:], request.size, stride)
    layer = (MaxPool if request.mode == "max" else AveragePool)(request.size, stride)
    return {"y": layer.forward(request.x[None])[0]}


ANSWERS: dict[str, Answer] = {"pool": explain}
