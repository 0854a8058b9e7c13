"""Bracketed lists of bare numbers, as libraries print them: wrapped over lines, and often very long."""

import contextlib
import re

import numpy as np
import orjson

from .. import limits
from ..nn import Array
from .refusals import fault, require_alike, require_room

ONE_SPACED_LIST = re.compile(r"([^\[]*+)(\[[^\[\],;]*+\])([^\[]*+)")
WHOLE_PART = re.compile(r"(?<![\w.+-])[-+]?\w++")
BARE_POINT = re.compile(r"\d\.(?!\d)")
USUAL_WRAP = range(60, 76)  # NumPy wraps a line before it passes 75 characters

BARE_LISTS = re.compile(r"\[[-+.,\[\]0-9eEnaif \t\n]*+")
ROW = re.compile(r"\[([^\[\]]*+)\]")
BETWEEN_ROWS = re.compile(r"[\[\],\s]*+")
THOUSANDS = re.compile(r",0\d")


def is_lined_up(lines: list[str]) -> bool:
    """NumPy gives every number the same width, and starts each later line with one space."""
    first, *others = ([part.end() for part in WHOLE_PART.finditer(line)] for line in lines)
    return len(set(np.diff(first))) < 2 and all(ends == first[: len(ends)] for ends in others)


def unwrapped(text: str, skipped: set[str]) -> str:
    """The lines of `[1 2` over `3 4]` are rows to MATLAB, but NumPy prints one long row so. This joins NumPy's."""
    parts = ONE_SPACED_LIST.fullmatch(text)
    if not parts:
        return text
    before, listed, after = parts.groups()
    lines = listed.split("\n")
    *full, last = (len(line.strip("[]").split()) for line in lines)
    if len(set(full)) != 1 or not 0 < last <= full[0]:
        return text
    length, is_ragged = len(lines[0].rstrip()), last < full[0]
    is_long = length in USUAL_WRAP or (length > USUAL_WRAP.start and is_ragged)
    if is_long or (is_lined_up(lines) and (is_ragged or BARE_POINT.search(listed))):
        skipped.add("wrapping")
        return before + " ".join(lines) + after
    if is_lined_up(lines) and not after.strip():
        skipped.add("no_wrapping")
    return text


def nested(listed: str) -> Array:
    """A ValueError if it is more than lists of numbers, with commas or with spaces between them."""
    mark = "," if "," in listed else None
    if THOUSANDS.search(listed) or (not mark and listed.count("[") == 1 and "\n" in listed):
        raise ValueError
    if not BETWEEN_ROWS.fullmatch(ROW.sub("", listed)):  # such as a row's own minus sign
        raise ValueError
    rows = [row.rstrip().removesuffix(",").split(mark) for row in ROW.findall(listed)]
    # With a 0 for each row, what is left has the shape of the outer axes.
    outline = ROW.sub("0", listed)
    outer = np.shape(orjson.loads(re.sub(r"(?<=[0\]])\s++(?=[0\[])", ",", outline)))
    if np.prod(outer) != len(rows):
        raise ValueError
    require_room(sum(map(len, rows)))
    require_alike([(len(row),) for row in rows])
    array = np.array(rows, float).reshape(*outer, -1)
    if not np.isfinite(array).all():
        raise fault("not_a_number", str(array[~np.isfinite(array)][0]))
    return array


def long_list_in(text: str) -> tuple[str, Array] | None:
    """The longest list and its numbers, if it is long. Following it as Python source would take twenty times longer."""
    longest = max(BARE_LISTS.findall(text), key=len, default="")
    listed = longest[: longest.rfind("]") + 1]
    if len(listed) > limits.QUICK_CHARACTERS:
        with contextlib.suppress(ValueError):  # the slow way names the fault
            return listed, nested(listed)
    return None
