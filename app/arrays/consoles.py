"""What consoles and notebooks print around an array: prompts, wrappers, and the headers of MATLAB, R and Julia."""

import re

import numpy as np

from ..nn import Array
from .refusals import fault
from .tables import matrix, read_table

FENCE = re.compile(r"^ *+```\w*+ *+$", re.M)
PROMPT = re.compile(r" *+(>{1,3}|julia>|octave:\d++>|In ?\[[\d *]*+\]:)( |$)")
CONTINUATION = re.compile(r"(\.\.\.| ++\.\.\.:)( |$)")
OUTPUT = re.compile(r"^ *+(?:Out ?\[\d*+\]|\[\d++\]):", re.M)
TENSORFLOW = re.compile(r"<tf\.(?:Tensor|Variable)[^<>]{0,200}?numpy=([^<>]*+)>")
LABEL = re.compile(r"\s*+(?!import |from )[^\W\d][\w -]{0,80}+(:(?! *+[\w.]++ *+=)|\n(?=\s*+(\[|array|tensor)))")

JULIA = re.compile(r"\s*+(\d{1,9})(?:×(\d{1,9})|-element) [^\n]*:\n")
MATLAB = re.compile(r"\s*+\w++ =[ ]*+\n(?:\s*+\d++[×x]\d++ [a-z][\w ]*+\n)?(?:\s*+(\S++) \* *+\n)?")
R_MATRIX = re.compile(r"^ *+\[(,1\]|1,\] ++[-\d])", re.M)
R_VECTOR = re.compile(r"\s*+\[1\] ++-?\d")
SERIES = re.compile(r"\n(Name: [^\n]{0,200}, )?dtype: \w++\s*+$")
FRAME_SIZE = re.compile(r"\n\[?(\d{1,9}) rows [x×] (\d{1,9}) columns\]?\s*+$")


def without_prompts(text: str, skipped: set[str]) -> str:
    """A session's one output, or its code if it shows none."""
    text = FENCE.sub("", text)
    before, *outputs = OUTPUT.split(text)
    if len(outputs) > 1:
        raise fault("several_arrays", outputs[0])
    if outputs and before.strip():
        skipped.add("code")
    code: list[str] = []
    printed: list[str] = []
    in_code = has_moved_on = False
    for line in (outputs[0] if outputs else text).split("\n"):
        prompt = PROMPT.match(line) or (CONTINUATION.match(line) if in_code else None)
        in_code = bool(prompt)
        if prompt:
            code.append(line[prompt.end() :])
            has_moved_on = has_moved_on or (bool(printed) and bool(code[-1].strip()))
        elif printed or line.strip():
            printed.append(line)
    if has_moved_on:
        raise fault("several_arrays", "\n".join(printed))
    if "In" in before and not outputs and code:  # a notebook's cell has a prompt on its first line only
        return "\n".join(code + printed)
    if printed and any(code):
        skipped.add("code")
    return "\n".join(printed or code)


def as_source(text: str, skipped: set[str]) -> str:
    """Takes off what makes a printout of PyTorch or TensorFlow invalid as Python."""
    text = re.sub(r"grad_fn=<[\w:]*+>", "grad_fn=None", TENSORFLOW.sub(r"(\1)", text))
    if label := LABEL.match(text):
        skipped.add("heading")
        return text[label.end() :]
    return text


def r_vector(text: str) -> Array:
    """Each line starts with the place of its first number."""
    cells: list[str] = []
    for line in text.strip().split("\n"):
        if line.split()[:1] != [f"[{len(cells) + 1}]"]:
            raise fault("not_understood", line)
        cells += line.split()[1:]
    return matrix([cells])[0]


def of_stated_size(array: Array, header: re.Match[str]) -> Array:
    rows, columns = int(header[1]), int(header[2] or 1)
    if np.atleast_2d(array).shape != (rows, columns):
        raise fault("shortened", header[0])
    return array.reshape((rows, columns) if header[2] else rows)


def read_printout(text: str, skipped: set[str]) -> Array | None:
    """Nothing, unless the text has the marks of one of these programs."""
    if header := JULIA.match(text):
        return of_stated_size(read_table(text[header.end() :].replace("//", "/"), 1, skipped), header)
    if (header := MATLAB.match(text)) and not re.search(r"[\[({]", text):
        return read_table(text[header.end() :], 0, skipped) * matrix([[header[1] or "1"]]).item()
    if R_MATRIX.search(text):
        return read_table(text, 0, skipped, str.split)
    if R_VECTOR.match(text):
        return r_vector(text)
    if footer := FRAME_SIZE.search(text):
        return of_stated_size(read_table(text[: footer.start()], 0, skipped), footer)
    if footer := SERIES.search(text):
        skipped.add("index")
        lines = text[: footer.start()].strip().split("\n")
        return matrix([[line.split(maxsplit=1)[-1] for line in lines if line.strip()]])[0]
    return None
