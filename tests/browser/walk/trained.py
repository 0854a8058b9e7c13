"""What the panel should show where trained weights are at work: the classifier, Shift and the digit network."""

import numpy as np
from scipy.special import softmax

from tests.oracles import convolve
from tests.serving import ROOT

from .links import array, layer_of, pair, plane_of
from .windows import windows_of

# Shift moves the digit in a spiral: right, down, left twice, up twice, and so on.
MOVES = "r d ll uu rrr ddd llll uuuu rrrr".replace(" ", "")
SHIFTS = np.cumsum([(0, 0), *({"r": (0, 1), "d": (1, 0), "l": (0, -1), "u": (-1, 0)}[move] for move in MOVES)], axis=0)


def weights(name):
    with np.load(ROOT / f"app/data/{name}.npz") as file:
        return dict(file)


def max_pooled(plane):
    size = np.minimum(plane.shape, 2)
    return windows_of(plane, size, size).max(axis=(2, 3))


def classifier(keys, index, shown):
    trained = weights("small-models")
    w, b = (array(keys[f"a{name}"]) if f"a{name}" in keys else trained[f"classifier_{name}"] for name in "wb")
    return plane_of(keys, shown).ravel() @ w[:, index] + b[index]


def shift(keys, index, shown):
    """A score, or else the window nearest to the patch, or the pooled cell that it goes into."""
    unmoved = np.pad(plane_of(keys, shown), 2)
    moved = np.roll(unmoved, SHIFTS[index], axis=(0, 1))
    if "score" in keys:
        trained = weights("small-models")
        return (moved.ravel() @ trained["framed_w"] + trained["framed_b"])[int(keys["score"])]
    layer, chosen, stride = layer_of(keys), int(keys.get("filter", 0)), int(keys.get("jump", 1))
    w = layer["w"][..., ::-1, ::-1] if "flip" in keys else layer["w"]  # this view never flips
    plain = w[[chosen], :1], layer["b"][[chosen]], (stride, stride), (0, 0), (1, 1)
    before, now = convolve(np.array([[unmoved], [moved]]), *plain, activation=layer["activation"])[:, 0]
    strongest = stride * np.array(np.unravel_index(np.abs(before).round(9).argmax(), before.shape))
    corner = (pair(keys["patch"]) if "patch" in keys else strongest) + SHIFTS[index]
    window = np.clip(corner // stride, 0, np.subtract(now.shape, 1))
    pooled = max_pooled(now)
    is_pooled = {"pool", "block"} <= keys.keys() and all(window // 2 < pooled.shape)
    return pooled[tuple(window // 2)] if is_pooled else now[tuple(window)]


def network(keys, index, shown):
    """The chosen cell of the layer, or else its largest."""
    plane, trained = plane_of(keys, shown), weights("reader")
    layers = [plane[None] / (shown["plane"]["top"] or (255 if np.abs(plane).max() > 1 else 1))]
    for number in "12":
        plain = trained[f"w{number}"], trained[f"b{number}"], (1, 1), (0, 0), (1, 1)
        layers.append(convolve(layers[-1][None], *plain, activation="relu")[0])
        layers.append(np.array([max_pooled(feature_map) for feature_map in layers[-1]]))
    layers.append(layers[-1].reshape(1, -1))
    layers.append(layers[-1] @ trained["w3"] + trained["b3"])
    layers.append(softmax(layers[-1]))
    layer, chosen_map, cell = array(keys.get("cell", "3~-1_0_0")).astype(int)
    return layers[index][chosen_map].flat[cell] if layer == index else layers[index].max()
