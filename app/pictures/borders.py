"""The frames and bars that screenshots and scanners put round a picture."""

import numpy as np

from ..nn import Array
from .contrast import level_at

SAME_SHADE = 20
BLUR = 2  # pixels over which a border's inner edge may fade
THIN = 0.04  # of the picture
LEAST_INSIDE = 20  # pixels
LEAST_SHARE = 0.25  # of the picture
SAMPLES = 64  # pixels looked at in each row
FLAT = 0.9  # of a border's row has its shade
RUNS_ON = 0.25  # of the first row inside may have it too


def inside_borders(grey: Array) -> tuple[slice, slice]:
    """The rows and columns that are left. Margins of just the shade of most of the inside are bare paper, and stay."""
    inside = rows_inside(grey), rows_inside(grey.T)
    corners = grey[[0, 0, -1, -1], [0, -1, 0, -1]]
    is_paper = all(np.mean(grey[inside] == corner) > 1 / 2 for corner in set(corners))
    return (slice(0, grey.shape[0]), slice(0, grey.shape[1])) if is_paper else inside


def rows_inside(grey: Array) -> slice:
    (before, joined_before), (after, joined_after) = border(grey), border(grey[::-1])
    inside = len(grey) - before - after
    # A band on one side only may be the top of a closely cropped 7, and a narrow rest may be a 1.
    like_a_stroke = joined_before or joined_after or before + after > THIN * len(grey) + BLUR
    if (like_a_stroke and not (before and after)) or inside < max(LEAST_INSIDE, LEAST_SHARE * len(grey)):
        return slice(0, len(grey))
    return slice(before, before + inside)


def border(grey: Array) -> tuple[int, bool]:
    """How many rows at the top are one flat shade that then stops all at once, and whether any of it runs on."""
    shade = level_at(grey[0], 0.5)
    # Signed, because NumPy before 2.2.2 crashes on comparing strided bytes with a number that no byte can hold.
    same = np.abs(grey.astype(np.int16) - shade) < SAME_SHADE
    depth = int(np.argmax(same[:, :: grey.shape[1] // SAMPLES + 1].mean(axis=1) < FLAT)) + BLUR
    if BLUR < depth < len(grey) and same[depth].mean() < RUNS_ON:
        return depth, bool(same[depth].any())
    return 0, False
