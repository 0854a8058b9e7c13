"""What a call of one of PyTorch's or Keras's classes makes."""

from typing import Any

from . import keras_layers, torch_layers
from .faults import Unread
from .steps import built, no_effect
from .values import Chain, Entry, Extent, Flow, Outside, Part, known, setting

Named = dict[str, Any]
LAYER_NAMES = {*torch_layers.LAYERS, *keras_layers.LAYERS}
NETWORK_NAMES = {"Sequential", "Model"}
KERAS_SHAPES = {"input_shape": 0, "batch_input_shape": 1, "batch_shape": 1}  # and the axes before the picture's
SIZE_NAMES = {"Linear": ("in_features", "out_features"), "Conv2d": ("in_channels", "out_channels")}


def keras_entry(named: Named, line: int) -> Entry | None:
    """Takes the input's shape out of a layer's settings."""
    shapes = [(named.pop(key), skipped) for key, skipped in KERAS_SHAPES.items() if key in named]
    shapes += [([named.pop("input_dim")], 0)] if "input_dim" in named else []
    for shape, skipped in shapes:
        if shape is not None:
            try:
                return Entry(keras_layers.channels_first(setting(shape)[skipped:]), line)
            except Unread:  # such as `x_train.shape[1:]`. The input is then chosen like any other, with a note
                return Entry((), line)
    return None


def fixed(name: str, value: Any) -> Any:
    """A layer's setting. Only an activation may be a library's name."""
    if name.lower() == "activation" and isinstance(value, Outside):
        return value
    if isinstance(value, Extent):
        raise Unread("stack_needs_running", repr(value))
    return setting(value)


def part_of(name: str, values: list[Any], named: Named, line: int, is_keras: bool) -> Part:
    """The two libraries share a few names, such as `ReLU`."""
    is_keras = name not in torch_layers.LAYERS or (is_keras and name in keras_layers.LAYERS)
    library = keras_layers if is_keras else torch_layers
    entry, builder = keras_entry(named, line), library.LAYERS[name]
    if builder is no_effect:
        values, named = [], {}
    values = [fixed(name, value) for value in values]
    named = {key: fixed(key, value) for key, value in named.items() if key not in library.IGNORED}
    items = built(builder, values, named)
    sizes = dict(zip(SIZE_NAMES.get(name, ()), values, strict=False))
    return Part(line, items, sizes | named, entry=entry)


def children_of(values: list[Any], named: Named) -> list[Any]:
    """PyTorch takes layers one by one or in a dictionary, and Keras takes a list."""
    match [named["layers"]] if "layers" in named else values:
        case [dict() as layers]:
            return list(layers.values())
        case [list() | tuple() as layers, *_]:
            return list(layers)
        case layers:
            return list(layers)


def model_of(line: int, inputs: Any, outputs: Any, name: Any = None) -> Chain:
    """Keras's functional model."""
    ends = [end[0] if isinstance(end, list) and len(end) == 1 else end for end in (inputs, outputs)]
    if not all(isinstance(known(end), Flow) for end in ends) or ends[0].steps:
        raise Unread("stack_branch")
    return Chain(line, list(ends[1].parts), entry=ends[1].entry)
