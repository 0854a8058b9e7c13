"""How much a model may ask of the server for one picture."""

import math

from ... import limits
from ..layers import Activating, Flattening
from ..running import cells_held, cost
from ..shapes import Measured
from .refusals import refusal, written

STEPS_IN_A_LAYER = 3  # a layer, its activation, and a rescaling that the next node may undo
COST_OF_A_PASS = 30_000  # im2col makes one for each place in a window


def require_bounded(rows: list[Measured], name: str) -> None:
    """`name` is the node that made the last of `rows`."""
    if len(rows) > STEPS_IN_A_LAYER * limits.MODEL_LAYERS:
        raise refusal("model_layers", most=limits.MODEL_LAYERS)
    shape = rows[-1].shape
    channels, side, most = limits.MODEL_CHANNELS, limits.MODEL_MAP_SIDE, limits.MODEL_LAYER_CELLS
    if math.prod(shape) > most or (len(shape) > 1 and (shape[0] > channels or shape[1] * shape[2] > side**2)):
        raise refusal("model_maps", name=name, shape=written(shape), channels=channels, side=side, most=most)
    for held, most in (
        (numbers_at_work(rows[-1]), limits.MODEL_NUMBERS),
        (sum(row.weights for row in rows), limits.MODEL_NUMBERS),  # a small file can use one array many times
        (sum(map(numbers_kept, rows)), limits.MODEL_CELLS),
    ):
        if held > most:
            raise refusal("model_cells", name=name, count=held, most=most)
    passes = sum(math.prod(row.windows.size) for row in rows if row.windows)
    if (work := cost(rows) + COST_OF_A_PASS * passes) > limits.MODEL_OPERATIONS:
        raise refusal("model_work", name=name, count=work, most=limits.MODEL_OPERATIONS)


def numbers_at_work(row: Measured) -> int:
    """While one layer runs: its copied windows, and its weights with the zeros between groups."""
    return cells_held(row) + row.weights * getattr(row.layer, "groups", 1)


def numbers_kept(row: Measured) -> int:
    if isinstance(row.layer, Activating | Flattening):  # these mostly share the cells of the layer before
        return 0
    padding = row.given[0] * (math.prod(row.windows.padded) - math.prod(row.given[1:])) if row.windows else 0
    return math.prod(row.shape) + padding
