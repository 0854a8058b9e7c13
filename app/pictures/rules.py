"""Erasing the printed lines of ruled and squared paper."""

import numpy as np

from ..nn import Array
from .contrast import above, contrast_with, grain, level_at, paper_behind

REACH = 4  # a rule is thinner than twice this
STEP = 4  # a line may drift one pixel sideways in this many, which allows a tilt of 14°
FEWEST_RULES = 4  # a 2, 3, 5 or 8 can have three level strokes of its own
RULE_LENGTH = 0.3  # of the picture
MARGIN_LENGTH = 0.75
FAINTEST = 4
LEAST_SIDE = 128  # in a smaller picture the grain of the paper lines up by chance
UNEVENNESS = 1.4  # a line's darkest stretch over its palest


def erase_rules(grey: Array) -> Array:
    """Plain paper is left alone, since a long straight line on it may well be a 1."""
    if min(grey.shape) < LEAST_SIDE:
        return grey
    paper = paper_behind(grey, REACH)
    contrast = contrast_with(paper, grey)
    floor = grain(contrast)
    directions = in_steps(contrast, floor), in_steps(contrast.T, floor)
    families = [rule_family(steps) for steps in directions]
    if not any(family.any() for family in families):
        return grey
    down, across = (
        in_pixels(np.maximum(family, long_lines(steps, MARGIN_LENGTH)), length)
        for family, steps, length in zip(families, directions, grey.shape, strict=True)
    )
    lines = down + np.minimum(across.T, 255 - down)
    # Where ink crosses a line it is darker than the line alone, and keeps the difference.
    is_ink = contrast > lines * np.float32(UNEVENNESS) + np.float32(floor + FAINTEST)
    kept = np.where(is_ink, 1 - lines / (contrast + np.float32(1)), lines == 0)
    return paper - ((paper - grey) * kept).astype(np.uint8)


def in_steps(contrast: Array, floor: int) -> Array:
    """Average each `STEP` rows into one, in which a line that runs down the picture stands out from the grain."""
    widened = contrast.copy()
    np.maximum(widened[:, 1:], contrast[:, :-1], out=widened[:, 1:])
    rows = widened[: len(widened) // STEP * STEP].reshape(-1, STEP, widened.shape[1])
    steps = (rows.sum(axis=1, dtype=np.uint16) // STEP).astype(np.uint8)
    return above(steps, floor * 3 // 2 + 1)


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
    lines = long_lines(steps, RULE_LENGTH)
    ruled = lines >= FAINTEST
    side_by_side = (ruled[:, 1:] > ruled[:, :-1]).sum(axis=1)
    if np.mean(side_by_side >= FEWEST_RULES) < RULE_LENGTH:
        return np.zeros_like(lines)
    # A tilted rule may leave by the side after only a short way, so let paths go on there.
    with_short = long_lines(np.pad(steps, ((0, 0), (1, 1)), constant_values=255), RULE_LENGTH)[:, 1:-1]
    return np.minimum(with_short, level_at(lines[ruled], 0.85))
