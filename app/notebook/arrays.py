"""The user's lists, arrays and tensors, as numbers that the page can hold."""

from typing import Any

import numpy as np
from PIL.Image import Image

from .. import limits
from ..nn import Array
from .words import say

BFLOAT16_DIGITS = 2


def from_bfloat16(tensor: Any) -> Array:
    """NumPy has no such type. A number is given its short decimal, where that means the same."""
    values = tensor.float().numpy()
    with np.errstate(all="ignore"):
        scale = 10 ** (BFLOAT16_DIGITS - 1 - np.floor(np.log10(np.abs(values, dtype=np.float64))))
        short = (np.round(values * scale) / scale).astype(np.float32)
    return np.where((tensor.new_tensor(short).float().numpy() == values) & (values != np.round(values)), short, values)


def without_tensors(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [without_tensors(item) for item in value]
    if not hasattr(value, "detach"):
        return value
    tensor = value.detach().cpu()
    return from_bfloat16(tensor) if str(tensor.dtype) == "torch.bfloat16" else tensor.numpy(force=True)


def as_array(name: str, value: object) -> Array:
    """Keeps the type of the numbers, and does not look at them yet: most of a batch is never shown."""
    if value is None:
        raise TypeError(say("none", name=name))
    try:
        plain = without_tensors(value)
    except (TypeError, RuntimeError) as error:
        raise TypeError(say("unreadable", name=name, error=error)) from None
    if np.ma.is_masked(plain):
        raise ValueError(say("masked", name=name))
    try:
        array = np.asarray(plain)
    except ValueError:
        raise ValueError(say("ragged", name=name)) from None
    if not array.size:
        raise ValueError(say("empty", name=name, shape=array.shape))
    if array.dtype.kind not in "biuf":
        held = type(value).__name__ if array.dtype == object else type(array.flat[0].item()).__name__
        raise TypeError(say("not_numbers", name=name, held=held))
    return array


def pixels_of(image: Image) -> tuple[Array, list[str]]:
    """With channels first, and with colours in place of a palette's numbers."""
    if max(image.size) > limits.SIDE:
        raise ValueError(say("picture_too_large", size=image.size, most=limits.SIDE))
    pixels = np.asarray(image.convert() if image.mode == "P" else image)
    note = say("picture_values", largest=int(pixels.max()))
    return np.atleast_3d(pixels).transpose(2, 0, 1), [note]


def with_axes(name: str, array: Array, least: int = 1, most: int = limits.ARRAY_AXES) -> Array:
    if not least <= array.ndim <= most:
        remedy = say("fewer_axes", name=name) if array.ndim > most else ""
        raise ValueError(say("axes", name=name, shape=array.shape, least=least, most=most, remedy=remedy))
    return array


def lifted(array: Array, axes: int) -> Array:
    """With leading axes of length 1."""
    return array.reshape((1,) * (axes - array.ndim) + array.shape)


def require_within(name: str, shape: tuple[int, ...], most: tuple[int | None, ...]) -> None:
    """`most` bounds the last axes of `shape`, which is the shape that the user gave."""
    bounds = ((None,) * len(shape) + most)[-len(shape) :]
    cuts = [f":{bound}" if bound and side > bound else ":" for side, bound in zip(shape, bounds, strict=True)]
    if set(cuts) != {":"}:
        allowed = tuple(min(side, bound or side) for side, bound in zip(shape, bounds, strict=True))
        raise ValueError(say("too_large", name=name, shape=shape, allowed=allowed, cuts=", ".join(cuts)))


def finite(name: str, array: Array) -> Array:
    values = array.astype(np.float64)
    if not np.isfinite(values).all():
        count = np.count_nonzero(~np.isfinite(values))
        raise ValueError(say("not_finite", name=name, count=count, size=values.size))
    return values


def decimals(name: str, array: Array) -> Array:
    """As float64, with the decimals that `print` gives: float32's 0.1 is 0.1, not 0.10000000149."""
    values = finite(name, array)
    if array.dtype.kind != "f" or array.dtype.itemsize >= values.dtype.itemsize:
        return values
    return np.where(values == np.round(values), values, array.astype(str).astype(np.float64))


def listed(name: str, array: Array) -> Any:
    """As the nested lists of the page's state."""
    values = decimals(name, array)
    if (largest := np.abs(values).max()) > limits.VALUE:
        raise ValueError(say("value_too_large", name=name, largest=largest, most=limits.VALUE))
    return values.tolist()
