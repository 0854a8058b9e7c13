"""Works out an expression's syntax tree. Only what is listed here has a meaning, and nothing is ever run."""

import ast
import math
import operator
from typing import Any

import numpy as np

from .. import limits
from .functions import FLOATS, INTEGERS, JOINS, PYTHON_ONLY, UNMISTAKABLE, Function, cast, full, reshape
from .refusals import fault, require_alike, require_room, too_involved

LIBRARIES = {"np", "numpy", "jnp", "torch", "nn", "torch.nn", "tf", "pd", "sp", "sympy", "math", "d2l"}
CONSTANTS = {"pi": math.pi, "e": math.e, "newaxis": None}
DTYPES = {*FLOATS, *INTEGERS, "bool"}
NO_EFFECT = {"requires_grad", "grad_fn", "device", "name", "trainable", "weak_type"}
OPERATORS: dict[type, Function] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: np.float_power,
}
LARGEST_WHOLE = 2**53
# Work is counted in numbers made, and a step costs as much as this many.
STEP_WORK = 2000
MOST_WORK = 200 * limits.ARRAY_NUMBERS


class Listed(np.ndarray[Any, Any]):
    """A bare list, which Python's `*` repeats and `+` joins."""


def unread(node: ast.AST, code: str = "not_understood") -> Exception:
    return fault(code, ast.unparse(node))


class Evaluator:
    def __init__(self, *, is_python: bool, is_torch: bool = False, has_matrices: bool = False) -> None:
        self.is_python, self.is_torch, self.has_matrices = is_python, is_torch, has_matrices or not is_python
        self.names: dict[str, Any] = {}
        self.unused: set[str] = set()
        self.work = 0

    def value(self, node: ast.expr, is_inside: bool = False) -> Any:
        """A number or an array. `is_inside` a list or a call, arithmetic on lists can only be Python's."""
        match node:
            case ast.Constant(int() | float() as number) if abs(number) < LARGEST_WHOLE:
                return +number
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float())):
                return -self.value(node.operand)
        try:
            result = np.asanyarray(self.worked_out(node, is_inside))
        except (TypeError, KeyError, AttributeError):
            raise unread(node) from None
        except (ValueError, ArithmeticError, IndexError):
            raise unread(node, "cannot_compute") from None
        self.spend(result.size + (0 if isinstance(node, ast.List | ast.Tuple) else STEP_WORK))
        require_room(*result.shape)
        if result.dtype.kind not in "iuf":
            raise unread(node)
        if not np.isfinite(result).all():
            raise unread(node, "cannot_compute")
        return result if result.ndim else result.item()

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise too_involved()

    def worked_out(self, node: ast.expr, is_inside: bool) -> Any:
        match node:
            case ast.Constant(int() | float() as number):
                return float(number)
            case ast.Constant(value) if value is ...:
                raise unread(node, "shortened")
            case ast.List() | ast.Tuple():
                items = self.items(node)
                require_alike([getattr(item, "shape", ()) for item in items])
                return np.array(items).view(Listed)
            case ast.Name(name) if name in self.names:
                self.unused.discard(name)
                return self.names[name]
            case ast.Name(name):
                raise unread(node, "not_a_number" if name.lower() in ("nan", "inf") else "not_understood")
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return np.asarray(self.value(operand)) * (-1 if isinstance(sign, ast.USub) else 1)
            case ast.BinOp(left, _, right):
                return self.arithmetic(node, self.value(left, is_inside), self.value(right, is_inside), is_inside)
            case ast.Attribute(ast.Name(library), name) if library in LIBRARIES:
                return CONSTANTS[name]
            case ast.Attribute(owner, "T" | "data" | "values" as name):
                array = np.asarray(self.value(owner))
                return array.T if name == "T" else array
            case ast.Subscript(owner, index) if self.is_python:
                return self.value(owner)[self.index(index)]
            case ast.Call():
                return self.call(node)
        raise TypeError

    def items(self, node: ast.List | ast.Tuple) -> list[Any]:
        items = [self.value(item, is_inside=True) for item in node.elts]
        require_room(sum(getattr(item, "size", 1) for item in items))
        return items

    def arithmetic(self, node: ast.BinOp, left: Any, right: Any, is_inside: bool) -> Any:
        operation, is_product = OPERATORS[type(node.op)], isinstance(node.op, ast.Mult)
        lists = [isinstance(side, Listed) and self.is_python for side in (left, right)]
        count, listed = (right, left) if lists[0] else (left, right)
        if is_product and any(lists) and isinstance(count, int) and count > 1:
            if not is_inside and not (lists[0] and len(left) == 1):
                raise unread(node, "list_arithmetic")
            require_room(listed.size, count)
            return np.tile(listed, (count, *[1] * (listed.ndim - 1))).view(Listed)
        if isinstance(node.op, ast.Add) and all(lists):
            if not is_inside:
                raise unread(node, "list_arithmetic")
            return np.concatenate([left, right]).view(Listed)
        is_algebra = isinstance(node.op, ast.Pow) or (np.ndim(right) and isinstance(node.op, ast.Mult | ast.Div))
        if np.ndim(left) and is_algebra and (self.has_matrices or all(lists)):
            raise TypeError  # it may mean a matrix product
        if isinstance(node.op, ast.Mod | ast.FloorDiv) and not self.is_python:
            raise TypeError  # MATLAB's comment, or Julia's fraction
        require_room(*np.broadcast_shapes(np.shape(left), np.shape(right)))
        result = np.asarray(operation(np.asarray(left), right))
        exact = np.asarray(operation(np.asarray(left, float), right))
        if result.dtype.kind != "f" and not np.array_equal(result, exact):
            raise OverflowError
        is_whole_power = isinstance(node.op, ast.Pow) and isinstance(left, int) and isinstance(right, int)
        return int(result) if is_whole_power and right >= 0 and abs(result) < LARGEST_WHOLE else result

    def index(self, node: ast.expr | None) -> Any:
        match node:
            case None | ast.Constant(None) | ast.Attribute(_, "newaxis"):
                return None
            case ast.Constant(value) if value is ...:
                return ...
            case ast.Tuple(parts):
                return tuple(map(self.index, parts))
            case ast.Slice(lower, upper, step):
                return slice(self.index(lower), self.index(upper), self.index(step))
        return operator.index(self.value(node))

    def argument(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(str() as word):
                return word
            case ast.Name(name) | ast.Attribute(ast.Name(), name) if name in DTYPES and name not in self.names:
                return name
        value = self.value(node, is_inside=True)
        return np.asarray(value) if np.ndim(value) else value

    def function(self, node: ast.Call) -> tuple[Function, list[Any]]:
        """What is called, and its arguments. A method's owner is the first of them."""
        known = UNMISTAKABLE | PYTHON_ONLY
        match node.func, node.args:
            case ast.Name("ones" | "zeros"), [ast.Constant()]:
                raise TypeError  # a square in MATLAB, and a row in NumPy
            case ast.Attribute(ast.Name("torch"), "Tensor" | "FloatTensor"), [ast.Constant()]:
                raise TypeError  # a size, not a value
            case ast.Name(name), given:
                function = UNMISTAKABLE[name]
            case ast.Attribute(_, name), [ast.List() | ast.Tuple() as parts, *given] if name in JOINS:
                return JOINS[name], [self.items(parts), *map(self.argument, given)]
            case ast.Attribute(ast.Name() | ast.Attribute() as owner, name), given if ast.unparse(owner) in LIBRARIES:
                if ast.unparse(node.func) in ("torch.range", "nn.pad", "torch.pad"):
                    raise TypeError
                function = known[name]
            case ast.Attribute(owner, name), given:
                function, given = known[name], [owner, *given]
            case _:
                raise TypeError
        if name == "transpose" and self.is_torch and len(given) == 3:
            function = np.swapaxes
        return function, [self.argument(each) for each in given]

    def call(self, node: ast.Call) -> Any:
        function, given = self.function(node)
        named = {
            "axis" if each.arg in ("dim", "dims") else str(each.arg): self.argument(each.value)
            for each in node.keywords
            if each.arg not in NO_EFFECT
        }
        dtype = named.pop("dtype", None)
        if len(given) > 1 and isinstance(given[-1], str) and given[-1] in DTYPES:
            dtype = given.pop()
        shape = named.pop("shape", None) if given else None
        if given and isinstance(given[0], str):
            raise TypeError
        result = function(*given, **named)
        if shape is not None:
            result = reshape(result, shape) if np.ndim(result) else full(shape, result)
        return result if dtype is None else cast(result, dtype)
