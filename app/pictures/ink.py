"""Telling ink from paper, pixel by pixel."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..nn import Array
from .contrast import above, contrast_with, endless_paper, grain, level_at, paper_behind
from .filters import depths_in, highest
from .frame import bounds, resized
from .marks import (
    BARE_PAPER,
    FAINT,
    LEAST_PAPER_ROUND,
    PEN_LEVEL,
    RING,
    Mark,
    best_mark,
    clutter,
    on_desk,
    share_of_paper_round,
)
from .pieces import Piece

SURVEY_SIDE = 256
SECOND_SURVEY_SIDE = 96  # blurred writing is sharp at this size, but so are shadows
FAINTEST_DRAWING = 12  # grey levels
CLOSE_CROP = 0.02  # the most room between the writing and the edge, as a share of the picture
WIDER_REACH = 2.5  # other strokes may be thicker than the mark, and pens blot where they cross
GRAIN_MARGIN = 0.8  # how far ink must rise above the grain, as a share of the grain
MOST_CLUTTER = 0.15  # round any writing but the clearest, as a share of its contrast
CLUTTER_MARGIN = 3  # and above the marks round it, such as wood grain

# Shares of the pen's contrast.
DRAWN = 0.2
INKED = 0.25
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
        """Whether it has clean paper on both sides."""
        window = piece.window(piece.size // 4 + RING)
        grey, pixels = self.grey[window], piece.mask_in(window, self.grey.shape)
        depth = level_at(grey, BARE_PAPER) - grey[pixels].mean()
        tidy = clutter(self.contrast[window], pixels) <= MOST_CLUTTER * self.strength(piece)
        papered = depth > 0 and share_of_paper_round(grey, pixels, depth) >= LEAST_PAPER_ROUND
        return tidy and papered and not (depth < FAINT and on_desk(piece, self.grey))

    def cover(self, window: tuple[slice, slice]) -> Array:
        """How fully ink covers each pixel, from 0 to 1. A drawing has no lighting to undo, so it keeps its shades."""
        contrast = self.contrast[window]
        return contrast / np.float32(contrast.max()) if self.drawn else cover_of(contrast, self.inked[window])


def cover_of(contrast: Array, inked: Array) -> Array:
    pen = max(level_at(contrast[inked], PEN_LEVEL), 1)
    stroke = highest(contrast, PEAK_REACH).astype(np.float32).clip(PALEST_STROKE * pen, pen)
    none, full = SOFT_EDGE
    return ((contrast / stroke - none) / (full - none)).clip(0, 1)


def drawn_ink(grey: Array) -> Ink | None:
    contrast = 255 - grey
    pen = int(contrast.max())
    if pen < FAINTEST_DRAWING:
        return None
    return Ink(grey, contrast, contrast > int(DRAWN * pen), contrast > int(PALEST_STROKE * pen), drawn=True)


def photographed_ink(grey: Array) -> Ink | None:
    """Find the clearest mark on a small copy. Its shade and thickness then tell how to see the whole page."""
    for side in (SURVEY_SIDE, SECOND_SURVEY_SIDE):
        factor = math.ceil(max(grey.shape) / side)
        if mark := best_mark(np.asarray(Image.fromarray(grey).reduce(factor)), wary=side < SURVEY_SIDE):
            return ink_like(mark, grey, factor)
    return None


def ink_like(mark: Mark, grey: Array, factor: int) -> Ink:
    grey = 255 - grey if mark.light else grey
    reach = math.ceil(WIDER_REACH * factor * depths_in(mark.pixels[bounds(mark.pixels)]).max())
    seed = mark.pixels.repeat(factor, 0).repeat(factor, 1)[: grey.shape[0], : grey.shape[1]]
    room = min(min(axis.start, length - axis.stop) for axis, length in zip(bounds(seed), grey.shape, strict=True))
    # A close crop leaves paper on only one side of a stroke.
    paper = paper_behind(grey, 2 * reach) if room < CLOSE_CROP * max(grey.shape) else endless_paper(grey, reach)
    contrast = contrast_with(paper, grey)
    floor = grain(contrast)
    contrast = above(contrast, floor)
    pen = level_at(contrast[seed], PEN_LEVEL)
    texture = min(CLUTTER_MARGIN * clutter(contrast, seed), PALEST_STROKE * pen)
    return Ink(grey, contrast, contrast > int(max(INKED * pen, GRAIN_MARGIN * floor, texture)), seed)


def retraced(cover: Array, grey: Array) -> Array:
    """The same ink in the detail of `grey`, a larger picture of just that place."""
    rough = resized(cover, *grey.shape)
    on_ink = rough > rough.max() / 2
    if np.average(grey, weights=rough) > grey.mean():
        grey = 255 - grey
    contrast = contrast_with(paper_behind(grey, max(grey.shape) // 4), grey)
    fine = cover_of(above(contrast, grain(contrast)), on_ink) * (rough > 0)
    return fine if fine.any() else cover
