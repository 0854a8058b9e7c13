"""A few lines of Python, or a bracketed printout, that make one array."""

import ast
import re
from typing import Any

import numpy as np

from ..nn import Array
from .brackets import Rewriter
from .expressions import Evaluator, Listed, unread
from .lists import long_list_in
from .refusals import fault, no_numbers, too_involved

SIGNS = str.maketrans({"×": "*", "·": "*", "⋅": "*", "÷": "/"})
MATLAB_COMMENT = re.compile(r"(^|(?<=[;\]]) ++)% *+[^\W\d].*", re.M)


def as_rows(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Lines that are each a bracketed row make a matrix."""
    rows: list[ast.expr] = []
    for statement in statements:
        match statement:
            case ast.Expr(ast.List(cells) as row) | ast.Expr(ast.Tuple([ast.List(cells) as row])) if not any(
                isinstance(cell, ast.List) for cell in cells
            ):
                rows.append(row)
            case _:
                return statements
    return [ast.Expr(ast.List(rows, ast.Load()))] if len(rows) > 1 else statements


def overwrite(evaluator: Evaluator, target: ast.expr, value: Any) -> str:
    """Changes an array in place, as `x[:, 2] = 0` and `x /= 9` do, and gives its name."""
    owner = target.value if isinstance(target, ast.Subscript) else target
    if not isinstance(owner, ast.Name):
        raise unread(target)
    array = evaluator.value(owner)
    if owner is target and not np.ndim(array):
        evaluator.names[owner.id] = value
        return owner.id
    if isinstance(array, Listed) or not evaluator.is_python:
        raise unread(target)
    try:
        index = evaluator.index(target.slice) if isinstance(target, ast.Subscript) else ...
        array[index] = value
        if not np.all(array[index] == value):  # whole numbers would drop a fraction
            raise unread(target, "cannot_compute")
    except (TypeError, ValueError, IndexError, OverflowError):
        raise unread(target, "cannot_compute") from None
    return owner.id


def carry_out(evaluator: Evaluator, statement: ast.stmt) -> Any:
    """Gives the array that a statement shows, makes or changes."""
    match statement:
        case ast.Expr(value):
            return evaluator.value(value)
        case ast.Assign([ast.Name() | ast.Attribute() as target], value) | ast.AnnAssign(
            ast.Name() as target, _, ast.expr() as value
        ):
            name, made = ast.unparse(target), evaluator.value(value)
            if name in evaluator.unused:
                raise fault("several_arrays", name)
            evaluator.names[name] = made
        case ast.Assign([ast.Subscript() as part], value):
            name = overwrite(evaluator, part, evaluator.value(value, is_inside=True))
        case ast.AugAssign(changed, operation, value):
            name = overwrite(evaluator, changed, evaluator.value(ast.BinOp(changed, operation, value)))
        case _:
            raise unread(statement)
    evaluator.unused.add(name)
    return evaluator.names[name]


def result_of(evaluator: Evaluator, statements: list[ast.stmt]) -> Any:
    """The last statement gives the array, and every other one must lead up to it."""
    if not statements:
        raise no_numbers()
    for statement in statements:
        result = carry_out(evaluator, statement)
        if isinstance(statement, ast.Expr) and statement is not statements[-1]:
            raise unread(statement, "several_arrays")
    for name in sorted(evaluator.unused):
        if evaluator.names[name] is not result:
            raise fault("several_arrays", name)
    return result


def with_long_list_named(text: str) -> tuple[str, dict[str, Array]]:
    """Puts a name in place of a long list. With commas, it is still a list to Python's `*` and `+`."""
    found = long_list_in(text)
    if not found:
        return text, {}
    listed, array = found
    before, _, after = text.partition(listed)
    times = "*" if before.rstrip(" ")[-1:].isdigit() else ""
    return f"{before}{times} long_list {after}", {"long_list": array.view(Listed) if "," in listed else array}


def read_source(text: str, names: dict[str, Array] | None = None) -> Array:
    if "\0" in text:
        raise fault("not_understood", text.replace("\0", "␀"))
    text, long_list = with_long_list_named(text)
    text = re.sub(r"\\ *+\n", " ", MATLAB_COMMENT.sub("", text.translate(SIGNS)))
    text = re.sub(r"(?<=\])\.?'(?=[ ;]*+$)", ".T", text)
    try:
        rewriter = Rewriter(text)
        evaluator = Evaluator(
            is_python=rewriter.is_python,
            is_torch=bool({"torch", "tensor"} & set(rewriter.words)),
            has_matrices=bool({"matrix", "Matrix"} & set(rewriter.words)),
        )
        evaluator.names |= long_list | (names or {})
        statements = [each for each in rewriter.tree().body if not isinstance(each, ast.Import | ast.ImportFrom)]
        return np.array(result_of(evaluator, as_rows(statements)), float)
    except (RecursionError, MemoryError):  # which is how Python's parser refuses a very long chain
        raise too_involved() from None
