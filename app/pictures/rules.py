"""Erasing the printed lines of ruled and squared paper, and folds."""

import numpy as np

from ..nn import Array
from .contrast import above, contrast_with, grain, level_at, paper_behind
from .filters import blurred
from .folds import folds_in

REACH = 4  # a rule is thinner than twice this
STEP = 4  # a line may drift one pixel sideways in this many, which allows a tilt of 14°
FEWEST_RULES = 4  # a 2, 3, 5 or 8 can have three level strokes of its own
SHORTEST_RULE = 0.3  # of the picture
RULING = 3.3  # the least number of lines times the square of their length: four right across, or many shorter ones
UNBROKEN = 0.6  # the share of its length over which a rule can be followed
MARGIN_LENGTH = 0.75
FAINTEST = 2
LEAST_SIDE = 128  # in a smaller picture the grain of the paper lines up by chance
USUAL_RULE = 0.9  # the share of the rules' pixels that are paler than a usual rule's middle
UNEVENNESS = 1.3  # how much darker than its palest stretch a line may be
BOARD = 150  # the lightest that one may be, in grey levels
LIGHTER = 1.1  # times as much light detail as dark


def erase_rules(grey: Array) -> Array:
    if min(grey.shape) < LEAST_SIDE:
        return grey
    return 255 - without_dark_lines(255 - grey) if is_board(grey) else without_dark_lines(grey)


def is_board(grey: Array) -> bool:
    """Whether it is dark, with more fine detail that is lighter than its surroundings than darker."""
    if grey.mean() > BOARD:
        return False
    dark, light = (np.mean(paper_behind(shades, REACH) - shades) for shades in (grey, 255 - grey))
    return bool(light > LIGHTER * dark)


def without_dark_lines(grey: Array) -> Array:
    """On plain paper a long straight line may well be a 1, so only folds are erased there."""
    paper = paper_behind(grey, REACH)
    # Blurred, a line is equally dark wherever it falls between pixels, so a stroke along it stands out.
    contrast = blurred(contrast_with(paper, grey))
    floor = grain(contrast)
    contrast = above(contrast, floor)
    directions = in_steps(contrast), in_steps(contrast.T)
    families = [rule_family(steps) for steps in directions]
    if any(family.any() for family in families):
        down, across = (
            in_pixels(np.maximum(family, long_lines(steps, MARGIN_LENGTH)), length)
            for family, steps, length in zip(families, directions, grey.shape, strict=True)
        )
        darker, paler = np.maximum(down, across.T), np.minimum(down, across.T)
        lines = darker + np.minimum(paler // 3 * 2, 255 - darker)  # two lines are seldom both at their darkest
    else:
        lines = folds_in(contrast, paper)
    if lines.max() < FAINTEST:
        return grey
    # Ink on a line is darker than the line alone, and keeps the difference.
    ink = contrast - lines * np.float32(UNEVENNESS) - np.float32(FAINTEST + floor / 2)
    kept = np.where(lines > 0, (2 * ink / (contrast + np.float32(1))).clip(0, 1), 1)
    bare = paper * np.float32(1 - floor / 255)
    return np.where(grey < bare, bare - (bare - grey) * kept, grey).astype(np.uint8)


def in_steps(contrast: Array) -> Array:
    """Average each `STEP` rows into one, in which a line that runs down the picture stands out from the grain."""
    rows = contrast[: len(contrast) // STEP * STEP].reshape(-1, STEP, contrast.shape[1])
    return np.ascontiguousarray(rows.sum(axis=1, dtype=np.uint16) // STEP, np.uint8)


def in_pixels(steps: Array, length: int) -> Array:
    return steps[np.minimum(np.arange(length) // STEP, len(steps) - 1)]


def long_lines(steps: Array, share: float) -> Array:
    """What lies on a path that runs down `share` of the picture, as dark as the path's palest point."""
    length = round(share * len(steps))
    # paths[k][i] is the best path that ends in row i + k, and started in row i.
    paths = [steps[: len(steps) - length + 1]]
    for k in range(1, length):
        paths.append(np.minimum(sideways(paths[-1]), steps[k : k + len(paths[0])]))
    lines, whole = np.zeros_like(steps), paths[-1]
    if not whole.any():
        return lines
    for k in reversed(range(length)):
        whole = np.minimum(sideways(whole), paths[k])
        rows = lines[k : k + len(whole)]
        np.maximum(rows, whole, out=rows)
    return lines


def sideways(rows: Array) -> Array:
    """The darkest of each pixel and its two neighbours. Treating the rows as one long run is three times faster."""
    run = rows.ravel()
    darkest = run.copy()
    np.maximum(darkest[1:], run[:-1], out=darkest[1:])
    np.maximum(darkest[:-1], run[1:], out=darkest[:-1])
    return darkest.reshape(rows.shape)


def rule_family(steps: Array) -> Array:
    """Long lines, if several run side by side. None counts as darker than the rest: that one would be a stroke."""
    lines = long_lines(steps, SHORTEST_RULE)
    ruled = lines >= FAINTEST
    side_by_side = (ruled[:, 1:] > ruled[:, :-1]).sum(axis=1)
    counts = side_by_side[side_by_side >= FEWEST_RULES]
    length = len(counts) / len(steps)
    if length < SHORTEST_RULE or counts.mean() * length**2 < RULING:
        return np.zeros_like(lines)
    # A tilted rule may leave by the side after only a short way, so let paths go on there.
    with_short = long_lines(np.pad(steps, ((0, 0), (1, 1)), constant_values=255), UNBROKEN * length)[:, 1:-1]
    return np.minimum(with_short, level_at(lines[ruled], USUAL_RULE))
