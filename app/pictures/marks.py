"""Finding the mark on a page that looks most like handwriting, whether it is dark or light, thin or thick."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ..nn import Array
from .contrast import above, contrast_with, endless_paper, grain, level_at
from .filters import TOUCHING, highest, lowest
from .pieces import Piece

# Half the widest stroke that each search can see, as a share of the picture, and the weight of what it finds.
# A wider search also sees more shadows, so it has to find something better to win.
SEARCHES = {1 / 64: 1.0, 1 / 20: 0.75, 1 / 6: 0.55}
LIGHT_INK_WEIGHT = 0.6
CANDIDATES = 10  # from each search; the grain of a desk may take up several
LEAST_SCORE = 400.0  # chance patterns in the grain mostly score under 100, and pencil thousands

# Grey levels.
FAINTEST = 6
BLUNTEST = 3
FAINT = 40  # wood grain and creases are no deeper
BOLD = 100  # shadows are no deeper

# Pixels.
PEAK_REACH = 4  # a stroke's edge is this near its middle
RING = 3  # how far from a mark its paper is sampled
SURROUNDINGS = 10  # and how far its clutter

# Shares of the picture.
SMALLEST = 0.025
FRINGE = 0.09  # what comes in from the edge no further than this is the desk, or a neighbouring digit
DESK_WIDTH = 0.15
LONGEST_OUTLINE = 3  # more is no better

# Shares of the mark's size.
FLATTEST = 1 / 15  # its least height
WIDEST_STROKE = 1 / 3  # more is a blot, or a whole sheet of paper with writing on it

# Shares of the mark's depth.
STROKE_EDGE = 0.4  # where a stroke ends
CORE = 0.6  # where it ends if it lies on wood grain
PAPER_STEP = 1 / 4  # paper is at least this much lighter than the ink beside it
MOST_CLUTTER = 0.45
DOUBT = 1 / 3  # a faint mark is allowed this share of that, and so is one that runs off the picture

# Shares of pixels.
BARE_PAPER = 2 / 3  # of those near a mark, this many are no lighter than its paper
BLUNT_OUTLINE = 0.35  # the most
LEAST_PAPER_ROUND = 0.75
PEN_LEVEL = 0.85  # of a mark's pixels, this many are paler than its pen
UNCLUTTERED = 0.75

DESK = 0.8  # the most light that a desk has, as a share of the sheet's
SLENDER = 40  # more is no better
SHARPNESS_POWER = 1.5  # a short sharp stroke beats the long blunt outline of a shadow
PAPER_ROUND_POWER = 6  # how steeply the score falls when paper is missing on one side


class Mark(NamedTuple):
    light: bool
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
                    best, best_score = Mark(light, pixels), score
    return best


def sharp_edges(grey: Array) -> Array:
    """How much the grey changes across each pixel, beyond what the paper's grain explains."""
    change = highest(grey, 1) - lowest(grey, 1)
    return above(change, 2 * (grain(change) + 1))


def outline(pixels: Array) -> Array:
    inside = np.zeros_like(pixels)
    inside[1:-1, 1:-1] = lowest(pixels, 1)[1:-1, 1:-1]
    return pixels > inside


def slenderness(pixels: Array) -> float:
    """About 16 for a dot or a square, and 4 times the length over the thickness for a stroke."""
    return float(np.count_nonzero(outline(pixels)) ** 2 / np.count_nonzero(pixels))


def candidates(grey: Array, paper: Array, edges: Array, to_beat: float) -> Iterator[Array]:
    """The few dark patches with the most sharp outline."""
    contrast = contrast_with(paper, grey)
    floor = grain(contrast)
    contrast = above(contrast, floor)
    dark = (contrast > floor + FAINTEST) & (contrast > highest(contrast, PEAK_REACH) * np.float32(STROKE_EDGE))
    sharp = np.flatnonzero(outline(dark) & (edges > BLUNTEST))
    promise = edges.ravel()[sharp] ** np.float32(SHARPNESS_POWER)  # summed over a patch, about the most it could score
    if promise.sum() <= to_beat:
        return
    labels, _ = ndimage.label(highest(dark, 1), TOUCHING)  # grown a little, to bridge the gaps in pencil and chalk
    promises = np.bincount(labels.ravel()[sharp], promise)
    for label in np.argsort(-promises)[:CANDIDATES]:
        if promises[label] > to_beat:
            # Glare, grain or a crease may touch a stroke, but is much paler.
            patch = (labels == int(label)) & dark
            depths = contrast[patch]
            yield patch & (contrast > int(STROKE_EDGE * level_at(depths, PEN_LEVEL)))
            # A stroke on wood is the darker part of a patch that is mostly grain, or that runs off the picture.
            runs_off = np.count_nonzero(patch[RING:-RING, RING:-RING]) < len(depths)
            if depths.max() > max(BOLD, 0 if runs_off else level_at(depths, 1 / 2) / STROKE_EDGE):
                yield patch & (contrast > int(CORE * depths.max()))


def likeness_to_writing(grey: Array, paper: Array, edges: Array, pixels: Array) -> float:
    """Writing is slender, with a long sharp outline and clean paper on both sides. 0 rules a patch out."""
    rim, side = Piece(*np.divmod(np.flatnonzero(outline(pixels)), grey.shape[1])), max(grey.shape)
    if rim.size < SMALLEST * side or rim.height < FLATTEST * rim.size:
        return 0.0
    near, place = rim.window(rim.size // 4 + RING), placing(rim, *grey.shape)
    runs_off = rim.reaches_edge(grey.shape, RING)
    grey, paper, pixels = grey[near], paper[near], pixels[near]

    # The gaps between strokes also look like marks, but they are the colour of the paper.
    depth = min(level_at(grey, BARE_PAPER), paper[pixels].mean()) - grey[pixels].mean()
    # A shadow is deep but blunt, or else sharp on one side only.
    sharp = min(level_at(edges[rim.ys, rim.xs], BLUNT_OUTLINE), 2 * depth)
    if min(depth, sharp) < BLUNTEST or lowest(np.pad(pixels, 1), math.ceil(WIDEST_STROKE * rim.size / 2)).any():
        return 0.0
    clear = share_of_paper_round(grey, pixels, depth)
    most_clutter = MOST_CLUTTER * (DOUBT if runs_off else 1) * (DOUBT if depth < FAINT else 1)
    if clear < LEAST_PAPER_ROUND or clutter(paper - grey, pixels) > most_clutter * depth:
        return 0.0
    shape = min(1, slenderness(pixels) / SLENDER) ** 2 * clear**PAPER_ROUND_POWER
    return float(min(rim.area, LONGEST_OUTLINE * side) * sharp**SHARPNESS_POWER * shape * place)


def placing(rim: Piece, height: int, width: int) -> float:
    """1 in the middle of the picture, less towards its corners, and far less along its edge."""
    from_edge = rim.from_edge((height, width))
    on_edge = float(np.mean(from_edge == 0))
    if on_edge and from_edge.max() < FRINGE * min(height, width):
        return 0.0
    off_centre = math.hypot((rim.top + rim.bottom) / height - 1, (rim.left + rim.right) / width - 1)
    return ((1 - on_edge) ** 2 / 2 if on_edge else 1) / (1 + off_centre**2) ** 2


def on_desk(piece: Piece, grey: Array) -> bool:
    """Whether it lies beside the sheet: by the picture's edge, on something darker."""
    if not piece.reaches_edge(grey.shape, DESK_WIDTH * min(grey.shape)):
        return False
    pixels = piece.mask_in(window := piece.window(RING), grey.shape)
    return level_at(grey[window][ring_round(pixels)], 1 - BARE_PAPER) < DESK * level_at(grey, BARE_PAPER)


def ring_round(pixels: Array) -> Array:
    return highest(pixels, RING) > highest(pixels, RING - 1)


def share_of_paper_round(grey: Array, pixels: Array, depth: float) -> float:
    """A corner of the page, or the tip of a wider stroke, has more of itself on one side instead of paper."""
    ring = ring_round(pixels)
    nearest_ink = lowest(np.where(pixels, grey, 255), RING)
    return float(np.mean(grey[ring] > nearest_ink[ring] + PAPER_STEP * depth)) if ring.any() else 0.0


def clutter(depths: Array, pixels: Array) -> int:
    """How deep the marks round this one are. A line of wood grain is one among many."""
    around = depths[highest(pixels, SURROUNDINGS) > highest(pixels, RING - 1)]
    return level_at(around, UNCLUTTERED) - level_at(around, 1 - UNCLUTTERED)
