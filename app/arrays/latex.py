"""A LaTeX matrix, with the factor before it and the transpose after it."""

import functools
import re

import numpy as np

from ..nn import Array
from ..refusal import Refusal
from .cells import LEFT_OUT, LONGEST_CELL, number
from .refusals import fault, no_numbers, too_involved
from .source import read_source
from .tables import matrix

MOST_FORMULAS = 2000
BEGIN = re.compile(r"\\begin\{(?:[pbBvV]?(?:small)?matrix\*?\}(?:\[[lcr]\])?|(?:array|tabular)\}\s*+\{[lcr| ]*+\})")
END = re.compile(r"\\end\{(?:[pbBvV]?(?:small)?matrix\*?|array|tabular)\}")
NEW_ROW = re.compile(r"\\\\(?:\[[\d.]++[a-z]{2}\])?|\\cr\b")
DECORATION = re.compile(
    r"\$|\\[,;:! ]|~|\\(?:q?quad|hline|displaystyle|(?:top|mid|bottom)rule)\b"
    r"|\\(?:h?phantom|(?:text|cell)?color)\{[^{}]*+\}|\\(?:math(?:bf|rm|sf|it)|text(?:bf)?|boldsymbol|bm)(?=\{)"
)
DISPLAY = re.compile(r"\\[\[\]()]|\\(?:begin|end)\{(?:equation|align|displaymath)\*?\}")
OPENER = re.compile(r"(?:\\left ?)?(?:[\[(|]|\\\{)$")
CLOSER = re.compile(r"^(?:\\right ?)?(?:[\])|]|\\\})")
TRANSPOSE = re.compile(r"^\^\{*+(?:T|\\top|\\intercal)\}*+")
ARGUMENT = r"\s*+(\d|\([^()]*+\)|\((?:[^()]|\([^()]*+\))*+\))"
FORMULAS = {
    r"\\[dtc]?frac" + ARGUMENT * 2: r"(\1/\2)",
    r"\\sqrt ?(\d)": r"sqrt(\1)",
    r"\\sqrt": "sqrt",
    r"\^" + ARGUMENT + r"(?!\d)": r"**\1",
    r"\\(cdot|times)(?![a-z])": "*",
    r"\\pi\b": "(np.pi)",
}


def as_python(formula: str) -> str:
    if len(formula) > LONGEST_CELL or re.search(r"[\[\],;#=%]", formula):
        raise fault("not_understood", formula)
    formula = " ".join(formula.replace("{", "(").replace("}", ")").split())
    for pattern, python in FORMULAS.items():
        formula = re.sub(pattern, python, formula)
    return formula


def cell_value(cell: str) -> float:
    if not re.search(r"[\\{^]", cell) or LEFT_OUT.search(cell):
        return number(cell)
    try:
        return float(read_source(as_python(cell)).item())
    except (Refusal, ValueError):
        raise fault("not_a_number", cell) from None


def cells_of(body: str) -> Array:
    lines = [line for line in NEW_ROW.split(body) if line.strip()]
    rows = [[cell.strip().replace("{,}", ",") for cell in line.split("&")] for line in lines]
    if not rows:
        raise no_numbers()
    if len({cell for row in rows for cell in row if re.search(r"[\\{^]", cell)}) > MOST_FORMULAS:
        raise too_involved()
    return matrix(rows, functools.cache(cell_value))


def scaled(array: Array, before: str, after: str) -> Array:
    """Applies what stands before and after the matrix. Its name, up to the equals sign, changes nothing."""
    before = OPENER.sub("", DISPLAY.sub("", before).rpartition("=")[2].strip()).strip()
    after = CLOSER.sub("", DISPLAY.sub("", after).strip()).strip(" \n.,")
    if TRANSPOSE.match(after):
        array, after = array.T, TRANSPOSE.sub("", after)
    factor, rest = as_python(before), as_python(after)
    if not re.fullmatch(r"|[*/][^*].*", rest):
        raise fault("not_understood", after)
    times = "*" if factor and factor[-1] not in "*-" else ""
    try:
        return read_source(f"{factor}{times}_ {rest}", {"_": array})
    except Refusal:
        raise fault("not_understood", f"{before} … {after}".strip(" …")) from None


def read_latex(text: str) -> Array:
    text = re.sub(r"(?<![\\\d])%.*", "", text)
    # A row's end is set apart first, so that its second backslash starts no command.
    text = DECORATION.sub(" ", NEW_ROW.sub(r"\\cr\n", text)).replace(r"\%", "%")
    before, *bodies = BEGIN.split(text)
    if not bodies:
        return cells_of(text)
    if len(bodies) > 1:
        raise fault("several_arrays", bodies[1].replace("\\cr", "\\\\"))
    body, *after = END.split(bodies[0])
    if len(after) != 1:
        raise fault("unbalanced", text[len(before) :].replace("\\cr", "\\\\"))
    return np.asarray(scaled(cells_of(body), before, after[0]))
