"""Which pieces of ink are writing. The clearest mark is the model that the rest must resemble."""

import numpy as np

from .ink import Ink
from .judge import Reader, doubts
from .marks import on_desk
from .pieces import SPECK, Piece, gather

DRAWING_GAP = 0.5  # how far a loose stroke may lie from its digit, as a share of the digit's size
PHOTO_GAP = 0.33
FLAT = 1 / 8  # a mark this flat says nothing of the writing's height
NEAR_EDGE = 3  # pixels; a mere line this near the edge is what is left of a frame

# Thicknesses, as shares of a piece's size.
BLOT = 0.32  # more is no stroke
PALE_BLOT = 0.2  # likewise for what may be a shadow

DEEPEST_SHADOW = 110  # of contrast
ALONG_EDGE = 0.6  # the most of a stroke's length that a close crop shaves
ON_MARK = 0.75  # the least of a digit's ink that lies on the clearest mark
MOST_DOUBT = 9.0  # of a digit that looks like scenery

# How far other writing may differ from the clearest mark, as ratios.
HEIGHTS = 0.4, 2.5
THICKNESSES = 0.45, 2.5
PLAIN_HEIGHT = 0.55  # the least for a mere line, or for what the edge cuts off
PALEST_PIECE = 0.35
PALEST_CHARACTER = 0.5


def characters_in(pieces: list[Piece], enclosed: list[Piece], ink: Ink) -> list[Piece]:
    """What the pen of the clearest mark wrote, with loose strokes joined. The clearest comes first."""
    if not pieces:
        return []

    def clearness(piece: Piece) -> tuple[int, int]:
        return int(np.count_nonzero(ink.seed[piece.ys, piece.xs])), piece.area

    clearest = max(pieces, key=clearness)
    if enclosed and not clearness(clearest)[0]:
        clearest = max(enclosed, key=clearness)
    pieces = [piece for piece in pieces if piece is clearest or same_pen(piece, clearest, ink)]
    height = clearest.height if clearest.height > FLAT * clearest.width else clearest.width
    characters = gather(pieces, height, DRAWING_GAP if ink.drawn else PHOTO_GAP)
    model = next((piece for piece in characters if holds(piece, clearest)), clearest)
    return [model, *(piece for piece in characters if piece is not model)]


def holds(group: Piece, piece: Piece) -> bool:
    return bool(np.any((group.ys == piece.ys[0]) & (group.xs == piece.xs[0])))


def same_pen(piece: Piece, model: Piece, ink: Ink) -> bool:
    """Desks and shadows run off the edge, which tells nothing if the writing does too."""
    return (
        piece.area >= SPECK * model.area
        and (ink.drawn or piece.reaches_edge(ink.seed.shape) <= model.reaches_edge(ink.seed.shape))
        and piece.thickness <= THICKNESSES[1] * model.thickness
        and ink.strength(piece) >= PALEST_PIECE * ink.strength(model)
    )


def is_scenery(piece: Piece, ink: Ink, reader: Reader) -> bool:
    """Grain, shadows and the desk are pale and run off the picture. So may a digit, so it takes two more signs."""
    if not is_stroke(piece, ink):
        return True
    if ink.strength(piece) > DEEPEST_SHADOW or not piece.reaches_edge(ink.seed.shape, NEAR_EDGE):
        return False
    signs = (
        ink.seed[piece.ys, piece.xs].mean() < ON_MARK,
        on_desk(piece, ink.grey),
        not ink.stands_clear(piece),
        doubts([piece], reader)[0] > MOST_DOUBT,
    )
    return sum(map(bool, signs)) >= 2


def is_stroke(piece: Piece, ink: Ink) -> bool:
    """Neither a blot, nor the strip of desk along the picture's edge."""
    on_edge = np.count_nonzero(piece.from_edge(ink.seed.shape) == 0)
    thickest = BLOT if ink.strength(piece) > DEEPEST_SHADOW else PALE_BLOT
    return piece.thickness <= thickest * piece.size and bool(on_edge <= ALONG_EDGE * piece.length)


def writing_among(characters: list[Piece], ink: Ink) -> list[Piece]:
    """The clearest, and whatever looks written by the same hand."""
    return characters[:1] + [piece for piece in characters[1:] if same_hand(piece, characters[0], ink)]


def same_hand(piece: Piece, model: Piece, ink: Ink) -> bool:
    at_edge, model_at_edge = (each.reaches_edge(ink.seed.shape, NEAR_EDGE) for each in (piece, model))
    return (
        (HEIGHTS[0] if piece.curly and not at_edge else PLAIN_HEIGHT) <= piece.height / model.height <= HEIGHTS[1]
        and (piece.curly or at_edge <= model_at_edge)
        and THICKNESSES[0] * model.thickness <= piece.thickness
        and ink.strength(piece) >= PALEST_CHARACTER * ink.strength(model)
        and (ink.drawn or (is_stroke(piece, ink) and ink.stands_clear(piece)))
    )
