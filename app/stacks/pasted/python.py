"""The little of Python that networks are built with: arithmetic, comparisons, lists and a few plain functions."""

import ast
import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from ...arrays.expressions import LARGEST_WHOLE, OPERATORS
from . import torch_layers
from .faults import Unread
from .values import MOST_ITEMS, SIZES, Chain, Extent, Flow, Outside, items_of, known, setting

ARITHMETIC = OPERATORS | {ast.Pow: operator.pow, ast.LShift: operator.lshift, ast.RShift: operator.rshift}
SIGNS: dict[type, Callable[[Any], Any]] = {ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Not: operator.not_}
COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt,
    ast.GtE: operator.ge, ast.Is: operator.is_, ast.IsNot: operator.is_not,
    ast.In: lambda item, among: item in among, ast.NotIn: lambda item, among: item not in among,
}  # fmt: skip
TYPES = {"int": int, "float": float, "str": str, "list": list, "tuple": tuple, "dict": dict, "bool": bool}
HIGHEST_POWER = 64


def bounded(value: Any) -> Any:
    is_long = isinstance(value, list | tuple | str | dict | range) and len(value) > MOST_ITEMS
    if is_long or isinstance(value, complex) or (isinstance(value, int) and abs(value) > LARGEST_WHOLE):
        raise OverflowError
    return value


def multiplied(left: Any, right: Any) -> Any:
    extents = [side for side in (left, right) if isinstance(side, Extent)]
    if len(extents) == 2 and not left.axes & right.axes:
        return Extent(left.axes | right.axes)
    if extents and 1 in (left, right):
        return extents[0]
    for items, times in (left, right), (right, left):
        if isinstance(items, list | tuple | str):
            bounded(range(len(items) * operator.index(times)))
    return bounded(left * right)


def arithmetic(left: Any, operation: ast.operator, right: Any) -> Any:
    left, right = known(left), known(right)
    if isinstance(operation, ast.Mult):
        return multiplied(left, right)
    if isinstance(operation, ast.Mod) and isinstance(left, str):
        raise TypeError
    if isinstance(operation, ast.Pow | ast.LShift) and abs(right) > HIGHEST_POWER:
        raise OverflowError
    return bounded(ARITHMETIC[type(operation)](left, right))


def definite(value: Any) -> Any:
    """A layer's class or function, passed as a value, is known to be something."""
    is_layer = isinstance(value, Outside) and (
        value.name in torch_layers.LAYERS or value.name in torch_layers.FUNCTIONS
    )
    return value if is_layer else known(value)


def compared(left: Any, comparison: ast.cmpop, right: Any) -> bool:
    if isinstance(comparison, ast.Is | ast.IsNot):
        return COMPARISONS[type(comparison)](definite(left), definite(right))
    if isinstance(left, Outside) and isinstance(right, Outside) and {left.name, right.name} <= TYPES.keys():
        left, right = left.name, right.name
    left, right = setting(left), setting(list(right) if isinstance(right, dict) else right)
    if "size(" in repr([left, right]):
        raise TypeError
    return COMPARISONS[type(comparison)](left, right)


def is_instance(value: Any, types: Any) -> bool:
    if not isinstance(known(value), tuple(TYPES.values())) and value is not None:
        raise TypeError
    names = [each.name for each in (types if isinstance(types, tuple) else [types])]
    return isinstance(value, tuple(TYPES[name] for name in names))


def dictionary(pairs: Any = (), /, **named: Any) -> dict[Any, Any]:
    """A layer's name may be unknown, which does no harm."""
    entries = pairs.items() if isinstance(pairs, dict) else map(items_of, items_of(pairs))
    return {key_of(key): value for key, value in entries} | named


def key_of(value: Any) -> Any:
    return Unread(value.code, value.name, value.line) if isinstance(value, Unread) else setting(value)


def zipped(*lists: Any, strict: bool = False) -> list[Any]:
    bounded(range(sum(len(items_of(items)) for items in lists)))
    return list(zip(*map(items_of, lists), strict=bool(strict)))


def numeric(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *values: function(*map(setting, values))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{
        each.__name__: numeric(each)
        for each in (int, float, bool, str, min, max, abs, math.ceil, math.floor, math.sqrt)
    },
    **dict.fromkeys(("dict", "OrderedDict", "ModuleDict"), dictionary),
    **dict.fromkeys(("list", "ModuleList"), lambda items=(): items_of(items)),
    **dict.fromkeys(("tuple", "Size"), lambda items=(): tuple(items_of(items))),
    "range": numeric(lambda *ends: list(bounded(range(*ends)))),
    "round": numeric(lambda number: round(number)),
    "prod": numeric(lambda sizes: reduce(multiplied, sizes, 1)),
    "len": lambda items: SIZES[0] if isinstance(items, Flow) else len(items_of(items)),
    "enumerate": lambda items, start=0: list(enumerate(items_of(items), start)),
    "zip": zipped,
    "reversed": lambda items: items_of(items)[::-1],
    "isinstance": is_instance,
    "type": lambda value: Outside(type(setting(value)).__name__, 0),
    "cast": lambda _, value: value,
}
# Methods of a list, or of a Sequential's children.
LIST_METHODS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("add", "append"), lambda items, layer: items.append(layer)),
    **dict.fromkeys(("add_module", "register_module"), lambda items, name, module: items.append(module)),
    "extend": lambda items, more: items.extend(items_of(more)),
    "insert": lambda items, place, layer: items.insert(place, layer),
    "pop": lambda items, place=-1: items.pop(place),
    "copy": list,
}
DICT_METHODS: dict[str, Callable[..., Any]] = {
    "items": lambda entries: list(entries.items()),
    "keys": list,
    "values": lambda entries: list(entries.values()),
    "get": lambda entries, key, otherwise=None: entries.get(setting(key), otherwise),
    "update": lambda entries, more: entries.update(dictionary(more)),
}


def container_method(owner: Any, name: str, values: list[Any], named: dict[str, Any]) -> Any:
    methods = DICT_METHODS if isinstance(owner, dict) else LIST_METHODS
    items = owner.children if isinstance(owner, Chain) else owner
    result = methods[name](items, *values, **named)
    bounded(items)
    return owner if result is None and isinstance(owner, Chain) else result
