"""Parting writing into digits, in reading order.

Shape alone cannot tell a wide 4 from two digits that touch, or a 4 in two strokes from a 1 beside something. So close
writing is cut into slivers, and the cheapest way of regrouping them wins: each group pays for the judge's doubt
of it, and for being wide or short.
"""

from collections.abc import Iterator
from itertools import accumulate, chain, pairwise

import numpy as np

from ..nn import Array
from .frame import resized
from .judge import Reader, doubts
from .pieces import Piece, joined

SAME_LINE = 0.4  # neighbours on a line share this much of the shorter one's height
MOST_JUDGED = 1000  # groups in one picture; after that, each piece is one digit

# Lengths, as shares of the writing's height.
WIDEST_GAP = 0.25  # within one digit
WIDEST_UNCUT = 0.6
WIDEST_GROUP = 2.0
LEAST_SLIVER = 0.25  # of stroke
FINEST = 4  # strokes; what is flatter than this is a dash
EVEN_HEIGHT = 0.8  # the least of any digit in a drawn number

CUTTING_ROWS = 24  # cuts are planned on a copy this tall
SIDESTEP = 0.15  # a cut that steps sideways counts as severing this much of a stroke

# Costs, in the unit of the judge's doubts.
DIGIT_COST = 5.0
WIDTH_COST = 4.0
SHORTNESS_COST = 11.0
GAP_DISCOUNT = 3.0  # for starting a digit where no ink has to be cut
WHOLE_DISCOUNT = 8.0  # for leaving close writing whole
LONE_DISCOUNT = 3.0  # and this much more if there is no other, since most pictures are of one digit


def digits_in(pieces: list[Piece], reader: Reader) -> list[Piece]:
    digits: list[Piece] = []
    runs = [run for line in lines_of(pieces) for run in close_runs(line)]
    discount = WHOLE_DISCOUNT + (LONE_DISCOUNT if len(runs) == 1 else 0)
    allowance = MOST_JUDGED
    for run in runs:
        # No parting could beat a piece that is this clearly one digit.
        if len(run) == 1 and costs(run, run[0].height, reader)[0] - discount <= 2 * DIGIT_COST:
            digits += run
            continue
        slivers = [cut(piece) for piece in run]
        groups, gaps = possible_groups([*chain(*slivers)]), set(accumulate(map(len, slivers)))
        allowance -= len(groups)
        digits += cheapest(groups, gaps, discount, reader) if allowance >= 0 else run
    return digits


def plainly_a_number(digits: list[Piece], reader: Reader) -> bool:
    """Whether they are of one height and read better apart. Two bare lines may be the start of a 4."""
    height = max(digit.height for digit in digits)
    if len(digits) == 1 or any(digit.height < EVEN_HEIGHT * height for digit in digits):
        return False
    if len(digits) == 2 and all(digit.straight for digit in digits):
        return False
    *apart, together = doubts([*digits, joined(digits)], reader)
    return bool(np.mean(apart) < together)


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


def cut(piece: Piece) -> list[Piece]:
    """Cut from top to bottom, again and again, first along the paths that cross the least ink."""
    if piece.width < WIDEST_UNCUT * piece.height or piece.height < FINEST * piece.thickness:
        return [piece]
    scale = CUTTING_ROWS / piece.height
    ink = resized(piece.mask, CUTTING_ROWS, piece.width * scale) / (piece.thickness * scale)
    upper, lower = np.split(ink, 2)
    (above, upwards), (below, downwards) = paths_out(upper), paths_out(lower[::-1])
    paths = np.r_[upwards[::-1], downwards]
    rows, columns = ((piece.ys - piece.top) * scale).astype(int), (piece.xs - piece.left) * scale
    least = LEAST_SLIVER * piece.height * piece.thickness
    owners, cuts = np.zeros(piece.area, int), [0, piece.area]  # a cut is known by how much ink lies beyond it
    for column in np.argsort(above + below, kind="stable"):
        beyond = columns >= paths[rows, column] + 1 / 2
        if np.abs(np.subtract(cuts, beyond.sum())).min() >= least:
            cuts.append(int(beyond.sum()))
            owners += beyond
    return [piece.only(owners == owner) for owner in np.unique(owners)]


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


def costs(groups: list[Piece], height: int, reader: Reader) -> Array:
    widths, heights = np.array([(group.width, group.height) for group in groups]).T
    shapes = WIDTH_COST * (widths / heights) ** 2 + SHORTNESS_COST * np.maximum(1 - heights / height, 0)
    return DIGIT_COST + shapes + doubts(groups, reader)


def cheapest(groups: dict[tuple[int, int], Piece], gaps: set[int], discount: float, reader: Reader) -> list[Piece]:
    """`gaps` holds the stop of each separate piece's slivers."""
    whole = 0, max(gaps)
    height = max(group.height for (start, stop), group in groups.items() if stop == start + 1)
    priced = zip(groups.items(), costs(list(groups.values()), height, reader), strict=True)
    # The cheapest digits up to each sliver. The groups come in order of their starts.
    best: dict[int, tuple[float, list[Piece]]] = {0: (0, [])}
    for ((start, stop), group), cost in priced:
        total = (
            best[start][0] + cost - (discount if (start, stop) == whole else 0) - (GAP_DISCOUNT if start in gaps else 0)
        )
        if stop not in best or total < best[stop][0]:
            best[stop] = total, [*best[start][1], group]
    return best[whole[1]][1]
