"""Telling ink from paper."""

import numpy as np
from PIL import Image
from scipy import ndimage

from ..nn import Array
from .filters import highest, lowest
from .whole import on_backdrop


def find_ink(picture: Image.Image) -> Array | None:
    """How fully the digit covers each pixel, from 0 to 1, or None for a blank page."""
    grey = np.asarray(on_backdrop(picture).convert("L"))
    if grey.min() > 200:
        grey = np.asarray(on_backdrop(picture, "black").convert("L"))
    if np.median(grey) < (int(grey.min()) + int(grey.max())) / 2 and np.median(grey) < 100:
        grey = 255 - grey
    paper = lowest(highest(grey, max(grey.shape) // 8), max(grey.shape) // 8)
    ink = (paper - grey) / (paper + np.float32(20))
    if ink.max() < 0.08:
        return None
    ink /= ink.max()
    labels, _ = ndimage.label(highest(ink > 0.4, 4))
    return np.clip(2 * ink - 0.4, 0, 1) * (labels == np.bincount(labels.ravel())[1:].argmax() + 1)
