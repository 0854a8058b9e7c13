"""A user's ONNX file as plain data. It is only read: nothing in it is run, and no path in it is followed."""

from ..model import Model
from .formats import require_onnx


def read_model(graph: bytes, data: bytes | None = None) -> Model:
    """`data` is the separate file of weights, if the model has one."""
    require_onnx(graph, data)
    from .reading import model_in  # onnx is slow to import, and most servers never need it

    return model_in(graph, data)


def data_name(graph: bytes) -> str | None:
    """What a model that has been read calls its separate file of weights."""
    from .parsing import data_name_in

    return data_name_in(graph)
