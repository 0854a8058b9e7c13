"""Finding the mark on a page that looks most like handwriting, whether it is dark or light, thin or thick."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ..nn import Array
from .contrast import above, contrast_with, endless_paper, grain, level_at
from .filters import highest, lowest

# Half the widest stroke that each search can see, as a share of the picture, and the weight of what it finds.
# A wider search also sees more shadows, so it has to find something better to win.
SEARCHES = {1 / 64: 1.0, 1 / 20: 0.75, 1 / 6: 0.55}
LIGHT_INK_WEIGHT = 0.6
FAINTEST = 6
BLUNTEST = 3
SMALLEST = 0.025  # of the picture
FRINGE = 0.09  # what comes in from the edge no further than this is the desk, or a neighbouring digit
LEAST_SCORE = 150.0  # chance patterns in the grain mostly score under 100, and pencil thousands
CANDIDATES = 4
RING = 3  # how far from a mark its paper is sampled
TOUCHING = np.ones((3, 3), bool)


class Mark(NamedTuple):
    light: bool
    reach: float  # as a share of the picture
    pixels: Array  # True where the mark is


def best_mark(grey: Array) -> Mark | None:
    edges, best, best_score = sharp_edges(grey), None, LEAST_SCORE
    for light in (False, True):
        page = 255 - grey if light else grey
        for reach, search_weight in SEARCHES.items():
            weight = search_weight * (LIGHT_INK_WEIGHT if light else 1)
            paper = endless_paper(page, math.ceil(reach * max(grey.shape)))
            for pixels in candidates(page, paper, edges, best_score / weight):
                if (score := weight * likeness_to_writing(page, paper, edges, pixels)) > best_score:
                    best, best_score = Mark(light, reach, pixels), score
    return best


def sharp_edges(grey: Array) -> Array:
    """How much the grey changes across each pixel, beyond what the paper's grain explains."""
    change = highest(grey, 1) - lowest(grey, 1)
    return above(change, 2 * grain(change) + 2)


def outline(pixels: Array) -> Array:
    inside = np.zeros_like(pixels)
    inside[1:-1, 1:-1] = lowest(pixels, 1)[1:-1, 1:-1]
    return pixels > inside


def candidates(grey: Array, paper: Array, edges: Array, to_beat: float) -> Iterator[Array]:
    """The few dark patches with the most sharp outline."""
    contrast = contrast_with(paper, grey)
    floor = grain(contrast)
    contrast = above(contrast, floor)
    dark = (contrast > floor + FAINTEST) & (contrast > highest(contrast, 4) // 5 * 2)
    sharp = np.flatnonzero(outline(dark) & (edges > BLUNTEST))
    # Summed over a patch, this is roughly the most that it could score.
    depths = (paper - grey).ravel()[sharp].astype(np.float32)
    promise = 2 * np.minimum(edges.ravel()[sharp], 2 * depths) * np.sqrt(depths)
    if promise.sum() <= to_beat:
        return
    labels, _ = ndimage.label(highest(dark, 1), TOUCHING)  # grown a little, to bridge the gaps in pencil and chalk
    promises = np.bincount(labels.ravel()[sharp], promise)
    for label in np.argsort(-promises)[:CANDIDATES]:
        if promises[label] > to_beat:
            yield (labels == int(label)) & dark


def likeness_to_writing(grey: Array, paper: Array, edges: Array, pixels: Array) -> float:
    """Writing is slender, with a long sharp outline and paper on both sides. 0 rules a patch out."""
    height, width = grey.shape
    ys, xs = np.divmod(np.flatnonzero(outline(pixels)), width)
    top, bottom, left, right = ys.min(), ys.max() + 1, xs.min(), xs.max() + 1
    length, size = len(ys), max(bottom - top, right - left)
    margin = size // 4 + RING
    near = np.s_[max(top - margin, 0) : bottom + margin, max(left - margin, 0) : right + margin]
    if size < SMALLEST * max(height, width) or is_solid(pixels[near], size):
        return 0.0

    # The gaps between strokes also look like marks, but they are the colour of the paper.
    depth = min(level_at(grey[near], 2 / 3), paper[pixels].mean()) - grey[pixels].mean()
    sharpness = edges[ys, xs]
    # A shadow is deep but blunt, or else sharp on one side only.
    if min(depth, level_at(sharpness, 0.35)) < BLUNTEST or sharpness.mean() < depth / 4:
        return 0.0
    clear = share_of_paper_round(grey[near], pixels[near], depth)
    if clear < 0.75:
        return 0.0

    from_border = np.minimum.reduce([ys, xs, height - 1 - ys, width - 1 - xs])
    on_border = np.mean(from_border == 0)
    if on_border and from_border.max() < FRINGE * min(height, width):
        return 0.0
    off_centre = np.hypot((top + bottom) / height - 1, (left + right) / width - 1)
    placing = ((1 - on_border) ** 2 / 2 if on_border else 1) / (1 + off_centre**2) ** 2
    slenderness = length**2 / np.count_nonzero(pixels)  # about 16 for a dot or a square
    shape = min(1, slenderness / 40) * clear**6
    strength = min(sharpness.mean(), 2 * depth) * depth**0.5
    return float(min(length, 3 * max(height, width)) * strength * shape * placing)


def is_solid(pixels: Array, size: int) -> bool:
    """Whether a square a third of its size fits inside, as in a blot or a whole sheet of paper with writing on it."""
    mended = lowest(highest(pixels, size // 50), size // 50)
    return bool(lowest(np.pad(mended, 1), math.ceil(size / 6)).any())


def share_of_paper_round(grey: Array, pixels: Array, depth: float) -> float:
    """A corner of the page, or the tip of a wider stroke, has more of itself on one side instead of paper."""
    ring = highest(pixels, RING) > highest(pixels, RING - 1)
    nearest_ink = lowest(np.where(pixels, grey, 255), RING)
    return float(np.mean(grey[ring] > nearest_ink[ring] + depth / 4)) if ring.any() else 0.0
