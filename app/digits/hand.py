"""Characters as clouds of (x, y) points, 1 tall, which a pen of any width can trace at any size."""

import numpy as np
from scipy import ndimage

from ..nn import Array
from ..pictures.frame import resized

ZOOM = 4
CLOCKWISE = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.uint8)  # a bit for each neighbour, from north


def removable(turn: int) -> Array:
    """For each set of neighbours, whether Zhang and Suen's thinning takes the pixel from this side of a stroke."""
    ring = np.roll(np.arange(256) >> np.arange(8)[:, None] & 1, turn, axis=0)
    north, east, south, west = ring[::2]
    joins_nothing = (ring > np.roll(ring, 1, axis=0)).sum(axis=0) == 1
    return joins_nothing & (abs(ring.sum(axis=0) - 4) <= 2) & (east * south * (north | west) == 0)


SIDES = removable(0), removable(4)


def thinned(inked: Array) -> Array:
    before = np.zeros_like(inked)
    while (inked != before).any():
        before = inked
        for side in SIDES:
            inked = inked > side[ndimage.correlate(inked.view(np.uint8), CLOCKWISE, mode="constant")]
    return inked


def traced(picture: Array, thin: bool) -> Array:
    """The middle of a small picture's strokes, or else all their ink."""
    inked = resized(picture, *np.multiply(picture.shape, ZOOM)) > 0.45 * picture.max()
    return one_tall(np.argwhere(thinned(inked) if thin else inked)[:, ::-1])


def one_tall(points: Array) -> Array:
    """Something flat is made less tall, so that it is at most 2 wide."""
    return (points - points.min(axis=0)) / max(*np.ptp(points, axis=0) / (2, 1), 1e-6)


def dotted(line: Array, count: int = 200) -> Array:
    """Points evenly along a line."""
    way = np.r_[0, np.hypot(*np.diff(line, axis=0).T).cumsum()]
    return np.column_stack([np.interp(np.linspace(0, way[-1], count), way, axis) for axis in line.T])


def in_a_row(characters: list[Array], gaps: Array) -> list[Array]:
    """Each slides up to the one before, until the gap is left between them. A negative gap makes them cross."""
    row = characters[:1]
    for character, gap in zip(characters[1:], gaps, strict=False):
        before, after = (points[:: len(points) // 150 + 1] for points in (row[-1], character))
        level = abs(before[:, 1, None] - after[:, 1]) < 0.04 + max(gap, 0)
        shift = (before[:, 0, None] - after[:, 0])[level].max(initial=before[:, 0].min() + 0.1)
        row.append(character + np.array([shift + gap, 0]))
    return row


def ring_round(points: Array, room: float, rng: np.random.Generator) -> Array:
    """A box or a circle drawn by hand, whose nearest point is about `room` away."""
    middle, half = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0) / 2
    half = np.maximum(half, rng.uniform(0.7, 1.1) * half[1])
    if rng.random() < 1 / 2:
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) + rng.normal(0, 0.04, (5, 2))
        line = corners * (half + room)
    else:
        turn = np.linspace(0, rng.uniform(6.1, 6.6), 60) + rng.uniform(0, 7)
        radius = half * np.hypot(*((points - middle) / half).T).max() + room
        line = np.c_[np.cos(turn), np.sin(turn)] * radius * np.linspace(1, rng.uniform(1, 1.05), 60)[:, None]
    return dotted(middle + line + rng.normal(0, max(room, 0) / 3 + 0.02, 2), 1500)


def distances_to(points: Array, shape: tuple[int, ...]) -> Array:
    """How far each pixel of a page is from the nearest of these points, given in pixels."""
    bare = np.ones(shape, bool)
    xs, ys = np.rint(points).astype(int).clip(0, np.subtract(shape[::-1], 1)).T
    bare[ys, xs] = False
    return ndimage.distance_transform_edt(bare)
