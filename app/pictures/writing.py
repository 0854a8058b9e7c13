"""From a picture to its digits: where each one lies, and its ink."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ..nn import Array
from .box import Box
from .enclosures import without_enclosures
from .filters import highest
from .frame import bounds
from .ink import Ink, drawn_ink, photographed_ink
from .numbers import Reader, digits_in
from .page import Page, find_page
from .pieces import SPECK, Piece, gather, pieces_of
from .rules import erase_rules

DRAWING_GAP = 0.5  # how far a loose stroke may lie from its digit, as a share of the digit's size
PHOTO_GAP = 0.33
MOSTLY = 0.75  # a crop with less of a digit than this means to cut it
BLOT = 0.32  # what is thicker than this share of its size is no stroke
PALE_BLOT = 0.2  # likewise for what may be a shadow
DEEPEST_SHADOW = 110  # of contrast
ALONG_EDGE = 0.6  # the most of a stroke's length that a close crop shaves
FLAT = 1 / 8  # a mark this flat says nothing of the writing's height
NEAR_EDGE = 3  # pixels; a mere line this near the edge is what is left of a frame
FRINGE = 1  # pixels of soft edge that are kept round a digit

# How far other writing may differ from the clearest mark, as ratios.
HEIGHTS = 0.4, 2.5
THICKNESSES = 0.45, 2.5
PLAIN_HEIGHT = 0.55  # the least for a mere line, or for what the edge cuts off
PALEST_PIECE = 0.35
PALEST_CHARACTER = 0.5


class Digit(NamedTuple):
    ink: Array
    """How fully it covers each pixel of its box, from 0 to 1."""
    box: Box
    """In the whole picture."""


def clean_page(picture: Image.Image) -> Page:
    page = find_page(picture)
    return page._replace(grey=erase_rules(page.grey))


def find_digits(page: Page, reader: Reader) -> list[Digit]:
    """In reading order."""
    ink = drawn_ink(page.grey) if page.drawn else photographed_ink(page.grey)
    if ink is None:
        return []
    characters = characters_in(ink, DRAWING_GAP if page.drawn else PHOTO_GAP)
    return [lifted(piece, ink, Box(*page.box)) for piece in digits_in(characters, reader)]


def digit_in(crop: Box, digits: list[Digit], page: Page, reader: Reader) -> Digit | None:
    """The digit whose box is `crop`, or else the first that lies in it, or else whatever a search of it finds."""
    inside = [digit for digit in digits if share_in(crop, digit) >= MOSTLY]
    fitting = [digit for digit in inside if digit.box.within(crop).area >= MOSTLY]
    if inside:
        return max(fitting, key=lambda digit: digit.box.within(crop).area, default=inside[0])
    on_page = crop.within(Box(*page.box))
    if not 0 < on_page.area < 1:
        return None
    window = on_page.window(page.grey.shape)
    part = page._replace(grey=page.grey[window], box=Box(*page.box).part(window, page.grey.shape))
    return next(iter(find_digits(part, reader)), None)


def share_in(crop: Box, digit: Digit) -> float:
    """How much of the digit's ink lies in the crop."""
    part = crop.within(digit.box)
    return float(digit.ink[part.window(digit.ink.shape)].sum() / digit.ink.sum()) if part.area else 0.0


def characters_in(ink: Ink, gap: float) -> list[Piece]:
    """The clearest mark, and whatever else looks written by the same hand."""
    pieces, enclosed = without_enclosures(pieces_of(ink.inked))
    if not pieces:
        return []

    def clearness(piece: Piece) -> tuple[int, int]:
        return int(np.count_nonzero(ink.seed[piece.ys, piece.xs])), piece.area

    clearest = max(pieces, key=clearness)
    if enclosed and not clearness(clearest)[0]:
        clearest = max(enclosed, key=clearness)
    if not ink.drawn and not is_stroke(clearest, ink):
        return []
    pieces = [piece for piece in pieces if piece is clearest or same_pen(piece, clearest, ink)]
    height = clearest.height if clearest.height > FLAT * clearest.width else clearest.width
    characters = gather(pieces, height, gap)
    model = next((piece for piece in characters if holds(piece, clearest)), clearest)
    return [model, *(piece for piece in characters if piece is not model and same_hand(piece, model, ink))]


def is_stroke(piece: Piece, ink: Ink) -> bool:
    """Neither a blot, nor the strip of desk along the picture's edge."""
    height, width = ink.seed.shape
    on_edge = np.count_nonzero(np.isin(piece.ys, (0, height - 1)) | np.isin(piece.xs, (0, width - 1)))
    thickest = BLOT if ink.strength(piece) > DEEPEST_SHADOW else PALE_BLOT
    return piece.thickness <= thickest * piece.size and bool(on_edge <= ALONG_EDGE * piece.length)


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


def same_hand(piece: Piece, model: Piece, ink: Ink) -> bool:
    at_edge, model_at_edge = (each.reaches_edge(ink.seed.shape, NEAR_EDGE) for each in (piece, model))
    return (
        (HEIGHTS[0] if piece.curly and not at_edge else PLAIN_HEIGHT) <= piece.height / model.height <= HEIGHTS[1]
        and (piece.curly or at_edge <= model_at_edge)
        and THICKNESSES[0] * model.thickness <= piece.thickness
        and (ink.drawn or is_stroke(piece, ink))
        and ink.strength(piece) >= PALEST_CHARACTER * ink.strength(model)
        and ink.stands_clear(piece)
    )


def lifted(piece: Piece, ink: Ink, page: Box) -> Digit:
    window = piece.window(FRINGE)
    cover = ink.cover(window) * highest(piece.mask_in(window, ink.seed.shape), FRINGE)
    solid = bounds(cover)
    return Digit(cover[solid], page.part(window, ink.seed.shape).part(solid, cover.shape))
