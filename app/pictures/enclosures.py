"""Taking away the boxes and circles that are drawn or printed round digits."""

import math

import numpy as np

from ..nn import Array
from .filters import highest, lowest
from .judge import Reader, doubts
from .pieces import Piece, joined, pieces_of, without_scraps

THICKEST = 0.12  # a box's line, as a share of its shorter side
SHORTEST_SIDE = 0.5  # of the largest piece
ROOM_FOR_SIDES = 0.1  # of the box's size
ROOMY = 0.55  # the least share of its bounding box that a box or a circle surrounds
CLOSED = 0.8  # the least share of its rim that is inked
CONVEX = 0.9  # the least share of its inside that has ink on all four sides, which the waist of an 8 has not
LOOSE_HEIGHT = 0.25  # the least height of a digit in a box, as a share of the box's
ATTACHED_HEIGHT = 0.5  # likewise if it touches the box, as the tail inside a 0 or a 6 does
WALL_TO_WALL = 0.35  # of the box's height
SQUARE = 0.87  # the share of its bounding box that a box surrounds, and a 0 does not
SHARED = 2  # rims: how far a stroke may run within the box's line
CLEARER = 8.0  # by how much less doubt a digit that touches its box must be read without it


def without_enclosures(pieces: list[Piece], reader: Reader) -> tuple[list[Piece], list[Piece]]:
    """The pieces that are left, and those of them that lay in a box."""
    left = list(pieces)
    enclosed: list[Piece] = []
    for sides in [outermost(pieces), *([piece] for piece in pieces)]:
        if not sides or any(side not in left for side in sides):
            continue
        box = joined(sides) if len(sides) > 1 else sides[0]
        if box.curly and box.thickness <= THICKEST * min(box.height, box.width):
            others = [other for other in left if other not in sides]
            if written := contents(box, others, reader):
                # What else lies within its bounds is a loose part of the box.
                outside = [other for other in others if not within_bounds(other, box, ROOM_FOR_SIDES * box.size)]
                left, enclosed = outside + written, enclosed + written
    return left, [piece for piece in enclosed if piece in left]


def outermost(pieces: list[Piece]) -> list[Piece]:
    """The long pieces that reach furthest each way. They may be a box that was drawn in several strokes."""
    long = [piece for piece in pieces if piece.size >= SHORTEST_SIDE * pieces[0].size]
    reaches = [(-piece.top, -piece.left, piece.bottom, piece.right) for piece in long]
    furthest = [long[index] for index in np.unique(np.argmax(reaches, axis=0))] if long else []
    return furthest if 1 < len(furthest) < len(pieces) else []


def contents(box: Piece, others: list[Piece], reader: Reader) -> list[Piece]:
    """What is written in `box`, clear of it and touching it. Nothing, if it is a digit itself."""
    sides = inked_sides(box.mask)
    area = sides >= 3  # which forgives a box for not quite closing
    if area.mean() < ROOMY:
        return []
    rim = math.ceil(1.5 * box.thickness) + 1
    room = lowest(np.pad(area, 1), rim)[1:-1, 1:-1]
    if highest(box.mask, rim)[area > room].mean() < CLOSED:
        return []
    loose = [other for other in others if lies_in(other, box, area)]
    attached = pieces_of(box.mask & room, box.top, box.left)
    wall = highest(box.mask > room, 1)
    if any(piece.height >= LOOSE_HEIGHT * box.height for piece in loose):
        tall = [piece for piece in attached if piece.height >= ATTACHED_HEIGHT * box.height]
        return loose + [piece for piece in tall if not divides(piece, box, wall)]
    if not attached or np.mean(sides[area] == 4) < CONVEX:
        return []
    digit = joined(without_scraps(attached) + loose)
    slashed_zero = digit.straight and area.mean() < SQUARE
    if digit.height < ATTACHED_HEIGHT * box.height or slashed_zero:
        return []
    return freed(digit, box, rim, reader)


def freed(digit: Piece, box: Piece, rim: int, reader: Reader) -> list[Piece]:
    """The digit, with whatever it shares with the box's line. Nothing, if they read better as one."""
    near = highest(digit.mask_in(box.window(), (box.bottom, box.right)), SHARED * rim)
    mended = box.only(near[box.ys - box.top, box.xs - box.left])
    choices = [digit, mended, box]
    best = choices[np.argmin(doubts(choices, reader) - (0, 0, CLEARER))]
    return [] if best is box else [best]


def inked_sides(mask: Array) -> Array:
    """On how many of its four sides each pixel has ink, however far away."""
    sides = np.zeros(mask.shape, np.uint8)
    for turns in range(4):
        np.rot90(sides, turns)[:] += np.logical_or.accumulate(np.rot90(mask, turns))
    return sides


def within_bounds(piece: Piece, box: Piece, room: float) -> bool:
    return max(box.top - piece.top, box.left - piece.left, piece.bottom - box.bottom, piece.right - box.right) <= room


def lies_in(piece: Piece, box: Piece, area: Array) -> bool:
    return within_bounds(piece, box, 0) and bool(area[piece.ys - box.top, piece.xs - box.left].all())


def divides(piece: Piece, box: Piece, wall: Array) -> bool:
    """Whether it runs from wall to wall: the slash of a 0, the side that two boxes share, or a window's bars."""
    touching = piece.ys[wall[piece.ys - box.top, piece.xs - box.left]]
    return len(touching) > 0 and bool(np.ptp(touching) > WALL_TO_WALL * box.height)
