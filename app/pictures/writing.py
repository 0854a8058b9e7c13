"""From a picture to its digits: where each one lies, and its ink. The steps are those of docs/pictures.md."""

from typing import NamedTuple

from PIL import Image

from ..nn import Array
from .box import Box
from .characters import characters_in, is_scenery, writing_among
from .enclosures import without_enclosures
from .filters import highest
from .frame import bounds
from .ink import Ink, drawn_ink, photographed_ink
from .judge import Reader
from .numbers import digits_in, plainly_a_number
from .page import Page, find_page
from .pieces import Piece, joined, pieces_of, without_scraps
from .rules import erase_rules

MOSTLY = 0.75  # a crop with less of a digit than this means to cut it
FRINGE = 1  # pixels of soft edge that are kept round a digit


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
    pieces, enclosed = without_enclosures(pieces_of(ink.inked), reader)
    characters = characters_in(pieces, enclosed, ink)
    if not characters or (not page.drawn and is_scenery(characters[0], ink, reader)):
        return []
    digits = digits_in(writing_among(characters, ink), reader)
    if page.for_one_digit and not plainly_a_number(digits, reader):
        digits = [joined(without_scraps(characters))]
    return [lifted(piece, ink, page.box) for piece in digits]


def lifted(piece: Piece, ink: Ink, page: Box) -> Digit:
    window = piece.window(FRINGE)
    cover = ink.cover(window) * highest(piece.mask_in(window, ink.seed.shape), FRINGE)
    solid = bounds(cover)
    return Digit(cover[solid], page.part(window, ink.seed.shape).part(solid, cover.shape))


def digit_in(crop: Box, digits: list[Digit], page: Page, reader: Reader) -> Digit | None:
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
    return next(iter(find_digits(part, reader)), None)


def share_in(crop: Box, digit: Digit) -> float:
    """How much of the digit's ink lies in the crop."""
    part = crop.within(digit.box)
    return float(digit.ink[part.window(digit.ink.shape)].sum() / digit.ink.sum()) if part.area else 0.0
