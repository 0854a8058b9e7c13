"""The user's lists, arrays and tensors, as numbers that the page can hold."""

from typing import Any

import numpy as np

from .. import limits
from ..nn import Array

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
        raise TypeError(f"{name} is None, but it must be a list, an array or a tensor.")
    try:
        plain = without_tensors(value)
    except (TypeError, RuntimeError) as error:
        raise TypeError(f"The numbers of {name} cannot be read. Pass a dense tensor of real numbers. {error}") from None
    if np.ma.is_masked(plain):
        raise ValueError(f"{name} has masked cells. Give them a value, as with {name}.filled(0).")
    try:
        array = np.asarray(plain)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Give every row as many numbers.") from None
    if array.dtype.kind not in "biuf":
        held = type(value).__name__ if array.dtype == object else array.dtype.name
        raise TypeError(f"{name} must be a list, an array or a tensor of real numbers, not {held}.")
    if not array.size:
        raise ValueError(f"{name} is {array.shape}, so it holds no numbers.")
    return array


def with_axes(name: str, array: Array, least: int = 1, most: int = limits.ARRAY_AXES) -> Array:
    if not least <= array.ndim <= most:
        remedy = f" Pass a part of it, such as {name}[0]." if array.ndim > most else ""
        raise ValueError(f"{name} is {array.shape}, but it must have {least} to {most} axes.{remedy}")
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
        raise ValueError(
            f"{name} is {shape}, but the page holds no more of it than {allowed}. "
            f"Pass a part, such as {name}[{', '.join(cuts)}]."
        )


def finite(name: str, array: Array) -> Array:
    values = array.astype(np.float64)
    if not np.isfinite(values).all():
        count = np.count_nonzero(~np.isfinite(values))
        raise ValueError(
            f"{name} holds NaN or infinity in {count} of its {values.size} cells. "
            "Mend what made them, or replace them with nan_to_num."
        )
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
        raise ValueError(f"{name} reaches {largest:g}, but the page's limit is ±{limits.VALUE:,}. Scale it down.")
    return values.tolist()
