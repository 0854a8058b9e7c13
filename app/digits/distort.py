"""Mild random changes that leave a digit the same digit."""

import numpy as np

from ..nn import Array

SIDE = 28
TURN = 0.09  # each of these is a standard deviation: radians,
STRETCH = 0.06  # share of the length,
SHIFT = 0.6  # pixels,
BEND = 0.55  # pixels at each knot,
WEIGHT = 0.3  # and the log of the power that ink is raised to
KNOTS = 4

PIXELS = np.arange(SIDE, dtype=np.float32)
# (SIDE, KNOTS): how far each pixel follows each knot of a coarse mesh.
PULL = np.maximum(1 - np.abs(PIXELS[:, None] * (KNOTS - 1) / (SIDE - 1) - PIXELS[:KNOTS]), 0)
MESH = np.stack(np.meshgrid(*[np.linspace(0, SIDE - 1, KNOTS)] * 2, indexing="ij"))


def distort(pictures: Array, rng: np.random.Generator) -> Array:
    """Turn, stretch, shift and bend each picture of (B, C, 28, 28), and make its ink heavier or lighter."""
    B = len(pictures)
    change = rng.normal(0, STRETCH, (B, 2, 2)) + rng.normal(0, TURN, (B, 1, 1)) * [[0, -1], [1, 0]]
    knots = MESH + np.einsum("bij,jyx->biyx", change, MESH - MESH.mean())
    knots += rng.normal(0, SHIFT, (B, 2, 1, 1)) + rng.normal(0, BEND, knots.shape)
    sources = PULL @ knots.astype(np.float32) @ PULL.T
    channels = [sample(channel, sources[:, 0], sources[:, 1]) for channel in pictures.astype(np.float32).swapaxes(0, 1)]
    return np.stack(channels, axis=1) ** rng.lognormal(0, WEIGHT, (B, 1, 1, 1)).astype(np.float32)


def sample(pictures: Array, ys: Array, xs: Array) -> Array:
    """Each picture's values between its pixels, by linear interpolation. Outside it they are 0."""
    padded = np.pad(pictures, ((0, 0), (1, 2), (1, 2)))
    side = padded.shape[-1]
    ys, xs = ys.clip(-1, SIDE) + 1, xs.clip(-1, SIDE) + 1
    rows, columns = np.floor(ys), np.floor(xs)
    down, across = ys - rows, xs - columns
    corner = (rows * side + columns).astype(np.intp) + np.arange(len(pictures))[:, None, None] * side**2
    upper = padded.take(corner) * (1 - across) + padded.take(corner + 1) * across
    lower = padded.take(corner + side) * (1 - across) + padded.take(corner + side + 1) * across
    return upper * (1 - down) + lower * down
