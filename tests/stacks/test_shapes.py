"""Shapes, fields and sources against counting by hand, one window at a time."""

import itertools
import random
from functools import cache
from typing import get_args

import pytest

from app.stacks.fitting import Cause
from app.stacks.layers import Convolution, Pooling, Stack, Transposed
from app.stacks.shapes import measure
from tests.stacks.random_stacks import fitting_stack, mended_once, random_stack


def windows_by_hand(layer, pixels, axis):
    """The positions that each window covers, padding included."""
    size, stride = layer.size[axis], layer.stride[axis]
    taps = [tap * getattr(layer, "dilation", (1, 1))[axis] for tap in range(size)]
    if layer.pad == "same":
        starts = range(0, pixels, stride)
        before = max(starts[-1] + taps[-1] + 1 - pixels, 0) // 2
        return [[start - before + tap for tap in taps] for start in starts]
    before, after = layer.pad[axis]
    found = []
    for start in itertools.count(-before, stride):
        overhang = start + taps[-1] + 1 - pixels - after
        if overhang > 0 and not (getattr(layer, "ceil", False) and overhang < stride and start < pixels):
            break
        found.append([start + tap for tap in taps])
    return found


@cache
def rows_of(kind, count=400):
    chance = random.Random(1)
    rows = [row for _ in range(count) for row in measure(fitting_stack(chance))[0] if isinstance(row.layer, kind)]
    assert len(rows) > 50
    return rows


@pytest.mark.parametrize("axis", [0, 1])
def test_windows_and_what_they_read(axis):
    for row in rows_of(Convolution | Pooling):
        pixels = row.given[1 + axis]
        windows = windows_by_hand(row.layer, pixels, axis)
        assert row.shape[1 + axis] == len(windows)
        for window, first, last in zip(windows, *row.sources(axis), strict=True):
            assert [*range(first, last + 1)] == [pixel for pixel in range(pixels) if window[0] <= pixel <= window[-1]]


@pytest.mark.parametrize("axis", [0, 1])
def test_stamps_and_where_they_land(axis):
    for row in rows_of(Transposed):
        layer, pixels = row.layer, row.given[1 + axis]
        stride, reach = layer.stride[axis], (layer.size[axis] - 1) * layer.dilation[axis] + 1
        crop = max(reach - stride, 0) // 2 if layer.pad == "same" else layer.pad[axis]
        stamps = [range(pixel * stride - crop, pixel * stride - crop + reach) for pixel in range(pixels)]
        length = pixels * stride if layer.pad == "same" else stamps[-1].stop - crop + layer.output_pad[axis]
        assert row.shape[1 + axis] == length
        for cell, (first, last) in enumerate(zip(*row.sources(axis), strict=True)):
            assert [*range(first, last + 1)] == [pixel for pixel, stamp in enumerate(stamps) if cell in stamp]


def test_a_field_spans_the_pixels_that_a_cell_depends_on():
    chance, rows = random.Random(2), rows_of(Convolution | Pooling)
    for _ in range(60):
        layers = [row.layer for row in chance.sample(rows, 3)]
        layers = [
            layer.model_copy(update={"takes": None, "groups": 1}) if layer.kind == "conv" else layer for layer in layers
        ]
        measured, _ = measure(Stack(input=(1, 400, 400), layers=layers))
        for axis in 0, 1:
            cells = {measured[-1].shape[1 + axis] // 2}
            for row in reversed(measured):
                windows = windows_by_hand(row.layer, row.given[1 + axis], axis)
                cells = {pixel for cell in cells for pixel in windows[cell]}
            assert measured[-1].sight.field[axis] == max(cells) - min(cells) + 1


def test_one_mending_makes_its_layer_fit():
    chance, causes = random.Random(3), set()
    for stack in (random_stack(chance) for _ in range(900)):
        if found := measure(stack)[1]:
            place, wrong = found
            causes.add(wrong.cause)
            still = measure(mended_once(stack))[1]
            assert still is None or still[0] >= place + len(wrong.mended), stack
    assert causes == set(get_args(Cause))
