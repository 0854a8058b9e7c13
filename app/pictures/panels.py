"""The rectangles in which software shows a picture, such as a plot's axes. No hand draws so straight."""

import numpy as np
from scipy import ndimage

from ..nn import Array

Part = tuple[slice, slice]

EDGE = 24  # levels by which a colour changes at an edge
BLUR = 3  # pixels over which an edge may fade
THICKEST_FRAME = 8  # pixels, counting the fade on each side
LEAST_SIDE = 24  # pixels
PROPORTIONS = 0.74, 2.2  # width over height, which leaves out a square-cut 0, colour bars and lines of code
WITHOUT_TICKS = 0.7  # of an outline's height and width: the loop of a 9 made of cells is less
SIDE_DRAWN = 0.5  # of each side: a white stroke that reaches a white margin leaves a gap
CLEAR_OF_SIDE = 0.2  # of the first row inside, since a side drawn by hand slants
OUTLINE_DRAWN = 0.85  # of all four
PLAIN_SURROUND = 0.75  # of the line round a panel, which ticks and labels also cross
PAPER = 64, 230  # levels in a photo; software draws on nearly white or black
BARE_PAPER = 1 / 3  # of a box, which writing and shadows leave
LEAST_AREA = 0.03  # of the picture: less is a button or an icon
NESTED_AREA = 0.12  # of the rectangle round it: less is the hole in a digit made of cells
SAME_SIZE = 0.15  # by how much the panels of one figure may differ


def find_panels(colours: Array) -> list[Part]:
    """The insides of the innermost rectangles that hold something: the largest and squarest, and any like it."""
    edges = find_edges(colours)
    labels, _ = ndimage.label(edges)
    found = []
    for label, extent in enumerate(ndimage.find_objects(labels), 1):
        # The lines of squared paper make rectangles too, but run on out of the picture.
        if min(labels[extent].shape) >= LEAST_SIDE and labels[extent].shape != labels.shape:
            panel = rectangle(labels[extent] == label, extent, colours)
            if panel and np.ptp(colours[:, *panel], axis=(1, 2)).max() > EDGE:
                found.append(panel)
    found = innermost(found)
    sizes = [np.array(edges[panel].shape) for panel in found]
    best = max(sizes, key=lambda size: size.min() ** 2 / size.max(), default=1)
    panels = [panel for panel, size in zip(found, sizes, strict=True) if np.allclose(size, best, SAME_SIZE)]
    return panels if area(panels) >= LEAST_AREA * edges.size else []


def difference(colours: Array, others: Array) -> Array:
    """In the channel that differs most. Channels come first, as signed numbers."""
    return np.abs(colours - others).max(axis=0)


def usual_colour(colours: Array) -> Array:
    """Of (channels, pixels), as (channels, 1)."""
    return np.median(colours, axis=1, keepdims=True).astype(colours.dtype)


def find_edges(colours: Array) -> Array:
    """The pixels on both sides of each sudden change."""
    edges = np.zeros(colours.shape[1:], bool)
    for marked, values in ((edges, colours), (edges.T, colours.swapaxes(1, 2))):
        sudden = difference(values[:, 1:], values[:, :-1]) > EDGE
        marked[1:] |= sudden
        marked[:-1] |= sudden
    return edges


def rectangle(outline: Array, extent: Part, colours: Array) -> Part | None:
    """What lies inside these joined edges, if their outermost long lines close a rectangle on a plain surround."""
    long_rows, long_columns = (np.flatnonzero(outline.mean(axis) >= SIDE_DRAWN) for axis in (1, 0))
    if not (long_rows.size and long_columns.size):
        return None
    whole, outline = outline, outline[long_rows[0] : long_rows[-1] + 1, long_columns[0] : long_columns[-1] + 1]
    height, width = outline.shape
    if not is_panel_shaped(height, width) or min(np.divide(outline.shape, whole.shape)) < WITHOUT_TICKS:
        return None
    sides = outline, outline[::-1], outline.T, outline.T[::-1]
    top, left = extent[0].start + int(long_rows[0]), extent[1].start + int(long_columns[0])
    ring = pixels_round(colours, np.s_[top : top + height, left : left + width], 1)
    if not is_closed(sides) or share_like(ring, usual_colour(ring)) < PLAIN_SURROUND:
        return None
    above, below, before, after = (thickness(side) for side in sides)
    return slice(top + above, top + height - below), slice(left + before, left + width - after)


def is_panel_shaped(height: int, width: int) -> bool:
    return min(height, width) >= LEAST_SIDE and PROPORTIONS[0] <= width / height <= PROPORTIONS[1]


def is_closed(sides: tuple[Array, ...]) -> bool:
    """Each side, turned to the top, is a straight line from corner to corner."""
    cornered = all(side[:BLUR, :BLUR].any() and side[:BLUR, -BLUR:].any() for side in sides)
    return cornered and bool(np.mean([side[:BLUR].mean(axis=1).max() for side in sides]) >= OUTLINE_DRAWN)


def thickness(side: Array) -> int:
    """How many rows at the top belong to the frame. A thick one has no edges along its middle."""
    last = np.flatnonzero(side[:THICKEST_FRAME].mean(axis=1) >= CLEAR_OF_SIDE).max(initial=0)
    return int(last) + 1 if last + 1 < THICKEST_FRAME else BLUR


def pixels_round(colours: Array, part: Part, distance: int) -> Array:
    """The (channels, pixels) that lie this far outside it."""
    around = colours[:, *(slice(max(span.start - distance, 0), span.stop + distance) for span in part)]
    return np.concatenate([around[:, 0], around[:, -1], around[:, :, 0], around[:, :, -1]], axis=1)


def share_like(colours: Array, usual: Array) -> float:
    return float(np.mean(difference(colours.reshape(len(colours), -1), usual) <= EDGE))


def on_photographed_paper(colours: Array, part: Part) -> bool:
    """Whether the same paper lies inside and out. Such boxes are left to `enclosures`, which forgives a slant."""
    paper = usual_colour(pixels_round(colours, part, 2 * THICKEST_FRAME))
    return bool(PAPER[0] < paper.max() < PAPER[1]) and share_like(colours[:, *part], paper) > BARE_PAPER


def innermost(rectangles: list[Part]) -> list[Part]:
    """A screenshot holds a figure, which holds the panels."""
    shown = [part for part in rectangles if area(inside(part, rectangles)) < NESTED_AREA * area([part])]
    holes = [hole for part in shown for hole in inside(part, shown)]
    return [part for part in shown if part not in holes]


def area(parts: list[Part]) -> int:
    return sum((rows.stop - rows.start) * (columns.stop - columns.start) for rows, columns in parts)


def inside(outer: Part, parts: list[Part]) -> list[Part]:
    return [
        part for part in parts if all(a.start < b.start and b.stop < a.stop for a, b in zip(outer, part, strict=True))
    ]
