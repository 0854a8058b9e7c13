"""`tanoji.show`: a layer at work on your own numbers, inside a notebook."""

from typing import Any

from ..explain.request import written
from ..nn.windows import Padding, PadMode, Pair
from ..offline import scene_page
from ..web.assets import LANGUAGES
from .answer import answer_for
from .arguments import present, scene_for
from .settings import require_among, whole
from .shown import Shown
from .words import say, speaking

LEAST_HEIGHT, MOST_HEIGHT = 400, 4000


def show(
    x: Any,
    w: Any,
    b: Any = None,
    stride: Pair | None = None,
    pad: Padding | None = None,
    *,
    dilation: Pair | None = None,
    groups: int | None = None,
    pad_mode: PadMode | None = None,
    activation: str | None = None,
    padding: Padding | None = None,
    padding_mode: PadMode | None = None,
    bias: Any = None,
    answer: Any = None,
    index: int | None = None,
    filter: int | None = None,
    channel: int | None = None,
    step: int | None = None,
    lang: str | None = None,
    height: int = 560,
) -> Shown:
    """Step through a layer on `x`. End a notebook's cell with this, or call `.save(path)` on the result.

    x        A signal (L,), a picture (Ih, Iw), channels (C, Ih, Iw) or a batch (B, C, Ih, Iw); or a PIL image.
    w        Filters of one to four axes, or a Tanoji or PyTorch convolution, pooling or linear layer.
    b … activation
             As in `tanoji.nn.Conv`: by default no bias, stride 1 and no padding. A layer brings its own.
             `padding`, `padding_mode` and `bias` are PyTorch's names for three of them.
    answer   The output of your own code, to be checked cell by cell.
    index, filter, channel
             The picture of a batch, and the filter (a linear layer's output) or channel to open at, from 0.
    step     The step to open at, from 1.
    lang     "en" or "ja", for the page, its notes and errors. By default the page has the browser's language.
    height   Of the frame, in pixels.
    """
    windows = {"stride": stride, "pad": pad, "padding": padding, "pad_mode": pad_mode, "padding_mode": padding_mode}
    others = {"dilation": dilation, "groups": groups, "activation": activation, "b": b, "bias": bias}
    require_among("lang", lang or LANGUAGES[0], LANGUAGES)
    with speaking(lang):
        scene = scene_for(x, w, windows | others, index, filter=filter, channel=channel)
        height = whole("height", height, LEAST_HEIGHT, MOST_HEIGHT)
        opening = present({"lang": lang, "step": None if step is None else whole("step", step, 1, scene.steps)})
        attempt, remarks = (None, []) if answer is None else answer_for(answer, scene)
        remarks = [*scene.source.notes, *scene.notes, *remarks]
        page = scene_page(scene.view, scene.scene, scene.values | opening, answer=attempt)
        if page.is_cut:
            remarks.append(say("one_filter"))
        if page.is_too_large:
            remarks.append(say("large_output", megabytes=len(page.text.encode()) / 1e6))
    summary = f"{scene.title}, {written(scene.source.x.shape)} → {written(scene.output)}"
    return Shown(page.text, summary, remarks, height)
