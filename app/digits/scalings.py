"""The usual ways to prepare a digit for a model. A model's file does not say which one it was trained with."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ..nn import Array
from ..stacks.fitting import Shape

DIGIT = (1, 28, 28)
FULL_INK = 255
MOST_PADDING = 8  # LeNet-5 pads 28 pixels to 32

# A pixel is divided by `top`, less a mean, and divided by a deviation. The most usual come first.
RANGES = {
    "unit": (FULL_INK, (0.0,), (1.0,)),
    "mnist": (FULL_INK, (0.1307,), (0.3081,)),
    "signed": (FULL_INK, (0.5,), (0.5,)),
    "bytes": (1, (0.0,), (1.0,)),
    "imagenet": (FULL_INK, (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)),
}


class Scaling(NamedTuple):
    range: str
    inverted: bool
    padded: bool
    top: int
    mean: tuple[float, ...]  # for each channel
    deviation: tuple[float, ...]

    @property
    def name(self) -> str:
        return self.range + "-inverted" * self.inverted + "-padded" * self.padded

    def pixels(self, digits: Array, shape: Shape) -> Array:
        """Digits (B, 1, 28, 28) in the model's shape, still from 0 to 255."""
        if digits.shape[2:] != shape[1:]:
            digits = (padded if self.padded else resized)(digits, shape[1:])
        return np.broadcast_to(digits, (len(digits), *shape))

    def scaled(self, pixels: Array) -> Array:
        mean, deviation = (np.array(each, pixels.dtype)[:, None, None] for each in (self.mean, self.deviation))
        return ((FULL_INK - pixels if self.inverted else pixels) / self.top - mean) / deviation

    def prepared(self, digits: Array, shape: Shape) -> Array:
        return self.scaled(self.pixels(digits, shape))


def padded(digits: Array, size: Shape) -> Array:
    spare = np.subtract(size, digits.shape[2:])
    return np.pad(digits, ((0, 0), (0, 0), *((each // 2, each - each // 2) for each in spare)))


def resized(digits: Array, size: Shape) -> Array:
    """As torchvision resizes them. Pixels are kept to two decimals, so that the page can print all of each."""
    pictures = (Image.fromarray(digit[0].astype(np.float32)) for digit in digits)
    larger = [np.asarray(picture.resize((size[1], size[0]), Image.Resampling.BILINEAR)) for picture in pictures]
    return np.array(larger, digits.dtype)[:, None].round(2)


def scalings_for(shape: Shape) -> list[Scaling]:
    """Those that suit an input of this shape, the most usual first."""
    channels, *size = shape
    spare = np.subtract(size, DIGIT[1:])
    may_be_padded = spare.min() >= 0 and 0 < spare.max() <= MOST_PADDING
    return [
        Scaling(name, inverted, pads, top, mean * (channels // len(mean)), deviation * (channels // len(mean)))
        for inverted in (False, True)
        for name, (top, mean, deviation) in RANGES.items()
        if len(mean) in (1, channels)
        for pads in (False, True)[: 1 + int(may_be_padded)]
    ]
