"""Reading a plotted digit back from its colours."""

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from ..nn import Array
from .filters import depths_in, highest, lowest
from .frame import bounds
from .panels import EDGE, LEAST_SIDE, Part, difference, is_panel_shaped, usual_colour

MARGIN = 1 / 12  # of the width, on the left and right, where digits seldom reach
FLAT = 3  # levels by which a painted background may vary
SMEAR = 0.1  # and this much of its saturation, since JPEG smears colour more than brightness
FLAT_SHARE = 0.45  # of the margins
CELLS = 28  # the most across a plotted digit
SAMPLES = 5  # across each of those cells
HAIRLINE = 0.4  # of the deepest stroke's width
STROKE = 0.4  # of the farthest colour from the background
CORE = 0.6  # of the deepest stroke's depth
STEPS = 0.5  # of the rows and columns of a digit made of cells differ from the one before
FAINT = 48  # of 255: paler ink does not join two pieces
LETTERING = 0.4  # of the digit's depth
LETTER_SIZE = 0.25  # of the digit's length
FEWEST_LETTERS = 3
SOLID = 0.7  # of a slab's side
WHOLE = 0.93  # of the ink lies in a slab, whereas a round 0 bulges beyond its sides
SLAB = 0.45  # of a panel whose strokes have the figure's colour
BAR_LENGTH = 6  # times a colour bar's width
BAR_FADE = 0.25  # of full ink, between a colour bar's halves


def background(colours: Array, exact: bool = False) -> Array | None:
    """The one colour that software painted behind the digit, or None for a photo."""
    width = 1 + int(MARGIN * colours.shape[2])
    margins = np.concatenate([colours[:, ::2, :width], colours[:, ::2, -width:]], axis=2).reshape(len(colours), -1)
    colour = usual_colour(margins)
    flat = 0 if exact else FLAT + SMEAR * np.ptp(colour)
    return colour[..., None] if np.mean(difference(margins, colour) <= flat) >= FLAT_SHARE else None


def distance_from(behind: Array, colours: Array) -> Array:
    """Bytes that grow away from the background's colour, whichever way the colour map runs."""
    return (np.abs(colours - behind).sum(axis=0, dtype=np.int16) // len(colours)).astype(np.uint8)


def plotted_ink(distance: Array) -> Array:
    """A rainbow's last colour is nearer its first than the middle ones are, so the strokes' core counts as full."""
    distance = without_hairlines(distance)
    depths = depths_in(distance >= STROKE * distance.max())
    full = np.median(distance[depths >= CORE * depths.max()])
    return np.minimum(distance * np.float32(255 / max(full, EDGE)), 255).astype(np.uint8)


def without_hairlines(ink: Array) -> Array:
    """Grid lines and printed values are thinner than a cell. Nothing nearly as thick as a stroke is touched."""
    step = max(1, round(min(ink.shape) / (CELLS * SAMPLES)))
    samples = ink[::step, ::step]
    depth = int(depths_in(samples >= STROKE * samples.max()).max())
    reach = min(min(samples.shape) // CELLS // 2, round(HAIRLINE * depth))
    if reach == 0:
        return ink
    cells = np.asarray(Image.fromarray(samples).filter(ImageFilter.MedianFilter(2 * reach + 1)))
    return cells.repeat(step, 0).repeat(step, 1)[: ink.shape[0], : ink.shape[1]]


def broken_panel(colours: Array) -> Part | None:
    """Strokes of the figure's own colour cut a frameless panel's outline, and leave a slab with two solid sides."""
    if (behind := background(colours, exact=True)) is None:
        return None
    distance = distance_from(behind, colours)
    inked = distance > FAINT
    if inked.sum() < SLAB * LEAST_SIDE**2:
        return None
    if (unwanted := legends(distance)) is not None:
        inked &= ~unwanted
    heights = lowest(inked, 1).sum(axis=0)  # a grid line is no side
    sides = np.flatnonzero(heights >= SOLID * heights.max())
    columns = slice(int(sides[0]) + 1, int(sides[-1]))
    both = np.flatnonzero(inked[:, sides[0]] & inked[:, sides[-1]])
    if not both.size:
        return None
    rows = slice(int(both[0]) + 1, int(both[-1]))
    slab = inked[rows, columns]
    whole = is_panel_shaped(*slab.shape) and slab.mean() >= SLAB and slab.sum() >= WHOLE * inked.sum()
    return (rows, columns) if whole else None


def is_made_of_cells(ink: Array) -> bool:
    """A pen's outline moves at nearly every row or column, and a heatmap's only from one cell to the next."""
    digit = ink[bounds(ink)].astype(np.int16)
    steps = ((np.abs(np.diff(lines, axis=0)) > FAINT).any(axis=1).sum() / len(lines) for lines in (digit, digit.T))
    return bool(max(steps) < STEPS)


def legends(ink: Array) -> Array | None:
    """Where the lettering and colour bar lie, or None if there are too few to make this a figure."""
    labels, count = ndimage.label(inked := ink > FAINT)
    if count <= FEWEST_LETTERS:
        return None
    depths = np.zeros(count + 1, np.int32)
    np.maximum.at(depths, labels[inked], depths_in(inked)[inked])
    pieces = [ink[extent] for extent in ndimage.find_objects(labels)]
    bars = np.array([is_colour_bar(piece) for piece in pieces])
    depths, shapes = depths[1:] * ~bars, np.array([piece.shape for piece in pieces])
    small = shapes.min(axis=1) < LETTER_SIZE * shapes[depths.argmax()].max()
    letters = small & (depths <= LETTERING * depths.max())
    if letters.sum() < FEWEST_LETTERS or bars.all():
        return None
    return ~highest(np.r_[False, ~(bars | letters)][labels], 1)


def is_colour_bar(ink: Array) -> bool:
    upright = ink if len(ink) > ink.shape[1] else ink.T
    length, width = upright.shape
    if length < BAR_LENGTH * width:
        return False
    middle = upright[:, width // 2]
    return bool(abs(middle[: length // 2].mean() - middle[length // 2 :].mean()) > BAR_FADE * middle.max())
