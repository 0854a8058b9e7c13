"""The functions that pasted source may name. Each checks the size of its result before making it."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ..explain.request import written
from ..nn import Array
from ..refusal import Refusal
from .refusals import require_room

Function = Callable[..., Any]

FLOATS = {"float", "double", "half", "single", "bfloat16", "float16", "float32", "float64", "float_", "f"}
INTEGERS = {"int": "int64", "long": "int64"} | {
    f"{sign}int{bits}": f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)
}


def cast(x: Array, dtype: str) -> Array:
    """Floats keep every digit that was written, whatever their stated precision."""
    if dtype in FLOATS:
        return np.array(x, float)
    if dtype == "bool":
        return np.array(np.not_equal(x, 0), int)
    whole = np.array(x).astype(INTEGERS[dtype])
    if not np.array_equal(whole, np.trunc(x)):
        raise OverflowError
    return whole


def whole_numbers(*given: Any) -> tuple[int, ...]:
    """NumPy takes `(2, 3)` where PyTorch also takes `2, 3`."""
    return tuple(map(operator.index, given[0] if len(given) == 1 and np.ndim(given[0]) else given))


def full(shape: Any, fill_value: float) -> Array:
    require_room(*whole_numbers(shape))
    return np.full(whole_numbers(shape), fill_value)


def filled_with(value: float) -> Function:
    def make(*sides: Any, shape: Any = None, size: Any = None) -> Array:
        (given,) = [each for each in (whole_numbers(*sides) or None, shape, size) if each is not None]
        return full(given, value)

    return make


def arange(*bounds: float, step: float = 1) -> Array:
    start, stop, step = (0, *bounds, step) if len(bounds) == 1 else (*bounds, step) if len(bounds) == 2 else bounds
    require_room(float((stop - start) / step))
    return np.arange(start, stop, step)


def linspace(start: float, stop: float, num: int = 50, *, steps: int | None = None, endpoint: bool = True) -> Array:
    count = operator.index(num if steps is None else steps)
    require_room(count)
    return np.linspace(float(start), float(stop), count, endpoint=bool(endpoint))


def eye(rows: int, columns: int | None = None, k: int = 0) -> Array:
    rows, columns = whole_numbers(rows, rows if columns is None else columns)
    require_room(rows, columns)
    return np.eye(rows, columns, k)


def diag(x: Array, k: int = 0) -> Array:
    if np.ndim(x) == 1:
        require_room(*[len(x) + abs(operator.index(k))] * 2)
    return np.diag(x, k)


def outer(a: Array, b: Array) -> Array:
    require_room(np.size(a), np.size(b))
    return np.outer(np.asarray(a, float), b)


def tile(x: Array, reps: Any) -> Array:
    require_room(np.size(x), *whole_numbers(reps))
    return np.tile(x, whole_numbers(reps))


def pad(x: Array, pad_width: Any, mode: Any = "constant", **values: Any) -> Array:
    require_room(*(np.shape(x) + np.broadcast_to(pad_width, (np.ndim(x), 2)).sum(axis=1, dtype=float)).tolist())
    if mode not in ("constant", "edge", "reflect", "symmetric", "wrap"):
        raise TypeError
    return np.pad(x, pad_width, mode, **values)


def reshape(x: Array, *sides: Any, order: Any = "C") -> Array:
    shape = whole_numbers(*sides)
    if order not in ("C", "F"):
        raise TypeError
    try:
        return np.reshape(x, shape, order=order)
    except ValueError:
        count, wanted = np.size(x), written(shape[:8])
        raise Refusal("cannot_reshape", f"{count} numbers do not make {wanted}.", count=count, shape=wanted) from None


def permute(x: Array, *order: Any) -> Array:
    return np.transpose(x, whole_numbers(*order) or None)


def flip(x: Array, *axes: Any, axis: Any = None) -> Array:
    return np.flip(x, whole_numbers(*axes, *([] if axis is None else [axis])) or None)


def two_axes(x: Array) -> Array:
    """NumPy's `matrix` makes a row of a flat list, and SymPy's a column."""
    if np.ndim(x) != 2:
        raise TypeError
    return x


def copy(x: Array, dtype: str | None = None) -> Array:
    return np.array(x) if dtype is None else cast(x, dtype)


def cast_to(dtype: str) -> Function:
    return lambda x: cast(x, dtype)


COPIES = ["array", "asarray", "Array", "tensor", "Tensor", "FloatTensor", "DoubleTensor", "as_tensor", "from_numpy"]
COPIES += ["constant", "convert_to_tensor", "Variable", "Parameter", "DataFrame", "astype", "cast", "to", "type"]
COPIES += ["copy", "clone", "detach", "cpu", "cuda", "numpy", "contiguous", "list", "print"]

# These mean the same with no library's name before them.
UNMISTAKABLE: dict[str, Function] = {
    **dict.fromkeys(COPIES, copy),
    **{dtype: cast_to(dtype) for dtype in (*FLOATS - {"f", "half", "single"}, *INTEGERS)},
    **dict.fromkeys(("matrix", "Matrix"), two_axes),
    "arange": arange,
    "range": arange,
    "eye": eye,
    "identity": eye,
    "ones": filled_with(1.0),
    "zeros": filled_with(0.0),
    "sqrt": lambda x: np.sqrt(x),
    "exp": lambda x: np.exp(x),
    "abs": lambda x: np.abs(x),
}
# MATLAB, R and Julia have functions of these names that count or order the axes differently.
PYTHON_ONLY: dict[str, Function] = {
    **dict.fromkeys(("reshape", "view"), reshape),
    **dict.fromkeys(("flatten", "ravel"), lambda x: np.ravel(x).copy()),
    **dict.fromkeys(("permute", "transpose", "t"), permute),
    **dict.fromkeys(("expand_dims", "unsqueeze"), lambda x, axis: np.expand_dims(x, whole_numbers(axis))),
    **{function.__name__: function for function in (full, linspace, diag, outer, tile, pad, flip)},
    "ones_like": lambda x: np.ones_like(x),
    "zeros_like": lambda x: np.zeros_like(x),
    "swapaxes": np.swapaxes,
    "squeeze": np.squeeze,
    "fliplr": np.fliplr,
    "flipud": np.flipud,
    "rot90": np.rot90,
    "sum": lambda x: np.sum(x, dtype=float),
    "max": lambda x: np.max(x),
}
# These take a list of arrays, whose shapes may differ.
JOINS: dict[str, Function] = {
    **dict.fromkeys(("concatenate", "concat", "cat"), lambda parts, axis=0: np.concatenate(parts, axis)),
    "stack": lambda parts, axis=0: np.stack(parts, axis),
    "vstack": np.vstack,
    "hstack": np.hstack,
    "dstack": np.dstack,
}
