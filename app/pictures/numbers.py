"""Parting writing into digits, in reading order.

Shape alone cannot tell a wide 4 from two digits that touch, or a 4 in two strokes from a 1 beside something. So close
writing is cut in many ways, and the set of cuts whose digits the judge doubts least wins.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..nn import Array
from .frame import resized
from .judge import doubts
from .pieces import Piece, joined

SAME_LINE = 0.4  # neighbours on a line share this much of the shorter one's height
MOST_JUDGED = 1500  # groups in one picture; after that, each piece is one digit
WIDEST_ON_PAD = 0.6  # of the pad's side, for one digit

# Lengths, as shares of the writing's height.
WIDEST_GAP = 0.25  # within one digit
LEAST_CUT = 0.5  # the width and the height of what is worth cutting
BAR = 0.5  # a piece this thick is one level stroke
WIDEST_GROUP = 1.6
NARROWEST_NUMBER = 0.8
LEAST_SLIVER = 0.2  # of stroke
TANGLE = 12  # of a piece's size; more stroke than this is no number
EVEN_HEIGHT = 0.8  # the least of the digits in a neat number

CUTTING_ROWS, CUTTING_COLUMNS = 32, 64  # cuts are planned on a copy with this many to the writing's height
SIDESTEP = 0.045  # a cut that steps sideways counts as severing this much of a stroke
SHARED = 0, 1, 2  # how many strokes' widths a digit may take back from its neighbours

# Doubts, as the judge gives them.
SURE = -4.0  # less counts no further
PLAINLY_ONE = -2.0  # close writing with less is not cut
UNCUT = 1.5  # less for a piece that is left as it is
SHORTNESS_COST = 15.0  # for each height by which a digit falls short of `EVEN_HEIGHT`
WIDTH_ALLOWANCE = 4.0  # the wider some ink is, the more doubtful its digits may be
WIDEST_SHAPE = 1.1  # in heights; what is narrower may be a drawing, and is cut only into clear digits


def digits_in(pieces: list[Piece]) -> list[Piece]:
    digits: list[Piece] = []
    allowance = MOST_JUDGED
    for run in (run for line in lines_of(pieces) for run in close_runs(line)):
        whole = joined(run)
        if (len(run) == 1 and not worth_cutting(whole, whole.height)) or doubts([whole], whole)[0] < PLAINLY_ONE:
            digits.append(whole)
            continue
        groups = possible_groups(run) if allowance >= 0 else {}
        allowance -= len(groups)
        digits += cheapest(groups, run) if allowance >= 0 else run
    return digits


def digits_on_pad(pieces: list[Piece], whole: Piece, side: int) -> list[Piece]:
    """The whole drawing, unless it is plainly digits of one height. Two bare lines may be the start of a 4.

    The pad is read while the pen moves, and half a digit often looks like two that touch.
    """
    if whole.width < NARROWEST_NUMBER * whole.height or (len(pieces) == 1 and whole.width < WIDEST_ON_PAD * side):
        return [whole]
    digits = digits_in(pieces)
    heights = [digit.height for digit in digits]
    bare_lines = len(digits) == 2 and all(digit.straight for digit in digits)
    return digits if len(digits) > 1 and min(heights) >= EVEN_HEIGHT * max(heights) and not bare_lines else [whole]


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


def worth_cutting(piece: Piece, height: int) -> bool:
    is_large = min(piece.width, piece.height) >= LEAST_CUT * height
    return is_large and piece.thickness < BAR * height and piece.length < TANGLE * piece.size


def cuts_through(piece: Piece, height: int) -> list[Array]:
    """Paths from top to bottom that cross little ink, each as the pixels that lie beyond it. From left to right."""
    cuts = np.array([np.ones(piece.area, bool), np.zeros(piece.area, bool)])
    if not worth_cutting(piece, height):
        return [cuts[0]]
    down, across = CUTTING_ROWS / piece.height, CUTTING_COLUMNS / height
    upper, lower = np.split(resized(piece.mask, CUTTING_ROWS, piece.width * across) / (piece.thickness * down), 2)
    (above, upwards), (below, downwards) = paths_out(upper), paths_out(lower[::-1])
    paths = np.r_[upwards[::-1], downwards]
    rows, columns = ((piece.ys - piece.top) * down).astype(int), (piece.xs - piece.left) * across
    for column in np.argsort(above + below, kind="stable"):
        beyond = columns >= paths[rows, column] + 1 / 2
        if np.count_nonzero(cuts != beyond, axis=1).min() >= LEAST_SLIVER * height * piece.thickness:
            cuts = np.vstack([cuts, beyond])
    return sorted(cuts, key=np.count_nonzero, reverse=True)[:-1]


def paths_out(ink: Array) -> tuple[Array, Array]:
    """From each column of the last row back to the first row: the cheapest path's cost, and its column in each row."""
    costs, columns = ink[0], np.arange(ink.shape[1])
    paths = columns[None]
    for row in ink[1:]:
        padded = np.r_[np.inf, costs + SIDESTEP, np.inf]
        choices = np.stack([padded[:-2], costs, padded[2:]])
        costs, paths = choices.min(axis=0) + row, np.vstack([columns, paths[:, columns + choices.argmin(axis=0) - 1]])
    return costs, paths


def possible_groups(run: list[Piece]) -> dict[tuple[int, int], Piece]:
    """The ink between any two cuts, if it is narrow enough to be a digit, by the numbers of those cuts."""
    whole, height = joined(run), max(piece.height for piece in run)
    cuts: list[Array] = []
    passed, uncut = 0, {}
    for piece in run:
        first = len(cuts)
        cuts += [
            np.concatenate([np.zeros(passed, bool), beyond, np.ones(whole.area - passed - piece.area, bool)])
            for beyond in cuts_through(piece, height)
        ]
        passed, uncut[first, len(cuts)] = passed + piece.area, piece
    cuts.append(np.zeros(whole.area, bool))
    groups = {}
    for start in range(len(cuts)):
        for stop in range(start + 1, len(cuts)):
            group = whole.only(cuts[start] > cuts[stop])
            if stop > start + 1 and group.width > WIDEST_GROUP * max(height, group.height):
                break
            groups[start, stop] = group
    return dict(sorted((groups | {(0, len(cuts) - 1): whole} | uncut).items()))


def cheapest(groups: dict[tuple[int, int], Piece], run: list[Piece]) -> list[Piece]:
    whole, height = joined(run), max(piece.height for piece in run)
    # The cheapest digits up to each cut. The groups come in order of their starts.
    best: dict[int, tuple[float, list[Piece]]] = {0: (0, [])}
    for ((start, stop), group), doubt in zip(groups.items(), doubts(list(groups.values()), whole), strict=True):
        shortness = max(EVEN_HEIGHT - group.height / height, 0)
        total = best[start][0] + np.logaddexp(doubt, SURE) + SHORTNESS_COST * shortness - UNCUT * (group in run)
        if stop not in best or total < best[stop][0]:
            best[stop] = total, [*best[start][1], group]
    total, digits = best[max(best)]
    if total > WIDTH_ALLOWANCE * (whole.width / whole.height - WIDEST_SHAPE):
        return [whole]
    return [digit if digit in run else mended(digit, whole) for digit in digits]


def mended(digit: Piece, whole: Piece) -> Piece:
    """Where two digits share a stroke, a cut gives it to only one of them."""
    choices = [whole.near(digit, strokes * whole.thickness) for strokes in SHARED]
    return choices[np.argmin(doubts(choices, whole))]
