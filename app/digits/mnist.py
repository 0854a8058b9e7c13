"""The standard MNIST files."""

import gzip
from pathlib import Path
from typing import Literal

import numpy as np

from ..nn import Array


def read_idx(path: Path) -> Array:
    """An IDX file of bytes, at `path` or else at `path`.gz. Its fourth byte counts the axes, whose lengths follow."""
    data = path.read_bytes() if path.is_file() else gzip.decompress(path.with_suffix(".gz").read_bytes())
    shape = np.frombuffer(data, ">u4", count=data[3], offset=4)
    return np.frombuffer(data, np.uint8, offset=4 + shape.nbytes).reshape(shape)


def load_mnist(folder: Path, part: Literal["train", "t10k"]) -> tuple[Array, Array]:
    """Pictures (B, 28, 28) from 0 to 1, and their labels."""
    pictures = read_idx(folder / f"{part}-images-idx3-ubyte")
    return pictures / np.float32(255), read_idx(folder / f"{part}-labels-idx1-ubyte")
