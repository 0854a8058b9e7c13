"""Finding the mark on a page that looks most like handwriting, whether it is dark or light, thin or thick."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ..nn import Array
from .contrast import above, contrast_with, grain, level_at, paper_behind
from .filters import highest, lowest

# Half the widest stroke that each search can see, as a share of the picture, and the weight of what it finds.
# A wider search also sees more shadows, so it has to find something better to win.
SEARCHES = {1 / 64: 1.0, 1 / 20: 0.75, 1 / 6: 0.55}
LIGHT_INK_WEIGHT = 0.6
FAINTEST = 6
BLUNTEST = 5
SMALLEST = 0.025  # of the picture
CANDIDATES = 3
TOUCHING = np.ones((3, 3), bool)


class Mark(NamedTuple):
    score: float
    light: bool
    reach: float  # as a share of the picture
    pixels: Array  # True where the mark is


def best_mark(grey: Array) -> Mark | None:
    edges, best = sharp_edges(grey), None
    for light in (False, True):
        page = 255 - grey if light else grey
        for reach, search_weight in SEARCHES.items():
            weight = search_weight * (LIGHT_INK_WEIGHT if light else 1)
            for pixels in candidates(page, edges, math.ceil(reach * max(grey.shape))):
                score = weight * likeness_to_writing(page, edges, pixels)
                if score > (best.score if best else 0):
                    best = Mark(score, light, reach, pixels)
    return best


def sharp_edges(grey: Array) -> Array:
    """How much the grey changes across each pixel, beyond what the paper's grain explains."""
    change = highest(grey, 1) - lowest(grey, 1)
    return above(change, 2 * grain(change) + 2)


def outline(pixels: Array) -> Array:
    inside = np.zeros_like(pixels)
    inside[1:-1, 1:-1] = lowest(pixels, 1)[1:-1, 1:-1]
    return pixels > inside


def candidates(grey: Array, edges: Array, reach: int) -> Iterator[Array]:
    """The few dark patches with the most sharp outline."""
    # Continued outwards, a sliver of desk or shadow at the edge becomes too wide to pass for a stroke.
    paper = paper_behind(np.pad(grey, reach, "edge"), reach)[reach:-reach, reach:-reach]
    contrast = contrast_with(paper, grey)
    floor = grain(contrast)
    contrast = above(contrast, floor)
    dark = (contrast > floor + FAINTEST) & (contrast > highest(contrast, 4) // 5 * 2)
    sharp = np.flatnonzero(outline(dark) & (edges > BLUNTEST))
    if len(sharp) < SMALLEST * max(grey.shape):
        return
    labels, _ = ndimage.label(highest(dark, 1), TOUCHING)  # grown a little, to bridge the gaps in pencil and chalk
    promise = np.bincount(labels.ravel()[sharp], edges.ravel()[sharp] ** 1.5)
    for label in np.argsort(-promise)[:CANDIDATES]:
        if promise[label] > promise.max() / 100:
            yield (labels == int(label)) & dark


def likeness_to_writing(grey: Array, edges: Array, pixels: Array) -> float:
    """Writing has a long outline that is sharp all the way round, and stands clear on its paper. 0 rules it out."""
    height, width = grey.shape
    ys, xs = np.divmod(np.flatnonzero(outline(pixels)), width)
    top, bottom, left, right = ys.min(), ys.max() + 1, xs.min(), xs.max() + 1
    length, size = len(ys), max(bottom - top, right - left)
    on_border = (ys == 0) | (ys == height - 1) | (xs == 0) | (xs == width - 1)
    border_share = np.count_nonzero(on_border) / length
    slenderness = length**2 / np.count_nonzero(pixels)  # about 10 for a dot
    if size < SMALLEST * max(height, width) or border_share > 0.4 or slenderness < 14:
        return 0.0

    # A shadow is blunt, and the corner of a page or the tip of a wider stroke is sharp on some sides only.
    sharpness = edges[ys, xs][~on_border].astype(np.float32)
    if sharpness.mean() < BLUNTEST or (evenness := np.sqrt(sharpness).mean() ** 2 / sharpness.mean()) < 0.7:
        return 0.0

    # The gaps between strokes also look like marks, but they are the colour of the paper.
    margin = size // 4 + 1
    around = grey[max(top - margin, 0) : bottom + margin, max(left - margin, 0) : right + margin]
    depth = level_at(around, 2 / 3) - grey[pixels].mean()
    if not BLUNTEST < depth < 4 * sharpness.mean():
        return 0.0

    off_centre = np.hypot((top + bottom) / height - 1, (left + right) / width - 1)
    placing = ((1 - border_share) ** 2 / 2 if border_share else 1) / (1 + off_centre**2) ** 2
    shape = min(1, slenderness / 40) * evenness**6
    return float(min(length, 3 * max(height, width)) * min(sharpness.mean(), 2 * depth) * depth**0.5 * shape * placing)
