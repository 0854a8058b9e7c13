"""Parting writing into digits, in reading order.

Shape alone cannot tell a wide 4 from two digits that touch, or a 4 in two strokes from a 1 beside something. So close
writing is cut into slivers, and the cheapest way of regrouping them wins: it pays for every cut through ink, every gap
bridged, every odd shape, and the doubt of a reader that is shown each group.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from scipy import ndimage

from ..nn import Array
from .frame import MNIST, framed_digit, resized
from .pieces import Piece, joined

Reader = Callable[[Array], Array]
"""Pictures (B, 1, 28, 28) from 0 to 1 -> scores (B, 10)."""

SAME_LINE = 0.4  # neighbours on a line share this much of the shorter one's height
MOST_JUDGED = 400  # groups in one picture; after that, each piece is one digit

# Lengths, as shares of the writing's height.
WIDEST_GAP = 0.25  # within one digit
WIDEST_UNCUT = 0.75
WIDEST_GROUP = 2.0
LEAST_SLIVER = 0.3  # of stroke
USUAL_WIDTH = 0.8
USUAL_HEIGHT = 0.65
USUAL_LENGTH = 2.2  # of all its strokes
FINEST = 3  # strokes; what is flatter than this is a dash

CUTTING_ROWS = 24  # cuts are planned on a copy this tall
CUT_SPACING = 3  # columns of that copy
SIDESTEP = 0.08  # a cut that steps sideways counts as severing this much of a stroke

# Costs, in the unit of the reader's scores.
SURE = 13.0  # a lead this large over the second-best digit leaves no doubt
CUT_COST = 2.4  # for each stroke
GAP_COST = 15.0
WIDTH_COST = 13.0
SHORTNESS_COST = 100.0
LENGTH_COST = 10.0
LONE_DISCOUNT = 12.0  # for leaving whole the only piece in a picture, since most pictures are of one digit


def digits_in(pieces: list[Piece], reader: Reader) -> list[Piece]:
    digits: list[Piece] = []
    allowance = MOST_JUDGED
    for line in lines_of(pieces):
        for run in close_runs(line):
            slivers, costs = slivers_of(run)
            groups = possible_groups(slivers)
            allowance -= len(groups) - 1
            discount = LONE_DISCOUNT if len(pieces) == 1 else 0
            digits += cheapest(groups, costs, discount, reader) if len(groups) > 1 and allowance >= 0 else run
    return digits


def lines_of(pieces: list[Piece]) -> list[list[Piece]]:
    """From top to bottom, each from left to right. A line is followed piece by piece, so it may slope."""
    lines: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.xs.mean()):
        levels = [piece.rows_shared_with(line[-1]) / min(piece.height, line[-1].height) for line in lines]
        if levels and max(levels) >= SAME_LINE:
            lines[int(np.argmax(levels))].append(piece)
        else:
            lines.append([piece])
    return sorted(lines, key=lambda line: np.mean([piece.top + piece.bottom for piece in line]))


def close_runs(line: list[Piece]) -> Iterator[list[Piece]]:
    run = line[:1]
    for before, piece in pairwise(line):
        if before.distance_to(piece) > WIDEST_GAP * max(before.height, piece.height):
            yield run
            run = []
        run.append(piece)
    yield run


def slivers_of(run: list[Piece]) -> tuple[list[Piece], list[float]]:
    """And for each sliver, the cost of starting a digit there rather than going on with the one before."""
    height = max(piece.height for piece in run)
    slivers: list[Piece] = []
    costs: list[float] = []
    for before, piece in zip([run[0], *run], run, strict=False):
        parts, severed = cut(piece) if piece.width > WIDEST_UNCUT * height > FINEST * piece.thickness else ([piece], [])
        slivers += parts
        costs += [-GAP_COST * before.distance_to(piece) / height, *(CUT_COST * strokes for strokes in severed)]
    return slivers, costs


def cut(piece: Piece) -> tuple[list[Piece], list[float]]:
    """Cut from top to bottom along the paths that cross the least ink. Also gives how many strokes each one severs."""
    scale = CUTTING_ROWS / piece.height
    ink = resized(piece.mask, CUTTING_ROWS, piece.width * scale) / (piece.thickness * scale)
    upper, lower = np.split(ink, 2)
    (above, upwards), (below, downwards) = paths_out(upper), paths_out(lower[::-1])
    costs, paths = above + below, np.r_[upwards[::-1], downwards]
    rows, columns = ((piece.ys - piece.top) * scale).astype(int), (piece.xs - piece.left) * scale
    parts, severed, rest = [], [], np.ones(piece.area, bool)
    least = LEAST_SLIVER * piece.height * piece.thickness
    for column in np.flatnonzero(costs == ndimage.minimum_filter1d(costs, CUT_SPACING)):
        left = rest & (columns < paths[rows, column] + 1 / 2)
        if least <= np.count_nonzero(left) <= np.count_nonzero(rest) - least:
            parts.append(piece.only(left))
            severed.append(float(costs[column]))
            rest &= ~left
    return [*parts, piece.only(rest)], severed


def paths_out(ink: Array) -> tuple[Array, Array]:
    """From each column of the last row back to the first row: the cheapest path's cost, and its column in each row."""
    costs, columns = ink[0], np.arange(ink.shape[1])
    paths = columns[None]
    for row in ink[1:]:
        padded = np.r_[np.inf, costs + SIDESTEP, np.inf]
        choices = np.stack([padded[:-2], costs, padded[2:]])
        costs, paths = choices.min(axis=0) + row, np.vstack([columns, paths[:, columns + choices.argmin(axis=0) - 1]])
    return costs, paths


def possible_groups(slivers: list[Piece]) -> dict[tuple[int, int], Piece]:
    """Each stretch of slivers that is narrow enough to be a digit, by its start and stop."""
    height = max(sliver.height for sliver in slivers)
    groups = {}
    for start, group in enumerate(slivers):
        groups[start, start + 1] = group
        for stop in range(start + 2, len(slivers) + 1):
            group = joined([group, slivers[stop - 1]])
            if group.width > WIDEST_GROUP * max(height, group.height):
                break
            groups[start, stop] = group
    return groups


def cheapest(
    groups: dict[tuple[int, int], Piece], start_costs: list[float], discount: float, reader: Reader
) -> list[Piece]:
    grids = np.stack([framed_digit(group.mask.astype(np.float32), 28, MNIST) for group in groups.values()])
    scores = np.sort(reader(grids[:, None]))
    doubts = np.maximum(SURE - (scores[:, -1] - scores[:, -2]), 0)
    height = max(group.height for (start, stop), group in groups.items() if stop == start + 1)
    # The cheapest digits up to each sliver. The groups come in order of their starts.
    best: dict[int, tuple[float, list[Piece]]] = {0: (0, [])}
    for ((start, stop), group), grid, doubt in zip(groups.items(), grids, doubts, strict=True):
        cost = best[start][0] + start_costs[start] + doubt + oddness(group, grid, height)
        if stop - start == len(start_costs):
            cost -= discount
        if stop not in best or cost < best[stop][0]:
            best[stop] = cost, [*best[start][1], group]
    return best[len(start_costs)][1]


def oddness(group: Piece, grid: Array, height: float) -> float:
    too_wide = max((group.width / max(group.height, height)) ** 2 - USUAL_WIDTH**2, 0)
    too_short = max(USUAL_HEIGHT - group.height / height, 0)
    # Measured on the grid, where a ragged outline has been smoothed.
    length = np.hypot(*np.gradient(grid)).sum() / 2 / (MNIST.fill * len(grid)) * group.size
    too_long = max(length / max(group.size, height) - USUAL_LENGTH, 0)
    return float(WIDTH_COST * too_wide + SHORTNESS_COST * too_short + LENGTH_COST * too_long)
