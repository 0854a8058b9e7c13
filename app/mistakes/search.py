"""Recomputing a layer with each mistake in turn, to see which give the student's numbers."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ..nn import Array
from ..nn.layer import ShapeError
from ..refusal import Refusal
from ..take_home.layer import AnyLayer
from . import affine, conv, pool, transposed
from .working import Working

Drawing = Callable[[Array], Array]  # from (examples, maps, height, width) to the maps on a board

SHORTENING = 1e-3  # a request may hold its numbers to fewer digits than the board was drawn from

WORKINGS: dict[str, list[Working]] = {
    "conv": [conv.OUTPUT],
    "im2col": [conv.OUTPUT],
    "im2col/col2im": [conv.RESTORED],
    "conv/backward": [conv.GRAD_W, conv.GRAD_X],
    "affine": [affine.OUTPUT],
    "affine/backward": [affine.GRAD_W, affine.GRAD_X],
    "conv-transpose": [transposed.OUTPUT],
    "pool": [pool.OUTPUT],
    "pool/backward": [pool.GRAD_X],
}

# The right numbers in the wrong places, which can happen to any result.
REARRANGEMENTS: dict[str, Drawing] = {
    "transposed_output": lambda maps: maps.swapaxes(1, 2),
    "channels_last": lambda maps: maps.transpose(1, 2, 0),
}


def drawn(layer: AnyLayer, part: Callable[[Array], Array], result: Array) -> Array:
    maps = part(result)
    maps = maps.reshape(-1, *maps.shape[-2:])
    return maps.swapaxes(1, 2) if layer.columns else maps


def working_behind(layer: AnyLayer, right: Array) -> tuple[Working, Drawing] | None:
    """Which of the layer's results a board shows, and how much of it: all, one example, or one map of each."""
    parts: list[Drawing] = [lambda y: y, lambda y: y[0], lambda y: y[:, layer.picked(y.shape[1])]]
    slack = SHORTENING * np.abs(right).max()
    for working in WORKINGS[layer.route]:
        result = working.right(layer.request)
        for draw in (partial(drawn, layer, part) for part in parts):
            if draw(result).size == right.size and np.allclose(draw(result).ravel(), right.ravel(), atol=slack):
                return working, draw
    return None


def mistaken_outputs(layer: AnyLayer, right: Array) -> Iterator[tuple[str, Array]]:
    """Each mistake's name, with the maps that would stand in place of the right ones."""
    found = working_behind(layer, right)
    if not found:
        return
    working, draw = found
    usual = draw(working.right(layer.request))
    for name, mistake in working.mistakes.items():
        with contextlib.suppress(Refusal, ShapeError):  # these sizes leave no way to make this mistake
            for maps in map(draw, mistake(layer.request)):
                if maps.shape != usual.shape:
                    yield name, maps
                elif not np.allclose(maps, usual, rtol=1e-12, atol=1e-12):  # or else it does no harm here
                    yield name, maps.reshape(right.shape)
