"""Which pieces of ink are writing. The clearest mark is the model that the rest must resemble."""

import numpy as np

from .enclosures import without_enclosures
from .ink import Ink
from .judge import doubts
from .numbers import SURE
from .pieces import FULL_HEIGHT, Piece, gather, joined, pieces_of

SPECK = 0.015  # of the ink of the clearest mark
FLAT = 1 / 8  # a mark this flat says nothing of the writing's height
FULL_PAGE = 4  # with this many whole characters about, none is the half of another
NEAR_EDGE = 3  # pixels

# Thicknesses, as shares of a piece's size.
BLOT = 0.32  # more is no stroke
PALE_BLOT = 0.2  # likewise for what may be a shadow

DEEPEST_SHADOW = 125  # of contrast
MANY = 6  # times as much ink on the page as in one line of wood grain
ALONG_EDGE = 0.6  # the most of a stroke's length that a close crop shaves

# How far other writing may differ from the clearest mark, as ratios.
SHORTEST, SHORTEST_LINE, TALLEST = 0.4, 0.55, 2.5
PALEST_PIECE = 0.35
PALEST_CHARACTER, PALEST_LINE = 0.5, 0.75  # a bare line may be grain, or what is left of a fold


def characters_in(ink: Ink) -> list[Piece]:
    """What the clearest mark's pen wrote, without boxes and with loose strokes joined. The clearest is first."""

    def clearness(piece: Piece) -> tuple[int, int]:
        return int(np.count_nonzero(ink.seed[piece.ys, piece.xs])), piece.area

    if not (pieces := pieces_of(ink.inked)):
        return []
    clearest = max(pieces, key=clearness)
    pieces = without_enclosures([piece for piece in pieces if piece is clearest or same_pen(piece, clearest, ink)])
    clearest = max(pieces, key=clearness)
    height = clearest.height if clearest.height > FLAT * clearest.width else clearest.width
    tall = [piece for piece in pieces if piece.height >= FULL_HEIGHT * height]
    return sorted(gather(pieces, height, are_whole(tall, ink)), key=clearness, reverse=True)


def are_whole(tall: list[Piece], ink: Ink) -> bool:
    """Whether these are characters, so that one above another makes two lines and not two halves."""
    if sum(piece.curly for piece in tall) >= FULL_PAGE:
        return True
    stacked = not ink.drawn and len(tall) > 1 and tall[0].rows_shared_with(tall[1]) <= 0
    return stacked and bool(doubts(tall[:2], joined(tall[:2])).max() < SURE)


def same_pen(piece: Piece, model: Piece, ink: Ink) -> bool:
    """Desks and shadows run off the edge, which tells nothing if the writing does too."""
    if piece.area < SPECK * model.area or ink.strength(piece) < PALEST_PIECE * ink.strength(model):
        return False
    at_edge, model_at_edge = (each.reaches_edge(ink.seed.shape) for each in (piece, model))
    return ink.drawn or (at_edge <= model_at_edge and ink.stands_clear(piece))


def is_scenery(piece: Piece, ink: Ink) -> bool:
    """Grain and shadows are pale and blunt, and run off the picture. So may a digit, so it must be odd as well."""
    if not is_stroke(piece, ink):
        return True
    if ink.strength(piece) > DEEPEST_SHADOW:
        return False
    if (doubt := doubts([piece], piece)[0]) < SURE and piece.curly:
        return False
    one_line_of_many = not piece.curly and np.count_nonzero(ink.inked) > MANY * piece.area
    odd = [one_line_of_many, not ink.stands_clear(piece), doubt > 0]
    signs = [*odd, piece.reaches_edge(ink.seed.shape, NEAR_EDGE), ink.is_blunt(piece)]
    return any(odd) and sum(map(bool, signs)) >= 2


def is_stroke(piece: Piece, ink: Ink) -> bool:
    """Neither a blot, nor the strip of desk along the picture's edge."""
    on_edge = np.count_nonzero(piece.from_edge(ink.seed.shape) == 0)
    thickest = PALE_BLOT if ink.strength(piece) <= DEEPEST_SHADOW and ink.is_blunt(piece) else BLOT
    return piece.thickness <= thickest * piece.size and bool(on_edge <= ALONG_EDGE * piece.length)


def writing_among(characters: list[Piece], ink: Ink) -> list[Piece]:
    """The clearest, and whatever looks written by the same hand."""
    model, *others = characters
    return [model] + [
        piece
        for piece in others
        if (SHORTEST if piece.curly else SHORTEST_LINE) <= piece.height / model.height <= TALLEST
        and ink.strength(piece) >= (PALEST_LINE if piece.straight else PALEST_CHARACTER) * ink.strength(model)
        and (ink.drawn or is_stroke(piece, ink))
    ]
