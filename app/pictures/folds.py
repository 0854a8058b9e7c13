"""Finding faint lines that cross the whole sheet at any angle: folds, creases and lone rules."""

import numpy as np

from ..nn import Array
from .filters import highest

MOST_FOLDS = 4
FAINTEST = 3
DEEPEST = 90  # of contrast; a darker line is a stroke of a closely cropped digit
SHORTEST = 0.5  # of the picture's shorter side
VOTERS = 600  # pixels
ANGLES = np.linspace(0, np.pi, 120, endpoint=False, dtype=np.float32)
HALF_WIDTH = 5  # pixels
UNBROKEN = 0.9  # the least share of its way across the sheet on which a fold shows
END = 8  # pixels; it must show this near to both edges of the sheet
SHEET = 0.75  # what is darker than this share of the paper at the fold is the desk
DEEPENING = 1.5  # a fold's depth varies more than a printed line's


def folds_in(contrast: Array, paper: Array) -> Array:
    """How dark the folds may be at each pixel."""
    folds = np.zeros_like(contrast)
    places = np.flatnonzero(contrast >= FAINTEST)
    places = places[paper.ravel()[places] >= SHEET * paper[::16, ::16].mean()]
    for _ in range(MOST_FOLDS):
        if len(places) < SHORTEST * min(contrast.shape):
            break
        ys, xs = np.divmod(places[:: len(places) // VOTERS + 1], contrast.shape[1])
        ys, xs = straightest(ys, xs, contrast.shape)
        line = np.zeros_like(contrast)
        line[ys, xs] = 1
        line = highest(line, HALF_WIDTH)
        if not crosses_sheet(depths := highest(contrast, HALF_WIDTH - 2)[ys, xs], paper[ys, xs], min(paper.shape)):
            break
        np.maximum(folds, line * np.uint8(DEEPENING * np.median(depths)), out=folds)
        places = places[line.ravel()[places] == 0]
    return folds


def straightest(ys: Array, xs: Array, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """The pixels, from edge to edge, of the line that passes the most of these points (Hough's transform)."""
    longest = sum(shape)
    offsets = np.cos(ANGLES)[:, None] * ys.astype(np.float32) + np.sin(ANGLES)[:, None] * xs.astype(np.float32)
    bands = ((offsets + longest) / HALF_WIDTH).astype(np.int32) + np.arange(len(ANGLES))[:, None] * longest
    votes = np.bincount(bands.ravel(), minlength=2)
    band = int(np.argmax(votes[:-1] + votes[1:]))
    points = np.c_[ys, xs][((bands == band) | (bands == band + 1)).any(axis=0)]
    middle = points.mean(axis=0)
    direction = np.linalg.svd(points - middle, full_matrices=False)[2][0]
    line = np.rint(middle + np.arange(-longest, longest)[:, None] * direction).astype(int)
    line = line[((line >= 0) & (line < shape)).all(axis=1)]
    return line[:, 0], line[:, 1]


def crosses_sheet(depths: Array, paper: Array, side: int) -> bool:
    depths = depths[paper >= SHEET * np.median(paper)]
    usual = np.median(depths)
    shows = depths >= usual / 3
    return bool(
        len(depths) >= SHORTEST * side
        and FAINTEST <= usual <= DEEPEST
        and shows.mean() >= UNBROKEN
        and shows[:END].mean() > 1 / 2 < shows[-END:].mean()
    )
