"""From a file's bytes to its array or its text."""

import io
import math
import tokenize

import charset_normalizer
import numpy as np

from .. import limits
from ..nn import Array
from ..refusal import Refusal
from .refusals import fault, require_room

ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp932", "cp1252"]  # the likeliest first


def require_size(data: bytes) -> None:
    if not data:
        raise Refusal("empty_file", "This file is empty.")
    if len(data) > limits.NUMBERS_FILE_BYTES:
        megabytes = limits.NUMBERS_FILE_BYTES // limits.MEGABYTE
        raise Refusal("file_too_large", f"This file is over {megabytes} MB.", 413, megabytes=megabytes)


def is_npy(data: bytes) -> bool:
    return data.startswith(np.lib.format.MAGIC_PREFIX)


def read_npy(data: bytes) -> Array:
    """The header is checked first, because `np.load` makes an array as large as it claims."""
    file, npy = io.BytesIO(data), np.lib.format
    try:
        read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        shape, _, dtype = read_header(file)
        if dtype.kind not in "biuf":
            raise Refusal("npy_not_numbers", f"This file holds {dtype.name}, not real numbers.", kind=dtype.name)
        require_room(*shape)
        if len(data) - file.tell() != math.prod(shape) * dtype.itemsize:
            raise ValueError
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except (ValueError, TypeError, SyntaxError, tokenize.TokenError, RecursionError, MemoryError):
        raise Refusal("damaged_npy", "This .npy file is damaged or incomplete.") from None
    if not np.isfinite(array).all():
        raise fault("not_a_number", str(array[~np.isfinite(array)][0]))
    # By way of their shortest digits, so that a float32 0.1 stays 0.1.
    return (array.astype(str) if dtype.kind == "f" and dtype.itemsize < 8 else array).astype(float)


def text_of(data: bytes) -> str:
    # Digits and marks look like noise to the library, so it only says which encodings fit.
    fitting = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=10)
    text = min(fitting, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if text is None or "\0" in str(text):
        raise Refusal("not_a_numbers_file", "This is not a CSV, text or .npy file.")
    return str(text)
