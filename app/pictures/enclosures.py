"""Taking away the boxes and circles that are drawn or printed round digits."""

import math

import numpy as np
from scipy import ndimage

from ..nn import Array
from .filters import highest, lowest
from .judge import doubts
from .pieces import Piece, joined, pieces_of, without_scraps

THICKEST = 0.12  # a box's line, as a share of its shorter side
SHORTEST_SIDE = 0.5  # of the largest piece
ROOM_FOR_SIDES = 0.1  # of the box's size
ROOMY = 0.5  # the least share of its bounding box that a box or a circle surrounds
CLOSED = 0.75  # the least share of its rim that is inked
LEAST_HEIGHT = 0.25  # of a digit in a box, as a share of the box's
FILLING, FILLING_DOUBT = 0.7, 2.0  # what fills this much of a box's height may be this doubtful
SLASH = 4.0  # more doubt for a straight line, since the slash of a 0 makes a good 1
DEEP = 2  # rims: how far into its box a stroke reaches
SHARED = 0, 1, 2, 4, 7  # rims: how far a stroke may run within the box's line


def without_enclosures(pieces: list[Piece]) -> list[Piece]:
    left = pieces
    for sides in [*([piece] for piece in pieces), outermost(pieces)]:
        if sides and all(side in left for side in sides):
            box, others = joined(sides), [other for other in left if other not in sides]
            if written := contents(box, others):
                # What else lies within its bounds is a loose part of the box.
                left = written + [other for other in others if not within_bounds(other, box, ROOM_FOR_SIDES * box.size)]
    return left


def outermost(pieces: list[Piece]) -> list[Piece]:
    """The long pieces that reach furthest each way. They may be a box that was drawn in several strokes."""
    long = [piece for piece in pieces if piece.size >= SHORTEST_SIDE * pieces[0].size]
    reaches = [(-piece.top, -piece.left, piece.bottom, piece.right) for piece in long]
    furthest = [long[index] for index in np.unique(np.argmax(reaches, axis=0))] if long else []
    return furthest if 1 < len(furthest) < len(pieces) else []


def contents(box: Piece, others: list[Piece]) -> list[Piece]:
    """What is written in `box`, clear of it or touching it. Nothing, if they are one character, as a slashed 0 is."""
    loose, attached = inside(box, others)
    attached = [piece for piece in attached if piece.size >= LEAST_HEIGHT * box.height / 2]
    if not any(piece.height >= LEAST_HEIGHT * box.height for piece in loose + attached):
        return []
    whole, choices = joined([box, *loose]), freed(box, loose, attached)
    together, *apart = doubts([whole, *choices], whole)
    best = choices[np.argmin(apart)]
    if together < min(0, min(apart) + SLASH * best.straight):
        return []
    if min(apart) < (FILLING_DOUBT if best.height > FILLING * box.height else 0):
        return [best]
    # A number, if anything. A straight line that is attached is the side that two boxes share.
    return loose and loose + [piece for piece in attached if not piece.straight]


def inside(box: Piece, others: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """If it surrounds something: the other pieces that lie there, and its own parts that are off its rim."""
    if not box.curly or box.thickness > THICKEST * min(box.height, box.width):
        return [], []
    rim = rim_of(box)
    # Three sides forgive a box for not quite closing. Opening the area drops a stroke that pokes out of it.
    area = highest(lowest(np.pad(inked_sides(box.mask) >= 3, 1), 2 * rim), 2 * rim)
    if area.mean() < ROOMY:
        return [], []
    line = (highest(area, 1) > lowest(area, rim))[1:-1, 1:-1]
    if highest(box.mask, rim)[line].mean() < CLOSED:
        return [], []
    within = [other for other in others if within_bounds(other, box, 0)]
    loose = [other for other in within if area[other.ys - box.top + 1, other.xs - box.left + 1].all()]
    # Only the line's own width is taken off, so a stroke that runs beside it stays. Its blots stay shallow.
    depths = ndimage.distance_transform_edt(area)[1:-1, 1:-1]
    parts = pieces_of(box.mask & (depths > 2 * np.median(depths[box.mask & line])), box.top, box.left)
    deep = [part for part in parts if depths[part.ys - box.top, part.xs - box.left].max() > DEEP * rim]
    return loose, without_scraps(deep)


def rim_of(box: Piece) -> int:
    return math.ceil(1.5 * box.thickness) + 1


def freed(box: Piece, loose: list[Piece], attached: list[Piece]) -> list[Piece]:
    """The ways to take one digit from its box, with more and more of the line that they may share."""
    mended = [joined([box.near(joined(attached), rims * rim_of(box)), *loose]) for rims in SHARED if attached]
    return [joined(loose), *mended] if loose else mended


def inked_sides(mask: Array) -> Array:
    """On how many of its four sides each pixel has ink, however far away."""
    sides = np.zeros(mask.shape, np.uint8)
    for turns in range(4):
        np.rot90(sides, turns)[:] += np.logical_or.accumulate(np.rot90(mask, turns))
    return sides


def within_bounds(piece: Piece, box: Piece, room: float) -> bool:
    return max(box.top - piece.top, box.left - piece.left, piece.bottom - box.bottom, piece.right - box.right) <= room
