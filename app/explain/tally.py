"""Running totals, for views that show numbers being added into a grid."""

import numpy as np

from ..nn import Array
from ..reply import Matrix, Reply


class Tally(Reply):
    """After step n, the cells `cells[n]` hold `totals[n]`."""

    cells: Matrix
    totals: Matrix


def tally(cells: Array, terms: Array, size: int, overwrite: bool = False) -> Tally:
    """Step n adds `terms[n]` into the cells `cells[n]` of a grid of zeros."""
    grid, totals = np.zeros(size), np.empty(cells.shape)
    for step, (targets, added) in enumerate(zip(cells, terms, strict=True)):
        totals[step] = grid[targets] = added if overwrite else grid[targets] + added
    return {"cells": cells, "totals": totals}
