"""A network as PyTorch source, which gives the table's shapes and parameters when it runs."""

from .calls import curve
from .layers import Activating, Bending, Stack
from .shapes import Measured

WEIGHTLESS = "Pad2d", "latten"  # modules that only come with a layer


def share_weights(modules: list[list[str]], rows: list[Measured]) -> None:
    """A module that is used again is named at its first use."""
    written = [list(own) for own in modules]
    for place, row in enumerate(rows):
        if (first := row.repeats) is None:
            continue
        at = next(n for n, module in enumerate(written[place]) if not any(word in module for word in WEIGHTLESS))
        if (module := written[place][at]) in written[first]:
            modules[first][written[first].index(module)] = f"layer{first + 1} := {module}"
            modules[place][at] = f"layer{first + 1}"
        else:
            modules[place][at] += f"  # give it the weights of layer {first + 1}"


def line_of(module: str) -> str:
    code, mark, comment = module.partition("  # ")
    return f"    {code},{mark}{comment}"


def model_lines(stack: Stack, rows: list[Measured]) -> list[tuple[str, str]]:
    """Each line, and the tag of its layer."""
    arriving = dict(enumerate([stack.input, *(row.shape for row in rows)]))
    modules = [layer.code(arriving.get(place)) for place, layer in enumerate(stack.layers)]
    share_weights(modules, rows)
    for own, layer in zip(modules, stack.layers, strict=True):
        own += curve(layer.activation, layer.alpha) if isinstance(layer, Bending | Activating) else []
    lines = [(line_of(module), f"layer{place}") for place, own in enumerate(modules) for module in own]
    return [("model = nn.Sequential(", ""), *lines, (")", "")]


def program(stack: Stack, lines: list[tuple[str, str]]) -> str:
    trial = [f"x = torch.randn{(2, *stack.input)}  # a batch of two", "print(model(x).shape)"]
    return "\n".join(["import torch", "from torch import nn", "", *(code for code, _ in lines), "", *trial, ""])
