"""How far two drawings of a page differ."""

import numpy as np
from PIL import Image
from scipy.ndimage import maximum_filter, minimum_filter

BOXES = """() => [...document.querySelectorAll("#header, #toolbar, #footer, [data-part], dialog[open], :popover-open")]
  .map((part) => [part.dataset.part || part.id || part.localName, part.getBoundingClientRect()])
  .filter(([, box]) => box.width && box.height)
  .map(([name, box]) => [name, [box.left, box.top, box.right, box.bottom].map(Math.round)])"""


def misplaced(ours, theirs, slack):
    """The parts of which an edge is more than `slack` px from its twin's."""
    names = [[name for name, _ in boxes] for boxes in (ours, theirs)]
    if names[0] != names[1]:
        return names
    pairs = zip(ours, theirs, strict=True)
    return [(name, box, twin) for (name, box), (_, twin) in pairs if np.abs(np.subtract(box, twin)).max() > slack]


def unlike_share(ours, theirs, block):
    """The share of `block` px squares whose colour is nowhere near that place in the other picture."""
    size = (ours.width // block, ours.height // block)
    pair = [np.asarray(each.convert("RGB").resize(size, Image.Resampling.BOX), int) for each in (ours, theirs)]
    unlike = [
        (one > maximum_filter(other, (3, 3, 1)) + 48) | (one < minimum_filter(other, (3, 3, 1)) - 48)
        for one, other in (pair, pair[::-1])
    ]
    return float(np.any(unlike, axis=(0, 3)).mean())
