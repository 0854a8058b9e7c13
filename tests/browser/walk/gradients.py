"""What the panel should show on the way back: Pooling's gradients, col2im and Backprop."""

import numpy as np

from tests.oracles import ACTIVATIONS

from .links import array, input_of, layer_of, pick_of, plane_of
from .windows import numbered, one_filter, pooled, under_filter, values_at

USUAL_GRADIENT = np.array([4.0, 12, -4, 20, 16, -8, 24])
EXAMPLES = {  # x, w, b and the target
    None: ("4x4~1_2_0_1_0_1_3_1_2_1_0_2_1_0_1_2", "2x2~1_-1_0_2", "1~0", "3x3~-1_7_1_2_-1_5_1_2_4"),
    "edge": ("4x4~0_0_1_0_0_1_1_0_0_1_1_0_0_1_1_0", "1x2~1_1", "1~0", "4x3~0_-1_1_-1_0_1_-1_0_1_-1_0_1"),
    "affine": ("2x3~1_2_0_3_1_2", "3x2~1_0_-1_2_1_1", "2~0_0", "2x2~1_3_3_5"),
}
SLOPES = {
    "identity": np.ones_like,
    "relu": lambda u: np.round(u, 11) > 0,
    "leaky_relu": lambda u: np.where(np.round(u, 11) > 0, 1, 0.01),
    "sigmoid": lambda u: (1 - np.tanh(u / 2) ** 2) / 4,
    "tanh": lambda u: 1 - np.tanh(u) ** 2,
    "step": np.zeros_like,
}
ROUND_RATES = [digit / 10**power for power in range(1, 16) for digit in (5, 2, 1)]


def steps_done(keys, index, phase_due):
    return index + ("slow" not in keys or int(keys.get("phase", 0)) >= phase_due)


def pooling_backward(keys, index, _):
    """What the picked pixel has gathered, or else the first that this window gives anything to."""
    on, picked_channel, picked = pick_of(keys)
    channel, plane, windows = pooled(keys, picked_channel if on == "back" else None)
    gradient = USUAL_GRADIENT[(channel + numbered(windows[..., 0])) % len(USUAL_GRADIENT)]
    for given in array(keys["grad"])[channel : channel + 1] if "grad" in keys else []:
        rows, columns = np.minimum(given.shape, gradient.shape)
        gradient[:rows, :columns] = given[:rows, :columns]
    windows = windows.reshape(gradient.size, -1)
    if "keep" not in keys:
        windows = np.take_along_axis(windows, values_at(plane, windows, -np.inf).argmax(1, keepdims=True), 1)
    pixel = picked if on == "back" else next(pixel for pixel in windows[index] if pixel >= 0)
    return (gradient.ravel() * (windows == pixel).mean(1))[: steps_done(keys, index, 2)].sum()


def col2im(keys, index, shown):
    """The boxed cell's value, once for each copy that has come back. The last step crops or folds the padding."""
    x = input_of(keys)
    plane = x[min(int(keys.get("channel", 0)), len(x) - 1)]
    pixels, cells = under_filter(plane, layer_of(keys))
    copies = np.bincount(cells[:, : index + 1].ravel(), minlength=pixels.size).reshape(pixels.shape)
    totals = values_at(plane, pixels) * (copies > 0 if "overwrite" in keys else copies)
    boxed = tuple(shown["boxed"])
    return totals[boxed] if index < cells.shape[1] else totals[pixels == numbered(plane)[boxed]].sum()


class Learner:
    """Either layer, as a list of outputs that each multiply some `cells` of `x` by some `weights`, and add a bias."""

    def __init__(self, keys, shown):
        scene = keys.get("scene")
        usual = dict(zip(("bx", "bw", "bb", "target"), EXAMPLES.get(scene, ()), strict=False))
        given = {key: array(text) for key, text in (usual | keys).items() if key in (*usual, "target")}
        self.activation = keys.get("activation" if scene == "picture" else "act", "identity")
        if scene == "affine":
            w, b, shape = self.wire_affine(given["bx"], given["bw"], given["bb"])
        elif scene == "picture":
            plane = plane_of(keys, shown)
            w, b, shape = self.wire_conv(plane, one_filter(keys, plane), "flip" in keys)
        else:
            w, b, shape = self.wire_conv(given["bx"], layer_of({}) | {"w": given["bw"][None, None], "b": given["bb"]})
        self.parameters, self.weight_count = np.append(w, b), w.size
        y = self.forward(self.parameters)[1]
        suggested = np.round(y) + np.round(2 * y / (np.abs(y).max() or 1))
        self.target = given["target"].ravel() if np.shape(given.get("target")) == shape else suggested

    def wire_affine(self, x, w, b):
        rows, columns = np.indices((len(x), len(b))).reshape(2, -1)
        self.x, self.cells = x.ravel(), numbered(x)[rows]
        self.weights, self.biases, self.homes = numbered(w).T[columns], w.size + columns, self.cells
        return w, b, (len(x), len(b))

    def wire_conv(self, plane, layer, is_flipped=False):
        pixels, self.cells = under_filter(plane, layer)
        w, turn = layer["w"].ravel(), -1 if is_flipped else 1
        self.x, self.biases = values_at(plane, pixels).ravel(), np.full(len(self.cells), w.size)
        self.weights = np.tile(numbered(w)[::turn], (len(self.cells), 1))
        self.homes = self.cells if layer["pad_mode"] == "zeros" else pixels.ravel()[self.cells]
        down = len(np.unique(self.cells[:, 0] // pixels.shape[1]))
        return w[::turn], layer["b"], (down, len(self.cells) // down)

    def forward(self, parameters):
        u = (self.x[self.cells] * parameters[self.weights]).sum(1) + parameters[self.biases]
        return u, ACTIVATIONS[self.activation](u)

    def loss(self, parameters):
        return ((self.forward(parameters)[1] - self.target) ** 2).sum() / 2

    def gradients(self, outputs=None):
        """Of the parameters and of x, from that many outputs."""
        u, y = self.forward(self.parameters)
        grad = (y - self.target) * SLOPES[self.activation](u)
        grad[len(grad) if outputs is None else outputs :] = 0
        own, back = np.zeros(self.parameters.size), np.zeros(self.x.size)
        np.add.at(own, self.weights, self.x[self.cells] * grad[:, None])
        np.add.at(own, self.biases, grad)
        np.add.at(back, self.homes, self.parameters[self.weights] * grad[:, None])
        return own, back

    def descend(self, rate, holds_bias):
        """Without a rate: the largest round one that lowers the loss by half of what the slope promises."""
        slopes, loss = self.gradients()[0], self.loss(self.parameters)
        slopes[self.weight_count :] *= not holds_bias
        for tried in [rate] if rate else ROUND_RATES:
            moved = self.parameters - tried * slopes
            if np.abs(moved).max() <= 1e6 if rate else self.loss(moved) < loss - tried * (slopes @ slopes) / 2:
                self.parameters = moved
                break
        return slopes

    def measured_slope(self, weight):
        reach = np.abs(self.x[self.cells]).max() if self.activation in ("sigmoid", "tanh") else 0
        size = next(10.0**-power for power in range(3, 12) if reach <= 5 * 10 ** (power - 3))
        nudge = size * (numbered(self.parameters) == weight)
        return (self.loss(self.parameters + nudge) - self.loss(self.parameters - nudge)) / (2 * size)


def backprop(keys, index, shown):
    """A nudge's slope, the picked number once it has a sum, or else the marked weight's running gradient."""
    learner, (on, _, cell), slopes = Learner(keys, shown), pick_of(keys), None
    holds_bias = keys.get("hold_bias", "1" if keys.get("scene") == "edge" else "0") == "1"
    for _ in range(int(keys.get("descents", 0))):
        slopes = learner.descend(float(keys.get("rate", 0)), holds_bias)
    if "nudged" in keys and steps_done(keys, index, 3) == len(learner.cells):
        weight = cell if on in ("w", "grad_w") else int(keys["nudged"])
        return learner.measured_slope(min(weight, learner.weight_count - 1))
    if on == "loss" and slopes is not None:
        return learner.parameters[(slopes[: learner.weight_count] != 0).argmax()]
    if on in ("loss", "y"):
        return learner.loss(learner.parameters) if on == "loss" else learner.forward(learner.parameters)[1][cell]
    for phase, (name, cells) in enumerate({"w": learner.weights, "b": learner.biases, "x": learner.homes}.items(), 1):
        done, place = steps_done(keys, index, phase), cell + learner.weight_count * (name == "b")
        if on == f"grad_{name}" and place in cells[:done]:
            return learner.gradients(done)[name == "x"][place]
    row = learner.x[learner.cells[index]]
    term = min(int(keys.get("term", (row != 0).argmax())), len(row) - 1)
    return learner.gradients(index + 1)[0][learner.weights[index, term]]
