"""Telling ink from paper, pixel by pixel."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..nn import Array
from .contrast import above, contrast_with, endless_paper, grain, level_at, paper_behind
from .filters import depths_in, highest, lowest
from .frame import bounds, resized
from .marks import PEN_LEVEL, RING, SURROUNDINGS, Mark, best_mark, clutter, on_desk, outline
from .pieces import Piece

SURVEY_SIDE = 256
FAINTEST_DRAWING = 12  # grey levels
CLOSE_CROP = 4  # pixels between the mark and the edge
PALE = 80  # of contrast
# How thick and how pale other ink may be beside the mark: enough for a pen that blots and fades, and then strictly.
LIKENESSES = (2.5, 0.25), (1.1, 0.55)
MOST_CLUTTER = 0.15  # round any writing but the clearest, as a share of its contrast

# Shares of the pen's contrast.
BLUNT = 0.4  # a shadow changes less across its outline
DRAWN = 0.2
PALEST_STROKE = 0.55  # a stroke this pale still counts in full
SOFT_EDGE = 0.2, 0.7  # cover rises from none to full between these, measured against the stroke itself
PEAK_REACH = 3  # pixels within which a stroke's edge finds its middle


class Ink(NamedTuple):
    grey: Array
    """The page, with dark writing."""
    contrast: Array
    """Bytes: how much darker than the paper's grain each pixel is."""
    inked: Array
    seed: Array
    """True on the clearest mark."""
    drawn: bool = False

    def strength(self, piece: Piece) -> int:
        return level_at(self.contrast[piece.ys, piece.xs], PEN_LEVEL)

    def stands_clear(self, piece: Piece) -> bool:
        """Whether it has clean paper round it. A mere line beside the sheet is its edge, or the desk's grain."""
        pixels = piece.mask_in(window := piece.window(SURROUNDINGS), self.grey.shape)
        tidy = clutter(self.contrast[window], pixels) <= MOST_CLUTTER * self.strength(piece)
        return tidy and not ((self.strength(piece) < PALE or not piece.curly) and on_desk(piece, self.grey))

    def is_blunt(self, piece: Piece) -> bool:
        contrast = self.contrast[window := piece.window(RING)]
        edges = (highest(contrast, 1) - lowest(contrast, 1))[outline(piece.mask_in(window, self.grey.shape))]
        return level_at(edges, 1 / 2) < BLUNT * self.strength(piece)

    def cover(self, window: tuple[slice, slice]) -> Array:
        """How fully ink covers each pixel, from 0 to 1. A drawing has no lighting to undo, so it keeps its shades."""
        contrast = self.contrast[window]
        return contrast / np.float32(contrast.max()) if self.drawn else cover_of(contrast, self.inked[window])


def cover_of(contrast: Array, inked: Array) -> Array:
    pen = max(level_at(contrast[inked], PEN_LEVEL), 1)
    stroke = highest(contrast, PEAK_REACH).astype(np.float32).clip(PALEST_STROKE * pen, pen)
    none, full = SOFT_EDGE
    return ((contrast / stroke - none) / (full - none)).clip(0, 1)


def drawn_ink(grey: Array) -> Iterator[Ink]:
    contrast = 255 - grey
    if (pen := int(contrast.max())) >= FAINTEST_DRAWING:
        yield Ink(grey, contrast, contrast > int(DRAWN * pen), contrast > int(PALEST_STROKE * pen), drawn=True)


def photographed_ink(grey: Array) -> Iterator[Ink]:
    """Find the clearest mark on a small copy. Its shade and thickness then tell how to see the whole page."""
    factor = math.ceil(max(grey.shape) / SURVEY_SIDE)
    if mark := best_mark(np.asarray(Image.fromarray(grey).reduce(factor))):
        yield from (ink_like(mark, grey, factor, *likeness) for likeness in LIKENESSES)


def ink_like(mark: Mark, grey: Array, factor: int, thickest: float, palest: float) -> Ink:
    grey = 255 - grey if mark.light else grey
    reach = math.ceil(thickest * factor * depths_in(mark.pixels[bounds(mark.pixels)]).max())
    seed = mark.pixels.repeat(factor, 0).repeat(factor, 1)[: grey.shape[0], : grey.shape[1]]
    # A close crop leaves paper on only one side of a stroke.
    is_close = Piece(*np.nonzero(mark.pixels)).reaches_edge(mark.pixels.shape, CLOSE_CROP)
    contrast = contrast_with(paper_behind(grey, 2 * reach) if is_close else endless_paper(grey, reach), grey)
    contrast = above(contrast, grain(contrast))
    return Ink(grey, contrast, contrast > int(palest * level_at(contrast[seed], PEN_LEVEL)), seed)


def retraced(cover: Array, grey: Array) -> Array:
    """The same ink in the detail of `grey`, a larger picture of just that place."""
    rough = resized(cover, *grey.shape)
    on_ink = rough > rough.max() / 2
    if np.average(grey, weights=rough) > grey.mean():
        grey = 255 - grey
    contrast = contrast_with(paper_behind(grey, max(grey.shape) // 4), grey)
    fine = cover_of(above(contrast, grain(contrast)), on_ink) * (rough > 0)
    return fine if fine.any() else cover
