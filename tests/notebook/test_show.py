"""What `show` gives back."""

import subprocess
import sys
from html.parser import HTMLParser

import numpy as np
import pytest

from app import nn, show
from app.notebook.answer import answer_for
from app.notebook.arguments import scene_for
from tests.offline.reading import recording_in, replies_in
from tests.page import Tanoji
from tests.serving import ROOT

NINE = np.arange(9).reshape(3, 3)


def frames_in(html):
    frames, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tag == "iframe" and frames.append(dict(attributes))
    parser.feed(html)
    return frames


def test_the_frame_holds_the_file_that_is_saved(tmp_path):
    shown = show([[NINE], [-NINE]], np.ones((2, 2)), index=1, height=480)
    (frame,) = frames_in(shown._repr_html_())
    assert frame["srcdoc"] == shown.save(tmp_path / "scene.html").read_text("utf-8")
    assert "height: 480px" in frame["style"]
    note = "This is x[1] of a batch of 2. Choose another with index=."
    assert repr(shown) == f"<Tanoji: Convolution, 1×3×3 → 1×2×2>\n{note}"
    assert note in shown._repr_html_()


def test_a_layer_of_many_filters_shows_those_round_the_chosen_one():
    w, b = np.arange(70).reshape(70, 1, 1, 1), -np.arange(70)
    scene = scene_for(NINE, w, {"b": b}, None, filter=40)
    assert (np.ravel(scene.values["w"]).tolist(), scene.values["filter"]) == ([*range(32, 64)], 8)
    assert scene.values["b"] == b[32:64].tolist()
    assert "w[32:64] of 70" in scene.notes[0]
    assert answer_for([NINE * n - n for n in range(70)], scene)[0] == [(NINE * n - n).tolist() for n in range(32, 64)]


def test_a_large_output_says_so_in_the_language_asked_for():
    random = np.random.default_rng(0)
    shown = show(random.normal(size=(2, 1, 64, 64)), random.normal(size=(8, 3, 3)), lang="ja")
    batch, size = shown.notes
    assert ("バッチ" in batch, f"{len(shown.page.encode()) / 1e6:.1f} MB あります" in size) == (True, True)


def test_each_kind_opens_at_its_step_and_passes_a_float32_answer(browser):
    random = np.random.default_rng(0)
    x = (100 * random.normal(size=(2, 2, 4, 4))).astype(np.float32)
    cases = [
        (x, nn.Conv(random.normal(size=(2, 1, 3, 3)), [1, 2], pad=((0, 1), (2, 0)), groups=2)),
        (x, nn.Conv(random.normal(size=(40, 2, 3, 3)), np.arange(40))),
        (x, nn.AveragePool(3, 1)),
        (x, nn.ConvTranspose(random.normal(size=(2, 2, 2, 2)), [1, 2])),
        (x[:, 0, 0], nn.Affine(random.normal(size=(4, 3)), [1, 2, 3])),
    ]
    with browser.new_page(locale="ja-JP", reduced_motion="reduce") as page:
        for given, layer in cases:
            page.set_content(show(given, layer, index=1, step=2, lang="en", answer=layer.forward(given))._repr_html_())
            inside = Tanoji(page.locator("iframe").element_handle().content_frame(), "").settle()
            assert inside.step == 2
            assert "All " in inside.page.inner_text("body")


@pytest.mark.parametrize(
    ("options", "said"),
    [({"step": 2}, "from 1 to 1"), ({"lang": "fr"}, "en, ja"), ({"height": 9}, "400"), ({"answer": [np.nan]}, "NaN")],
)
def test_bad_options_are_named(options, said):
    with pytest.raises(ValueError, match=said):
        show(NINE, NINE, **options)


def test_the_layers_still_need_only_numpy():
    code = "import sys, app.nn; assert not {'flask', 'pydantic', 'PIL', 'app.notebook'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_the_chosen_filter_is_kept_and_a_forgotten_bias_is_found(tmp_path):
    shown = show([[1, 2], [3, 4]], [[[[1]]], [[[2]]]], [0, 0.03], filter=1, answer=[[2, 4], [6, 8]])
    shown.save(tmp_path / "scene.html")
    page = (tmp_path / "scene.html").read_text("utf-8")
    assert "filter=1" in recording_in(page)["link"]
    (found,) = replies_in(page, "mistakes")
    assert any("bias" in name for name in found["numbers"])
