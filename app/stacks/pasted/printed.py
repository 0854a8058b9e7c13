"""A model as `print` shows it. That is its layers in the order of their making, and nothing of its `forward`."""

import ast
import re
from typing import NamedTuple

from .faults import Unread
from .library import LAYER_NAMES
from .statements import name_of
from .steps import Remark
from .text import parsed
from .tracer import Tracer
from .values import Flow, Part, known

START = re.compile(r"\b\w++\(\s*+\([\w-]++\): ")
LABEL = re.compile(r"\((?:(\d{1,4})-(\d{1,4})|([\w .-]++))\): (?:\d++ x )?")
IN_ORDER = {"Sequential", "Conv2dNormActivation", "ConvNormActivation", "ConvBNReLU", "ConvBNActivation"}
WRAPPERS = {"DataParallel", "DistributedDataParallel", "OptimizedModule"}
BRANCHING = re.compile(r"res(net|idual|block)|basicblock|bottleneck|shortcut|skip|branch|^downsample$|unet", re.I)


class Printout(NamedTuple):
    line: int
    text: str


class Printed(NamedTuple):
    flow: Flow
    is_module: bool  # so its order is assumed, and it may flatten unseen
    is_loose: bool  # its convolutions are not in a Sequential, so anything may come between them


def printouts_in(text: str) -> tuple[list[Printout], str]:
    """Each printout, and the text without them."""
    printouts, rest, place = [], "", 0
    while start := START.search(text, place):
        depth, end = 0, len(text)
        for bracket in re.compile("[()]").finditer(text, start.start()):
            depth += 1 if bracket[0] == "(" else -1
            if not depth:
                end = bracket.end()
                break
        rest += text[place : start.start()]
        printouts.append(Printout(rest.count("\n") + 1, text[start.start() : end]))
        rest += "\n" * printouts[-1].text.count("\n")
        place = end
    return printouts, rest + text[place:]


def tree_of(printout: Printout) -> ast.expr:
    """Each label becomes an argument before its module: its name, or the number of repeats."""
    source = LABEL.sub(lambda m: f", {repr(m[3]) if m[3] else int(m[2]) - int(m[1]) + 1}, ", printout.text)
    source = re.sub(r"(?<=\()(\s*+),", r"\1", source)
    source = re.sub(r"=(-inf\b|(?!True|False|None)[a-z]++\b)", r'="\1"', source).replace('"-inf"', "-1e999")
    source = re.sub(r"\binplace(?=\))", "inplace=True", source)
    source = re.sub(r"Lazy(\w++)\((?:in_features=)?0, ", r"\1(None, ", source)
    try:
        return parsed("\n" * (printout.line - 1) + source)[0].value  # type: ignore[attr-defined]
    except SyntaxError as error:
        raise Unread("stack_syntax", line=error.lineno or printout.line) from None


def parts_of(node: ast.expr, tracer: Tracer, containers: list[str]) -> list[Part]:
    """`containers` gathers the classes that hold layers, outermost first."""
    match node:
        case ast.Call(ast.Name(name), arguments) if name not in LAYER_NAMES and (
            name in IN_ORDER or (arguments and isinstance(arguments[-1], ast.Call))
        ):
            if BRANCHING.search(name) or (containers and name not in (*IN_ORDER, "ModuleList")):
                raise Unread("stack_hidden_block", line=first_block(node).lineno)
            tracer.spend(len(arguments) + 1)
            containers += [] if name in WRAPPERS else [name]
            parts: list[Part] = []
            for label, child in zip(arguments[::2], arguments[1::2], strict=False):
                times = getattr(label, "value", 1)
                if isinstance(times, str) and BRANCHING.search(times):
                    raise Unread("stack_hidden_block", line=child.lineno)
                for _ in range(times if isinstance(times, int) else 1):
                    parts += parts_of(child, tracer, containers)
            return parts
    if name_of(node).endswith("Loss"):
        return [Part(node.lineno, [Remark("unused")], {})]
    if not isinstance(part := known(tracer.value(node, tracer.scope)), Part):
        raise Unread("stack_unknown_layer", ast.unparse(node), node.lineno)
    is_silent = name_of(node) == "AvgPool2d" and "ceil_mode" not in part.settings
    return [part, *([Part(part.line, [Remark("ceil_assumed")], {})] if is_silent else [])]


def first_block(node: ast.Call) -> ast.expr:
    """The innermost cause: a ResNet's first block says more than the ResNet."""
    blocks = [
        each for each in ast.walk(node) if isinstance(each, ast.Call) and BRANCHING.search(ast.unparse(each.func))
    ]
    return min(blocks, key=lambda block: (block is node, block.lineno), default=node)


def read_printout(printout: Printout) -> Printed:
    root, containers = tree_of(printout), list[str]()
    parts = parts_of(root, Tracer(is_keras=False), containers)
    is_module = not IN_ORDER.issuperset(containers)
    flow = Flow().through([Remark("order_assumed")] if is_module else [], printout.line)
    for part in parts:
        flow = flow.through(part.items, part.line)
    children = [child.func for child in getattr(root, "args", []) if isinstance(child, ast.Call)]
    return Printed(flow, is_module, is_module and any("Conv" in ast.unparse(child) for child in children))
