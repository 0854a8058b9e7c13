"""The part of a picture that is paper and writing."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..nn import Array
from .borders import inside_borders
from .box import Box
from .panels import Part, find_panels, on_photographed_paper
from .plots import background, broken_panel, distance_from, is_made_of_cells, legends, plotted_ink
from .whole import on_backdrop, scaled

LEAST_SIDE = 112
DRAWING_SIDE = 300
PALE = 200  # a level that hardly shows on white
COLOURFUL = 60  # levels between a colour's channels
PLOTTED = 64  # levels from its background; an evenly lit sheet with a fold has less
LEAST_HUES = 24  # levels

View = Callable[[Image.Image], Image.Image]


class Page(NamedTuple):
    grey: Array
    """Bytes, enlarged if the picture is tiny, and made square again if it is a stretched heatmap."""
    box: Box
    """In the whole picture."""
    drawn: bool
    """A clean drawing or plot has no lighting to undo, and its `grey` is dark on white."""

    @property
    def for_one_digit(self) -> bool:
        """A square drawing, such as the pad's."""
        return self.drawn and self.grey.shape[0] == self.grey.shape[1]


def find_page(picture: Image.Image) -> Page:
    opaque = on_paper(picture)
    grey = np.asarray(opaque.convert("L"))
    colours = np.array([np.asarray(band) for band in opaque.split()], np.int16)
    panels = panels_of(colours)
    part = enclosing(panels) if panels else inside_borders(grey)
    ink = ink_in_panels(colours, panels) if panels else ink_without_panels(colours[:, *part], grey[part])
    shades = grey[part] if ink is None else 255 - ink
    if max(shades.shape) < LEAST_SIDE:
        shades = np.asarray(scaled(Image.fromarray(shades), LEAST_SIDE))
    return Page(shades, Box().part(part, grey.shape), ink is not None)


def on_paper(picture: Image.Image) -> Image.Image:
    """Transparent paper turns white, unless the pen is too pale to show on white."""
    page = on_backdrop(picture)
    if picture.mode == "RGBA" and np.asarray(page.convert("L")).min() > PALE:
        return on_backdrop(picture, "black")
    return page


def in_hues(picture: Image.Image) -> Image.Image:
    """How blue or how red it is, whichever varies more, in greys. This shows ink that is as bright as its paper."""
    _, *hues = on_paper(picture).convert("RGB").convert("YCbCr").split()
    return max(hues, key=lambda hue: np.ptp(hue.getextrema()))


def views_of(picture: Image.Image) -> Iterator[View]:
    """The ways to look for ink, in the order to try them."""
    yield on_paper
    if np.ptp(in_hues(picture).getextrema()) >= LEAST_HUES:
        yield in_hues


def panels_of(colours: Array) -> list[Part]:
    """A lone rectangle may be a figure in a screenshot, with a broken panel of its own."""
    if (panels := find_panels(colours)) and on_photographed_paper(colours, enclosing(panels)):
        return []
    figure = panels[0] if panels else (slice(0, None), slice(0, None))
    if len(panels) > 1 or (broken := broken_panel(colours[:, *figure])) is None:
        return panels
    rows, columns = (slice(a.start + b.start, a.start + b.stop) for a, b in zip(figure, broken, strict=True))
    return [(rows, columns)]


def enclosing(parts: list[Part]) -> Part:
    tops, bottoms, lefts, rights = zip(*((ys.start, ys.stop, xs.start, xs.stop) for ys, xs in parts), strict=True)
    return slice(min(tops), max(bottoms)), slice(min(lefts), max(rights))


def ink_in_panels(colours: Array, panels: list[Part]) -> Array | None:
    """Each panel's digit in its place with nothing between them, or None if they show photos."""
    ink = np.zeros(colours.shape[1:], np.uint8)
    for panel in panels:
        if (behind := background(colours[:, *panel])) is None:
            continue
        if (distance := distance_from(behind, colours[:, *panel])).max() < PLOTTED:
            continue
        ink[panel] = plotted_ink(distance)
        # The rectangle may be a whole figure in a screenshot, whose own panel blends into it.
        if (unwanted := legends(ink[panel])) is not None:
            ink[panel][unwanted] = 0
        if len(panels) == 1 and is_made_of_cells(distance):
            return squared(ink[panel])
    return ink[enclosing(panels)] if ink.any() else None


def squared(ink: Array) -> Array:
    """A heatmap stretches its square of cells to fill the figure."""
    side = min(ink.shape)
    return np.asarray(Image.fromarray(ink).resize((side, side), Image.Resampling.BILINEAR))


def ink_without_panels(colours: Array, grey: Array) -> Array | None:
    """The ink of a drawing, or of a plot that fills the picture or blends into it. None for a photo."""
    if (behind := background(colours, exact=True)) is not None:
        distance = distance_from(behind, colours)
        if (unwanted := legends(distance)) is not None:
            return plotted_ink(distance * ~unwanted)
        if np.ptp(behind) > COLOURFUL:
            return plotted_ink(distance)
    return 255 - grey if is_drawing(grey) else grey if is_drawing(255 - grey) else None


def is_drawing(grey: Array) -> bool:
    """Small, and on pure white: the drawing pad, or a grid with one pixel for each cell."""
    return max(grey.shape) <= DRAWING_SIDE and bool(np.mean(grey == 255) >= max(1 / 3, np.mean(grey < 32)))
