"""Takes off what chats, consoles and notebooks put round code. Every line keeps its number."""

import ast
import re
import textwrap
import threading
import warnings

from ...arrays.cells import plain
from ...arrays.consoles import CONTINUATION, PROMPT
from .faults import Unread

MARKS = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "×": "*", "\r": "\n", "\0": " ", "\f": " "})
FENCE = re.compile(r"\s*+(?:```|~~~)(\w*+)\s*+$")
OTHER_LANGUAGES = {"bash", "sh", "shell", "console"}
NO_STATEMENT = re.compile(r"\s*+(?:#|[%!]{1,2}[a-z]|pip3? install |Out ?\[\d*+\]:)")
PARSING = threading.Lock()  # the filters of warnings belong to every thread


def lines_of(text: str) -> list[str]:
    return plain(text).translate(MARKS).encode(errors="replace").decode().split("\n")


def inside_fences(lines: list[str]) -> list[str]:
    """Prose stands outside. A lone fence could open or close, so it hides nothing."""
    fences = [FENCE.match(line) for line in lines]
    has_prose = sum(map(bool, fences)) > 1
    kept, is_open, is_python = [], False, False
    for line, fence in zip(lines, fences, strict=True):
        if fence:
            is_open = not is_open
            is_python = is_open and fence[1] not in OTHER_LANGUAGES
        kept.append("" if fence or (has_prose and not is_python) else line)
    return kept


def without_prompts(lines: list[str]) -> list[str]:
    """In a console's session, a line with no prompt is output, unless it carries on the statement before it."""
    if not any(PROMPT.match(line) for line in lines):
        return lines
    kept, is_cell, depth = [], True, 0
    for line in lines:
        if prompt := PROMPT.match(line) or CONTINUATION.match(line.lstrip(" ") if ":" not in line[:9] else line):
            line = prompt.string[prompt.end() :]
            is_cell = "In" in prompt[0] or (is_cell and prompt.re is CONTINUATION)
        elif line.startswith("Out") or not (is_cell or depth > 0):
            line, is_cell = "", False
        depth += line.count("(") - line.count(")")
        kept.append(line)
    return kept


def parsed(source: str) -> list[ast.stmt]:
    with PARSING, warnings.catch_warnings(action="ignore"):  # such as of a backslash in a Windows path
        return ast.parse(source).body


def statements_of(lines: list[str]) -> list[ast.stmt]:
    lines = ["" if NO_STATEMENT.match(line) else line for line in without_prompts(inside_fences(lines))]
    source = textwrap.dedent("\n".join(lines).expandtabs(4))
    try:
        return parsed(source)
    except IndentationError as error:
        first = re.match(r"\s*+.*+", source)  # a selection often starts after its first line's indent
        cut = first.end() if first else 0
        try:
            return parsed(source[:cut] + textwrap.dedent(source[cut:]))
        except SyntaxError:
            raise Unread("stack_syntax", line=error.lineno or 1) from None
    except SyntaxError as error:
        raise Unread("stack_syntax", line=error.lineno or 1) from None
