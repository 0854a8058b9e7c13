"""The layers, beside a textbook im2col layer and, if it is installed, PyTorch. Then `show` and export."""

import contextlib
import importlib.util
import io
import itertools
import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import app
from app import nn

from .timing import heading, median_ms, peak_mb, row, with_peak_mb

# Batch, channels, side, filters, filter side, stride and padding.
SHAPES = [
    (1, 1, 14, 2, 2, 1, 0),
    (20, 1, 8, 12, 3, 1, 1),
    (50, 1, 28, 6, 5, 1, 2),
    (48, 6, 12, 16, 5, 1, 0),
    (64, 8, 14, 16, 3, 1, 1),
    (16, 3, 64, 8, 3, 2, 1),
    (24, 32, 16, 32, 3, 1, 1),
]


def textbook_pass(x, w, b, stride, pad):
    """Forward and backward with the batch as the slowest axis, as from-scratch books lay it out."""
    (B, C), (M, _, F, _) = x.shape[:2], w.shape
    padded = np.pad(x, [(0, 0), (0, 0), (pad, pad), (pad, pad)])
    side = (padded.shape[2] - F) // stride + 1
    reach = [slice(offset, offset + stride * side, stride) for offset in range(F)]
    pieces = np.zeros((B, C, F, F, side, side), x.dtype)
    for down, across in itertools.product(range(F), repeat=2):
        pieces[:, :, down, across] = padded[:, :, reach[down], reach[across]]
    cols, W = pieces.transpose(0, 4, 5, 1, 2, 3).reshape(B * side * side, -1), w.reshape(M, -1).T
    y = (cols @ W + b).reshape(B, side, side, M).transpose(0, 3, 1, 2)

    grad = y.transpose(0, 2, 3, 1).reshape(-1, M)
    pieces = (grad @ W.T).reshape(B, side, side, C, F, F).transpose(0, 3, 4, 5, 1, 2)
    grad_x = np.zeros_like(padded)
    for down, across in itertools.product(range(F), repeat=2):
        grad_x[:, :, reach[down], reach[across]] += pieces[:, :, down, across]
    return grad_x[:, :, pad : pad + x.shape[2], pad : pad + x.shape[3]], cols.T @ grad, grad.sum(axis=0)


def pytorch_pass(x, w, b, stride, pad):
    import torch

    torch.set_num_threads(1)
    tensors = [torch.from_numpy(array).requires_grad_() for array in (x, w, b)]
    y = torch.nn.functional.conv2d(*tensors, stride, pad)
    return torch.autograd.grad(y, tensors, y)


def both_ways(layer, x):
    return lambda: layer.backward(layer.forward(x))


def compare(random, rivals, batch, channels, side, filters, size, stride, pad):
    shapes = [(batch, channels, side, side), (filters, channels, size, size), filters]
    x, w, b = (random.standard_normal(shape, np.float32) for shape in shapes)
    ours = both_ways(nn.Conv(w, b, stride, pad), x)
    others = [lambda rival=rival: rival(x, w, b, stride, pad)[0] for rival in rivals]
    for other in others:
        np.testing.assert_allclose(other(), ours(), atol=1e-4 * np.abs(ours()).max())
    ms, *rest = median_ms(ours, *others)
    loop = median_ms(both_ways(nn.LoopConv(w, b, stride, pad), x), seconds=0.2)[0]
    ratios = [other / ms for other in rest]
    row(f"{x.shape}, {filters} of {size}×{size}", ms, peak_mb(ours), loop / ms, *ratios)
    return ratios


def shown(x, w):
    """The first call also imports `show` and starts its JavaScript engine. Each has new numbers to work on."""
    pages, times = [], []
    for change in range(3):
        start = time.perf_counter()
        pages.append(app.show(x + change, w).page)
        times.append(1000 * (time.perf_counter() - start))
    return times[0], min(times[1:]), len(pages[0].encode()) / 2**20


def exported():
    start = time.perf_counter()
    from app.offline.export import export

    with TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        assert export(Path(folder))
        size = sum(file.stat().st_size for file in Path(folder).iterdir())
    return 1000 * (time.perf_counter() - start), "", size / 2**20


def with_own_peak(task):
    return with_peak_mb(os.getpid(), task)


def report_pages(random):
    """Each in a new process, as a user starts it. `tracemalloc` would not see the engine's memory."""
    heading("Pages from Python", "First, ms", "Again, ms", "Written, MB", "Process's peak MB")
    tasks = {
        f"show, {x} by {w}": partial(shown, random.integers(0, 10, x), random.integers(-3, 4, w))
        for x, w in (((8, 8), (3, 3)), ((3, 64, 64), (8, 3, 5, 5)))
    }
    for name, task in (tasks | {"export, every lesson": exported}).items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            row(name, *process.submit(with_own_peak, task).result())


def report(random):
    rivals = {"Textbook": textbook_pass} | ({"PyTorch": pytorch_pass} if importlib.util.find_spec("torch") else {})
    heading("Conv, forward and backward", "ms", "Peak MB", *(f"{name} ÷ Conv" for name in ("LoopConv", *rivals)))
    ratios = [compare(random, rivals.values(), *shape) for shape in SHAPES]
    row("Geometric mean", "", "", "", *np.exp(np.log(ratios).mean(axis=0)))

    heading("Forward and backward", "Small, ms", "Large, ms", "Large, peak MB")
    pictures = [(1, 4, 9, 9), (40, 4, 30, 30)]
    layers = {
        "Affine": (nn.Affine(random.normal(size=(700, 50)), np.zeros(50)), [(1, 700), (500, 700)]),
        "ConvTranspose": (nn.ConvTranspose(random.normal(size=(4, 3, 3, 3)), np.zeros(3), 2), pictures),
        "MaxPool": (nn.MaxPool(), pictures),
        "AveragePool": (nn.AveragePool(), pictures),
    }
    for name, (layer, shapes) in layers.items():
        small, large = (both_ways(layer, random.normal(size=shape)) for shape in shapes)
        row(name, *(median_ms(task, seconds=0.3)[0] for task in (small, large)), peak_mb(large))

    report_pages(random)
