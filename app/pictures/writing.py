"""From a picture to its digits: where each one lies, and its ink. The steps are those of docs/pictures.md."""

import math
from typing import NamedTuple

from PIL import Image

from ..nn import Array
from .box import Box
from .characters import characters_in, is_scenery, writing_among
from .filters import highest
from .frame import bounds
from .ink import Ink, drawn_ink, photographed_ink
from .judge import doubts
from .numbers import digits_in, digits_on_pad
from .page import Page, View, find_page, views_of
from .pieces import Piece, joined, without_scraps
from .rules import erase_rules

MOSTLY = 0.75  # a crop with less of a digit than this means to cut it
UNSPREAD = 0.99  # of a character lies on the clearest mark
CLEARER = 1.0  # by how much less doubt a stricter tracing wins
BLUNT_DOUBT = 4.0  # more for a tracing whose outline is soft, as that of grain is
FRINGE = 1  # pixels of soft edge that are kept round a digit


class Digit(NamedTuple):
    ink: Array
    """How fully it covers each pixel of its box, from 0 to 1."""
    box: Box
    """In the whole picture."""


def search(picture: Image.Image, crop: Box) -> tuple[list[Digit], Digit | None, View]:
    """Every digit, the one that `crop` asks for, and the view that showed them."""
    for view in views_of(picture):
        page = clean_page(view(picture))
        digits = find_digits(page)
        if (digit := digit_in(crop, digits, page)) or digits:
            break
    return digits, digit, view


def clean_page(picture: Image.Image) -> Page:
    page = find_page(picture)
    return page if page.for_one_digit else page._replace(grey=erase_rules(page.grey))


def find_digits(page: Page) -> list[Digit]:
    """In reading order."""
    if (traced := best_tracing(page)) is None:
        return []
    ink, characters = traced
    if not page.drawn and is_scenery(characters[0], ink):
        return []
    writing = writing_among(characters, ink)
    if page.for_one_digit:
        digits = digits_on_pad(writing, joined(without_scraps(characters)), len(page.grey))
    else:
        digits = digits_in(writing)
    return [lifted(piece, ink, page.box) for piece in digits]


def best_tracing(page: Page) -> tuple[Ink, list[Piece]] | None:
    """A stricter tracing may win where the first has spread from the clearest mark into grain or shadow."""
    best, least = None, math.inf
    for ink in drawn_ink(page.grey) if page.drawn else photographed_ink(page.grey):
        if not (characters := characters_in(ink)):
            break
        model = characters[0]
        if best is None and (page.drawn or highest(ink.seed, 2)[model.ys, model.xs].mean() > UNSPREAD):
            return ink, characters
        if (doubt := doubts([model], model)[0] + BLUNT_DOUBT * ink.is_blunt(model)) < least - CLEARER:
            best, least = (ink, characters), doubt
    return best


def lifted(piece: Piece, ink: Ink, page: Box) -> Digit:
    window = piece.window(FRINGE)
    cover = ink.cover(window) * highest(piece.mask_in(window, ink.seed.shape), FRINGE)
    solid = bounds(cover)
    return Digit(cover[solid], page.part(window, ink.seed.shape).part(solid, cover.shape))


def digit_in(crop: Box, digits: list[Digit], page: Page) -> Digit | None:
    """The digit whose box is `crop`, or else the first that lies in it, or else whatever a search of it finds."""
    inside = [digit for digit in digits if share_in(crop, digit) >= MOSTLY]
    fitting = [digit for digit in inside if digit.box.within(crop).area >= MOSTLY]
    if inside:
        return max(fitting, key=lambda digit: digit.box.within(crop).area, default=inside[0])
    on_page = crop.within(page.box)
    if not 0 < on_page.area < 1:
        return None
    window = on_page.window(page.grey.shape)
    part = page._replace(grey=page.grey[window], box=page.box.part(window, page.grey.shape))
    return next(iter(find_digits(part)), None)


def share_in(crop: Box, digit: Digit) -> float:
    """How much of the digit's ink lies in the crop."""
    part = crop.within(digit.box)
    return float(digit.ink[part.window(digit.ink.shape)].sum() / digit.ink.sum()) if part.area else 0.0
