"""Telling a digit's ink from its paper."""

import math

import numpy as np
from PIL import Image

from ..nn import Array
from .borders import inside_borders
from .contrast import contrast_with, endless_paper, grain, level_at, paper_behind
from .frame import bounds
from .marks import Mark, best_mark
from .pieces import gather_pieces
from .rules import erase_rules
from .whole import on_backdrop, scaled

LEAST_SIDE = 112
SURVEY_SIDE = 256
DRAWING_SIDE = 300
DRAWING_GAP = 0.5
PHOTO_GAP = 0.33
CLOSE_CROP = 0.02


def find_ink(picture: Image.Image) -> Array | None:
    """How fully the digit covers each pixel, from 0 to 1, or None for a blank page."""
    page = in_grey(picture)
    shades = np.asarray(page)
    inside = inside_borders(shades)
    drawn_dark, drawn_light = is_drawing(shades[inside]), is_drawing(255 - shades[inside])
    if max(page.size) < LEAST_SIDE:
        shades = np.asarray(scaled(page, LEAST_SIDE))
        inside = enlarged(inside, LEAST_SIDE / max(page.size))
    grey = erase_rules(shades[inside])
    found = drawn_ink(grey) if drawn_dark else drawn_ink(255 - grey) if drawn_light else photographed_ink(grey)
    if found is None:
        return None
    ink = np.zeros(shades.shape, np.float32)
    ink[inside] = found
    return ink


def enlarged(part: tuple[slice, slice], scale: float) -> tuple[slice, slice]:
    rows, columns = (slice(round(axis.start * scale), round(axis.stop * scale)) for axis in part)
    return rows, columns


def in_grey(picture: Image.Image) -> Image.Image:
    """Transparent paper turns white, unless the pen is too pale to show on white."""
    page = on_backdrop(picture).convert("L")
    if picture.mode == "RGBA" and np.asarray(page).min() > 200:
        return on_backdrop(picture, "black").convert("L")
    return page


def is_drawing(grey: Array) -> bool:
    """Small, and on pure white: the drawing pad, or a grid with one pixel for each cell."""
    return max(grey.shape) <= DRAWING_SIDE and np.mean(grey == 255) >= max(1 / 3, np.mean(grey < 32))


def drawn_ink(grey: Array) -> Array | None:
    """A drawing has no lighting to undo, so it keeps its shades."""
    darkest = 255 - int(grey.min())
    if darkest < 12:
        return None
    ink = (255 - grey) / np.float32(darkest)
    return gather_pieces(ink, ink > 0.5, DRAWING_GAP)


def photographed_ink(grey: Array) -> Array | None:
    factor = math.ceil(max(grey.shape) / SURVEY_SIDE)
    mark = best_mark(np.asarray(Image.fromarray(grey).reduce(factor)))
    return None if mark is None else traced_ink(255 - grey if mark.light else grey, mark, factor)


def traced_ink(grey: Array, mark: Mark, factor: int) -> Array | None:
    """Look again at the mark's surroundings in full detail, now that its darkness and thickness are known."""
    reach = math.ceil(1.5 * mark.reach * max(grey.shape))
    seed = mark.pixels.repeat(factor, 0).repeat(factor, 1)[: grey.shape[0], : grey.shape[1]]
    box = bounds(seed)
    room = min(min(axis.start, length - axis.stop) for axis, length in zip(box, grey.shape, strict=True))
    if room < CLOSE_CROP * max(grey.shape):
        # A close crop cuts a digit into several marks, and leaves paper on only one side of a stroke.
        near, paper = (slice(None), slice(None)), paper_behind(grey, 2 * reach)
    else:
        margin = 2 * max(seed[box].shape)
        rows, columns = (slice(max(axis.start - margin, 0), axis.stop + margin) for axis in box)
        near, paper = (rows, columns), endless_paper(grey[rows, columns], reach)

    seed, contrast = seed[near], contrast_with(paper, grey[near])
    floor = grain(contrast)
    pen = level_at(contrast[seed], 0.85) - floor
    none, full = max(0.2 * pen, 0.6 * floor), 0.7 * pen
    if full <= none:
        return None
    ink = np.zeros(grey.shape, np.float32)
    ink[near] = gather_pieces(((contrast - np.float32(floor + none)) / (full - none)).clip(0, 1), seed, PHOTO_GAP)
    return ink
