"""What a name can stand for, besides Python's numbers, strings, lists and dictionaries."""

import ast
from collections import ChainMap
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ... import limits
from ..layers import Rescaling
from .faults import Unread, too_many_layers
from .steps import Item, Remark, Step

Scope = ChainMap[str, Any]
MOST_ITEMS = 4 * limits.STACK_LAYERS  # activations and the like are items too


@dataclass(frozen=True)
class Outside:
    """A name that the text does not define. Only its last word matters: `nn.Conv2d` is `torch.nn.Conv2d`."""

    name: str
    line: int

    def __repr__(self) -> str:
        return self.name


class Entry(NamedTuple):
    """The input that a text names, channels first."""

    shape: tuple[Any, ...]
    line: int


@dataclass(eq=False, repr=False)
class Module:
    line: int
    entry: Entry | None = field(default=None, kw_only=True)

    def __repr__(self) -> str:
        return "…"

    def members(self) -> list[Any]:
        return []


@dataclass(eq=False, repr=False)
class Part(Module):
    """One of a library's layers."""

    items: list[Item]
    settings: dict[str, Any]  # such as `in_features`, which a forward may look up
    fault: Unread | None = field(default=None, kw_only=True)  # a later line changed one of its settings


@dataclass(eq=False, repr=False)
class Chain(Module):
    """A `Sequential`."""

    children: list[Any]

    def members(self) -> list[Any]:
        return self.children

    def layers(self) -> list[Any]:
        return list(self.children)


@dataclass(eq=False, repr=False)
class Definition:
    """A function or a class of the text's own."""

    node: ast.FunctionDef | ast.ClassDef
    scope: Scope
    is_called: bool = False


@dataclass(eq=False, repr=False)
class Instance(Chain):
    """An object of one of the text's classes, which come before their bases. It has children if it is a Sequential."""

    classes: list[Definition]
    base: str = ""  # the library's class
    attributes: dict[str, Any] = field(default_factory=dict)

    def members(self) -> list[Any]:
        return [*self.children, *self.attributes.values()]

    def layers(self) -> list[Any]:
        added = set(map(id, self.children))
        attributes = [each for each in self.attributes.values() if isinstance(each, Module | Unread)]
        return self.children + [each for each in attributes if id(each) not in added]


@dataclass(frozen=True, repr=False)
class Method:
    """`after` is the class whose bases are searched, for `super()`."""

    owner: Any
    name: str
    after: Definition | None = None


@dataclass(frozen=True)
class Extent:
    """The product of a tensor's sizes along these axes. It has no number, as the input may yet change."""

    axes: frozenset[int]

    def __repr__(self) -> str:
        return " * ".join(f"size({axis})" for axis in sorted(self.axes))

    def __bool__(self) -> bool:
        raise Unread("stack_needs_running", repr(self))


SIZES = tuple(Extent(frozenset({axis})) for axis in range(4))


@dataclass(frozen=True, eq=False, repr=False)
class Flow:
    """A tensor, known by what it has been through."""

    entry: Entry | None = None
    steps: tuple[Step, ...] = ()
    parts: tuple[Part, ...] = ()
    trial: tuple[int, ...] = ()  # the shape that it had, if a method made it up

    def __bool__(self) -> bool:
        raise Unread("stack_needs_running", "tensor")

    @property
    def is_input(self) -> bool:
        return all(isinstance(step.item, Remark | Rescaling) for step in self.steps)

    def through(self, items: list[Item], line: int, *parts: Part) -> "Flow":
        if len(self.steps) + len(self.parts) > 2 * MOST_ITEMS:
            raise too_many_layers(limits.STACK_LAYERS)
        return Flow(self.entry, (*self.steps, *(Step(item, line) for item in items)), (*self.parts, *parts), self.trial)


def known(value: Any) -> Any:
    """The value, if the text tells it."""
    if isinstance(value, Unread):
        raise value.with_traceback(None)
    if isinstance(value, Outside | Method):
        raise Unread("stack_needs_running", value.name, value.line if isinstance(value, Outside) else 0)
    return value


def setting(value: Any, depth: int = 2) -> Any:
    """A layer's setting: known throughout, and no larger than a shape."""
    if isinstance(known(value), list | tuple | dict):
        if not depth or len(value) > 8 or isinstance(value, dict):
            raise Unread("stack_setting", "[…]")
        return tuple(setting(each, depth - 1) for each in value)
    if isinstance(value, Flow | Definition):
        raise TypeError
    return value


def items_of(value: Any) -> list[Any]:
    """What a loop over it would give."""
    if isinstance(value, Chain):
        return value.layers()
    if isinstance(known(value), list | tuple | dict | str):
        return list(value)
    raise Unread("stack_branch") if isinstance(value, Flow) else TypeError()
