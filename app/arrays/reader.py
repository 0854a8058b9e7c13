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
from .refusals import fault, no_numbers, require_room
from .source import read_source
from .tables import read_table

LATEX = re.compile(r"\\begin\{|\d *+& *+[-+.\d\\]|\d *+\\\\")
ONLY_LISTS = re.compile(r"\s*+\[[\[\]\d\s.,eE+-]*+")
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


def long_list(text: str) -> Array | None:
    """As `tolist` and JSON write it. Following it as Python source would give the same, ten times more slowly."""
    if len(text) > limits.QUICK_CHARACTERS and ONLY_LISTS.fullmatch(text):
        with contextlib.suppress(ValueError):  # the slow way names the fault
            return np.array(orjson.loads(text), float)
    return None


def read_text(text: str, width: int, skipped: set[str]) -> Array:
    require_length(text)
    if (listed := long_list(text)) is not None:
        return listed
    text = plain(text)
    require_length(text)  # some characters have long plain forms
    text = without_prompts(text, skipped)
    uncommented = re.sub(r"(?<!\S)# .*", "", text)
    if LATEX.search(uncommented):
        return read_latex(text)
    if (printout := read_printout(text, skipped)) is not None:
        return printout
    if SOURCE.search(uncommented):
        return read_source(as_source(text, skipped))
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
