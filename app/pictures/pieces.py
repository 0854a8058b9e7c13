"""Deciding which separate pieces of ink belong to one digit."""

import numpy as np
from scipy import ndimage

from ..nn import Array
from .filters import highest
from .frame import bounds
from .marks import TOUCHING

SPECK = 0.012  # of the digit's ink
STROKE = 0.08


def gather_pieces(ink: Array, seed: Array, gap: float) -> Array:
    """The piece of ink that holds most of `seed`, and its neighbours.

    A whole stroke may lie `gap` of the digit's size away. A scrap must be nearer, and so must anything that
    runs off the edge, as desks and shadows do. Specks never count.
    """
    labels, count = ndimage.label(inked := ink > 0.2, TOUCHING)
    if count <= 1:
        return ink * highest(inked, 1)
    owners = labels[inked]
    masses = np.bincount(owners, ink[inked])
    clear_of_edge = ~np.isin(np.arange(count + 1), np.r_[labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    chosen = np.zeros(count + 1, bool)
    joining = np.arange(count + 1) == (np.bincount(owners, seed[inked]) + masses / masses.sum()).argmax()
    clear_of_edge |= not clear_of_edge[joining].all()  # the edge tells nothing if the digit itself reaches it
    digit = np.zeros_like(inked)
    while (joining > chosen).any():
        chosen |= joining
        digit[inked] = chosen[owners]
        size, shares = max(digit[bounds(digit)].shape), masses / masses[chosen].sum()
        for able, distance in ((clear_of_edge & (shares >= STROKE), gap * size), (shares >= SPECK, gap * size / 3)):
            near = owners[highest(digit, round(distance) + 1)[inked]]
            joining[near] |= able[near]
    return ink * highest(digit, 1)
