"""Separate pieces of ink: their measures, and which of them are strokes of one character."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import ndimage

from ..nn import Array
from .filters import TOUCHING, highest

MOST_PIECES = 400
NEIGHBOURS = 4
SAMPLED_POINTS = 120  # enough of a piece to measure distances by
CURLY = 1.35  # a stroke this many times longer than its box's diagonal is more than a line or a bend
STRAIGHT = 0.1  # how far a line may wander sideways, as a share of its spread along itself
STROKE = 0.08  # the least ink in one, as a share of its character's
GAP = 0.5  # how far a loose stroke may lie from its character, as a share of the character's size
SCRAP_GAP = 1 / 3  # of that
BESIDE = 0.45  # two pieces stand side by side if they share this much of the taller one's height
FULL_HEIGHT = 0.6  # of the writing's height
LINE_GAP = 0.25  # likewise
UNDERLINE = 1.6  # times the writing's height


class Piece:
    """Some inked pixels, given by their rows and columns. `bottom` and `right` lie just outside."""

    def __init__(self, ys: Array, xs: Array) -> None:
        self.ys, self.xs, self.area = ys, xs, len(ys)
        self.top, self.bottom = int(ys.min()), int(ys.max()) + 1
        self.left, self.right = int(xs.min()), int(xs.max()) + 1
        self.height, self.width = self.bottom - self.top, self.right - self.left
        self.size = max(self.height, self.width)

    def window(self, margin: int = 0) -> tuple[slice, slice]:
        return np.s_[max(self.top - margin, 0) : self.bottom + margin, max(self.left - margin, 0) : self.right + margin]

    def only(self, kept: Array) -> "Piece":
        return Piece(self.ys[kept], self.xs[kept])

    def near(self, part: "Piece", reach: float) -> "Piece":
        """As much of it as lies within `reach` of one of its parts."""
        mask = part.mask_in(self.window(), (self.bottom, self.right))
        return self.only(highest(mask, round(reach))[self.ys - self.top, self.xs - self.left])

    def mask_in(self, window: tuple[slice, slice], shape: tuple[int, ...]) -> Array:
        """Its pixels in a window that holds it, on a page of this shape."""
        rows, columns = (range(length)[span] for span, length in zip(window, shape, strict=True))
        mask = np.zeros((len(rows), len(columns)), bool)
        mask[self.ys - rows.start, self.xs - columns.start] = True
        return mask

    @cached_property
    def mask(self) -> Array:
        return self.mask_in(self.window(), (self.bottom, self.right))

    @cached_property
    def length(self) -> float:
        """How far the pen travelled: half the outline, whose steps are on average 4/π too long."""
        padded = np.pad(self.mask, 1)
        steps = np.count_nonzero(padded[1:] != padded[:-1]) + np.count_nonzero(padded[:, 1:] != padded[:, :-1])
        return float(steps * math.pi / 8)

    @property
    def thickness(self) -> float:
        return self.area / self.length

    @property
    def curly(self) -> bool:
        return self.length > CURLY * math.hypot(self.height, self.width)

    @property
    def straight(self) -> bool:
        across, along = np.linalg.eigvalsh(np.cov(self.ys, self.xs, bias=True))
        return bool(math.sqrt(max(across, 0)) < STRAIGHT * math.sqrt(along) + self.thickness / math.sqrt(12))

    @cached_property
    def points(self) -> Array:
        return (self.xs + 1j * self.ys)[:: self.area // SAMPLED_POINTS + 1]

    def distance_to(self, other: "Piece") -> float:
        return float(np.abs(self.points[:, None] - other.points).min())

    def rows_shared_with(self, other: "Piece") -> int:
        """Negative if there are blank rows between them."""
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def from_edge(self, shape: tuple[int, ...]) -> Array:
        """How far each pixel is from the edge of a page of this shape."""
        return np.minimum.reduce([self.ys, self.xs, shape[0] - 1 - self.ys, shape[1] - 1 - self.xs])

    def reaches_edge(self, shape: tuple[int, ...], within: float = 0) -> bool:
        return min(self.top, self.left, shape[0] - self.bottom, shape[1] - self.right) <= within


def joined(pieces: Sequence[Piece]) -> Piece:
    if len(pieces) == 1:
        return pieces[0]
    return Piece(np.concatenate([piece.ys for piece in pieces]), np.concatenate([piece.xs for piece in pieces]))


def without_scraps(pieces: list[Piece]) -> list[Piece]:
    """Those with enough ink to be a stroke of the first."""
    return [piece for piece in pieces if piece.area >= STROKE * pieces[0].area]


def pieces_of(inked: Array, top: int = 0, left: int = 0) -> list[Piece]:
    """The connected pieces, largest first, in a window whose corner is at `top` and `left`."""
    places = np.flatnonzero(inked)
    owners = ndimage.label(inked, TOUCHING)[0].ravel()[places]
    ys, xs = np.divmod(places[np.argsort(owners, kind="stable")], inked.shape[1])
    areas = np.bincount(owners)
    ends = areas.cumsum()
    largest = np.argsort(-areas, kind="stable")[: min(len(areas) - 1, MOST_PIECES)]
    return [Piece(ys[ends[i - 1] : ends[i]] + top, xs[ends[i - 1] : ends[i]] + left) for i in largest]


def gather(pieces: list[Piece], height: int, in_lines: bool) -> list[Piece]:
    """Join loose strokes to their characters, nearest first, in writing of about this `height`.

    Pieces that stand side by side are left apart, and so are those one above another if the writing is `in_lines`.
    """
    pieces = [piece for piece in pieces if piece.width < UNDERLINE * height or piece.height > height / 3]
    line_gap = 0 if in_lines else LINE_GAP * height
    groups = list(pieces)  # each piece's group
    # Twice, since a group that has grown may reach a piece that it refused.
    for distance, one, other in 2 * near_pairs(pieces, GAP * 2 * height):
        first, second = groups[one], groups[other]
        if first is not second and belong_together(first, second, distance / GAP, height, line_gap):
            both = joined([first, second])
            groups = [both if group in (first, second) else group for group in groups]
    return list(dict.fromkeys(groups))


def near_pairs(pieces: list[Piece], reach: float) -> list[tuple[float, int, int]]:
    """The distance and indices of each piece and its few closest neighbours within `reach`, nearest first."""
    boxes = np.reshape([(piece.top, piece.left, piece.bottom, piece.right) for piece in pieces], (-1, 4))
    beyond = (boxes[:, None, :2] - boxes[None, :, 2:]).max(axis=2)
    apart = np.maximum(beyond, beyond.T)
    closest = np.argsort(apart, axis=1, kind="stable")[:, : NEIGHBOURS + 1].tolist()
    pairs = {(min(i, j), max(i, j)) for i, row in enumerate(closest) for j in row if i != j and apart[i, j] <= reach}
    return sorted((pieces[i].distance_to(pieces[j]), i, j) for i, j in pairs)


def belong_together(first: Piece, second: Piece, size_needed: float, height: int, line_gap: float) -> bool:
    """If they are near, and are neither side by side nor whole characters on different lines."""
    shorter, taller = sorted((first, second), key=lambda piece: piece.height)
    shared = first.rows_shared_with(second)
    stacked = shorter.height >= FULL_HEIGHT * height and shared <= -line_gap
    scrap = min(first.area, second.area) < STROKE * max(first.area, second.area)
    reach = max(first.size, second.size) * (SCRAP_GAP if scrap else 1)
    return size_needed <= reach and shared < BESIDE * taller.height and not stacked
