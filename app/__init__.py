"""Tanoji: convolution and Affine layers, explained one window at a time."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .notebook import show

__all__ = ["show"]


def __getattr__(name: str) -> object:
    """`show` is imported when it is first used, so that `tanoji.nn` needs only NumPy."""
    if name != "show":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .notebook import show

    return show
