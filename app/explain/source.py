"""The running code, for the Code panel."""

import inspect
import textwrap
from collections.abc import Callable
from functools import cache
from typing import Any

from ..reply import Reply


class SourceLine(Reply):
    code: str
    tag: str


class Source(Reply):
    name: str
    file: str
    lines: list[SourceLine]


@cache
def listing(function: Callable[..., Any]) -> Source:
    """A function's lines without its docstring. A line's closing comment is its `tag`, by which views light it."""
    lines: list[SourceLine] = []
    for line in textwrap.dedent(inspect.getsource(function)).splitlines():
        code, _, tag = line.partition("  # ")
        if code.strip() and not code.lstrip().startswith('"""'):
            lines.append({"code": code, "tag": tag})
    folder, module = function.__module__.split(".")[-2:]
    return {"name": function.__qualname__, "file": f"app/{folder}/{module}.py", "lines": lines}
