"""im2col copies every window into a row of one matrix, `cols`. col2im adds the rows back into a picture.

`cols` is (Oh·Ow·B, C·Fh·Fw). Its rows follow the windows in reading order, and at each window the pictures of
the batch take turns.
"""

import numpy as np

from .layer import Array
from .windows import Windows


def im2col_by_window(x: Array, windows: Windows) -> Array:
    """One row of `cols` at a time: easy to picture, but it takes Oh·Ow turns of the loop."""
    padded = windows.pad(x)  # pad
    B, C = x.shape[:2]
    (Fh, Fw), (Oh, Ow) = windows.size, windows.output
    cols = np.empty((Oh, Ow, B, C * Fh * Fw), x.dtype)  # make room
    for oh in range(Oh):  # down
        for ow in range(Ow):  # across
            ys, xs = windows.at(oh, ow)  # locate
            window = padded[:, :, ys, xs]  # cut out
            cols[oh, ow] = window.reshape(B, -1)  # copy
    return cols.reshape(Oh * Ow * B, -1)  # as matrix


def im2col(x: Array, windows: Windows) -> Array:
    """The same matrix a column at a time, in only Fh·Fw turns. Each column lies unbroken in memory."""
    padded = windows.pad(x)  # pad
    B, C = x.shape[:2]
    (Fh, Fw), (Oh, Ow) = windows.size, windows.output
    cols = np.empty((C, Fh, Fw, Oh, Ow, B), x.dtype)  # make room
    for fh in range(Fh):  # down
        for fw in range(Fw):  # across
            ys, xs = windows.under(fh, fw)  # locate
            pixels = padded[:, :, ys, xs]  # cut out
            cols[:, fh, fw] = pixels.transpose(1, 2, 3, 0)  # copy
    return cols.reshape(C * Fh * Fw, -1).T  # as matrix


def col2im(cols: Array, windows: Windows) -> Array:
    """The adjoint of im2col, not its inverse: a pixel that was copied four times gets the sum of four numbers."""
    (Fh, Fw), (Oh, Ow) = windows.size, windows.output
    B, C = len(cols) // (Oh * Ow), cols.shape[1] // (Fh * Fw)
    columns = cols.T.reshape(C, Fh, Fw, Oh, Ow, B)  # unfold
    padded = windows.zeros(B, C, cols.dtype)  # make room
    for fh in range(Fh):  # down
        for fw in range(Fw):  # across
            ys, xs = windows.under(fh, fw)  # locate
            pixels = columns[:, fh, fw].transpose(3, 0, 1, 2)  # take
            padded[:, :, ys, xs] += pixels  # add
    return windows.unpad(padded)  # unpad


def maps_to_rows(maps: Array) -> Array:
    """(B, M, Oh, Ow) -> (Oh·Ow·B, M): one row per window, in the order of `cols`."""
    return maps.transpose(1, 2, 3, 0).reshape(maps.shape[1], -1).T


def rows_to_maps(rows: Array, windows: Windows) -> Array:
    """(Oh·Ow·B, M) -> (B, M, Oh, Ow)"""
    return rows.reshape(*windows.output, -1, rows.shape[1]).transpose(2, 3, 0, 1)
