"""The layers read so far, and how the file's tensor lies over Tanoji's.

A file may reshape and transpose its tensor at will, where Tanoji's is always (C, H, W) or flat. So `cells` has the
shape of the file's tensor, and holds for each of its numbers the place of that number in Tanoji's. Every move is made
on `cells`, and each layer arranges its weights by what it finds there.
"""

import math

import numpy as np

from ... import limits
from ...nn import Array
from ...nn.windows import NUMPY_PAD_MODES, PadMode
from ...refusal import Refusal
from ..fitting import Shape, misfit
from ..layers import (
    AnyLayer,
    Borders,
    Convolution,
    Dense,
    Flattening,
    Rescaling,
    Reshaping,
    Stack,
    with_activations_joined,
)
from ..model import Model, Weights
from ..shapes import Measured
from .bounds import require_bounded
from .entrance import Entrance, is_picture, numbered
from .refusals import refusal

BLANK = -1  # a cell of padding, which holds zero
Border = tuple[Borders, Borders]
NO_BORDER: Border = (0, 0), (0, 0)


class Chain:
    def __init__(self, entrance: Entrance) -> None:
        self.input, self.cells = entrance.picture, entrance.cells
        self.input_is_guessed = entrance.is_flat
        self.rows: list[Measured] = []
        self.weights: list[Weights] = []
        self.name = ""  # of the node that is being read

    @property
    def shape(self) -> Shape:
        return self.rows[-1].shape if self.rows else self.input

    @property
    def last(self) -> AnyLayer | None:
        return self.rows[-1].layer if self.rows else None

    def add(self, layer: AnyLayer, **weights: Array) -> None:
        if misfit(layer, self.shape):
            raise ValueError("The layer does not fit.")
        arrays = {name: np.array(array, np.float32, order="C") for name, array in weights.items()}
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise refusal("model_not_finite", name=self.name)
        self.rows.append(Measured(layer, self.shape, layer.shape(self.shape), layer.windows(self.shape), None))
        self.weights.append(arrays)
        require_bounded(self.rows, self.name)

    def slide(self, layer: AnyLayer, **weights: Array) -> None:
        """Add a layer of windows, whose output the file has in Tanoji's own order."""
        self.add(layer, **weights)
        channels, height, width = self.shape
        self.cells = numbered((1, channels, width) if self.cells.ndim == 3 else (1, channels, height, width))

    def pop(self) -> Weights:
        self.rows.pop()
        return self.weights.pop()

    def flatten(self) -> None:
        if len(self.shape) > 1:
            self.add(Flattening())

    def maps(self) -> tuple[Border, PadMode]:
        """Make Tanoji's tensor the maps that the file has as (1, C, H, W) or (1, C, W). Tell how they are padded."""
        if self.cells.ndim not in (3, 4) or len(self.cells) != 1:
            raise self.disorder()
        padded = self.cells[0] if self.cells.ndim == 4 else self.cells[0, :, None]
        count = math.prod(self.shape)
        row = padded[0, padded[0].max(axis=1).argmax()]
        width = len(np.unique(row[row != BLANK]))
        if not width or count % (len(padded) * width):
            raise self.disorder()
        shape = len(padded), count // (len(padded) * width), width
        if not (padding := padding_between(numbered(shape), padded)):
            raise self.disorder()
        self.reshape(shape)
        return padding

    def reshape(self, shape: tuple[int, int, int]) -> None:
        """A flat input learns its true shape here, if nothing so far has depended on the guess."""
        uniform = all(isinstance(row.layer, Rescaling) for row in self.rows) and not any(
            np.ptp(array) for weights in self.weights for array in weights.values()
        )
        if self.input_is_guessed and uniform and is_picture(shape):
            self.input = shape
            self.rows = [row._replace(given=shape, shape=shape) for row in self.rows]
            self.weights = [{name: np.resize(a, shape[0]) for name, a in each.items()} for each in self.weights]
        elif shape != self.shape:
            self.add(Reshaping(to=shape))

    def pad_alone(self, border: Border, mode: PadMode) -> None:
        """Padding that the next layer cannot take on becomes a 1×1 convolution that copies each map."""
        if border != NO_BORDER:
            maps = self.shape[0]
            copying = Convolution(filters=maps, size=(1, 1), groups=maps, bias=False, pad=border, pad_mode=mode)
            self.slide(copying, w=np.ones((maps, 1, 1, 1)), b=np.zeros(maps))

    def require_each_cell_once(self) -> None:
        if not self.has_each_cell_once():
            self.pad_alone(*self.maps())

    def has_each_cell_once(self) -> bool:
        return np.array_equal(np.sort(self.cells, axis=None), np.arange(math.prod(self.shape)))

    def by_channel(self, **arrays: Array) -> Weights:
        """Arrays that broadcast over the file's tensor, as one number a channel. If need be, each cell becomes one."""
        self.require_each_cell_once()
        self.cells = self.cells.reshape(np.broadcast_shapes(self.cells.shape, *map(np.shape, arrays.values())))
        placed = {name: np.empty(self.shape) for name in arrays}
        for name, array in arrays.items():
            if not np.isfinite(array).all():
                raise refusal("model_not_finite", name=self.name)
            placed[name].reshape(-1)[self.cells] = array
        if any(np.ptp(array.reshape(len(array), -1), axis=1).any() for array in placed.values()):
            self.flatten()
        return {name: array.reshape(self.shape[0], -1)[:, 0] for name, array in placed.items()}

    def rescale(self, scale: Array | float = 1, shift: Array | float = 0) -> None:
        """A shift alone is the bias of the layer before, if that can have one. Rescalings in a row become one."""
        may_be_bias = np.ndim(shift) > 0
        scale, shift = self.by_channel(scale=np.asarray(scale), shift=np.asarray(shift)).values()
        if isinstance(self.last, Rescaling):
            before = self.pop()
            scale, shift = before["scale"] * scale, before["shift"] * scale + shift
        keeps_scale = np.allclose(scale, 1, rtol=1e-6, atol=0)
        if keeps_scale and may_be_bias and isinstance(last := self.last, Convolution | Dense) and not last.bias:
            self.add(last.model_copy(update={"bias": True}), w=self.pop()["w"], b=shift)
        elif not keeps_scale or shift.any():
            self.add(Rescaling(), scale=scale, shift=shift)

    def disorder(self) -> Refusal:
        return refusal("model_order", name=self.name)

    def finished(self) -> Model:
        if not self.rows:
            raise refusal("model_empty")
        if not np.array_equal(self.cells.ravel(), np.arange(math.prod(self.shape))):
            raise self.disorder()
        if self.cells.squeeze().ndim <= 1:
            self.flatten()
        layers: list[AnyLayer] = []
        weights: list[Weights] = []
        for row, arrays in zip(self.rows, self.weights, strict=True):
            layers = with_activations_joined([*layers, row.layer])
            weights.append(arrays if len(layers) > len(weights) else weights.pop() | arrays)
        if len(layers) > limits.MODEL_LAYERS:
            raise refusal("model_layers", most=limits.MODEL_LAYERS)
        return Model(Stack(input=self.input, layers=layers), weights)


def padding_between(maps: Array, padded: Array) -> tuple[Border, PadMode] | None:
    """The border that turns numbered `maps` into `padded`, if one does."""
    _, height, width = maps.shape
    down, across = padded.shape[1] - height, padded.shape[2] - width
    if min(down, across) < 0 or max(down, across) > limits.STACK_SIDE:
        return None
    corners = (padded[0, : down + 1, : across + 1] == 0) & (padded[0, height - 1 :, width - 1 :] == maps[0, -1, -1])
    top, left = divmod(int(corners.argmax()), across + 1)
    border = (top, down - top), (left, across - left)
    if np.array_equal(np.pad(maps, ((0, 0), *border), constant_values=BLANK), padded):
        return border, "zeros"
    modes: tuple[PadMode, ...] = "reflect", "replicate", "circular"
    for mode in modes:
        if np.array_equal(np.pad(maps, ((0, 0), *border), NUMPY_PAD_MODES[mode]), padded):
            return border, mode
    return None
