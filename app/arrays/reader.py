"""Decides which notation a text is in. Only that one reads it, so no fault is covered by a second guess."""

import contextlib
import re

import numpy as np
import orjson

from .. import limits
from ..nn import Array
from ..refusal import Refusal
from .cells import plain
from .consoles import as_source, read_printout, without_prompts
from .files import is_npy, read_npy, require_size, text_of
from .latex import read_latex
from .lists import THOUSANDS, unwrapped
from .refusals import fault, no_numbers, require_room
from .source import read_source
from .tables import read_table

LATEX = re.compile(r"\\begin\{|\d *+& *+[-+.\d\\]|\d *+\\\\")
BARE_NUMBERS = re.compile(r"[-+.,;\[\]0-9eE \t\r\n]*+")
SOURCE = re.compile(
    r"(?<!\w)[\[{]\s*+[-+.\d\[\]{(]"  # a list
    r"|\[\s*+(True|False|nan|inf|np\.)"
    r"|[a-zA-Z)]\.\w++\(|\w\(\s*+[-\d.\[(]"  # a call
    r"|\A\s*+\([\s(]*+[-+\d.]++ *+,[^\t;]*+\Z"  # a tuple
    r"|\A\s*+(?!sep=)[^\W\d]\w*+ *+= *+\S"
)


def require_length(text: str) -> None:
    if len(text) > limits.TEXT_CHARACTERS:
        count, most = len(text), limits.TEXT_CHARACTERS
        raise Refusal("text_too_long", f"The text is over {most:,} characters.", 413, count=count, most=most)


def in_bulk(text: str) -> Array | None:
    """A long JSON list or table that holds nothing but numbers, and no doubts. The slow way would give the same."""
    if len(text) <= limits.QUICK_CHARACTERS or not BARE_NUMBERS.fullmatch(text) or THOUSANDS.search(text):
        return None
    with contextlib.suppress(ValueError):  # the slow way names the fault
        if "[" in text:
            return np.array(orjson.loads(text), float)
        lines = text.rstrip().splitlines()
        if len(lines) > 1 and all(map(str.strip, lines)):
            table = np.loadtxt(lines, delimiter=next((mark for mark in "\t,;" if mark in text), None), ndmin=2)
            # Two columns may be decimals, and 0, 1, 2 a heading.
            if len(table[0]) > 2 and (np.diff(table[0]) != 1).any():
                return table
    return None


def read_text(text: str, width: int, skipped: set[str]) -> Array:
    require_length(text)
    if (array := in_bulk(text)) is not None:
        return array
    text = plain(text)
    require_length(text)  # some characters have long plain forms
    text = without_prompts(text, skipped)
    uncommented = re.sub(r"(?<!\S)# .*", "", text)
    if LATEX.search(uncommented):
        return read_latex(text)
    if (printout := read_printout(text, skipped)) is not None:
        skipped.discard("no_heading")  # these programs leave no doubt
        return printout
    if SOURCE.search(uncommented):
        return read_source(unwrapped(as_source(text, skipped), skipped))
    return read_table(text, width, skipped)


def read_file(data: bytes, width: int, skipped: set[str]) -> Array:
    require_size(data)
    return read_npy(data) if is_npy(data) else read_text(text_of(data), width, skipped)


def read(given: str | bytes, width: int = 0) -> tuple[Array, list[str]]:
    """The array in a text or a file, and what was left out on purpose. `width` is that of the grid being filled."""
    skipped: set[str] = set()
    with np.errstate(all="ignore"):
        array = read_text(given, width, skipped) if isinstance(given, str) else read_file(given, width, skipped)
    if not array.size:
        raise no_numbers()
    require_room(array.size)
    if not np.isfinite(array).all():
        raise fault("not_a_number", "inf")
    if array.ndim > limits.ARRAY_AXES:
        axes, most = array.ndim, limits.ARRAY_AXES
        raise Refusal("too_many_axes", f"The array has {axes} axes, but the limit is {most}.", axes=axes, most=most)
    return array + 0.0, sorted(skipped)  # adding turns −0 into 0
