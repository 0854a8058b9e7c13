"""The running code, for the Code panel."""

import inspect
import textwrap
from collections.abc import Callable
from functools import cache
from typing import Any

from .request import Trace


@cache
def listing(function: Callable[..., Any]) -> Trace:
    """A function's lines without its docstring. A line's closing comment is its `tag`, by which views light it."""
    lines = []
    for line in textwrap.dedent(inspect.getsource(function)).splitlines():
        code, _, tag = line.partition("  # ")
        if code.strip() and not code.lstrip().startswith('"""'):
            lines.append({"code": code, "tag": tag})
    folder, module = function.__module__.split(".")[-2:]
    return {"name": function.__qualname__, "file": f"app/{folder}/{module}.py", "lines": lines}
