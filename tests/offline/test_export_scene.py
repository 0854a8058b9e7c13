"""One scene, saved from Python."""

import asyncio
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.signal import correlate2d

from app.offline import scene_page
from tests.offline.reading import recording_in, replies_in
from tests.serving import ROOT

X, W = np.arange(9).reshape(3, 3), np.arange(4).reshape(2, 2)
SMALL = {"numbers": [X.tolist()], "w": [[W.tolist()]], "b": [0]}
VIEWS = {file.parent.name for file in ROOT.glob("static/js/views/*/index.js")}
UNCHANGED = """
import numpy, scipy.linalg, threadpoolctl, threading
from PIL import Image

def settings():
    threads = {pool["filepath"]: pool["num_threads"] for pool in threadpoolctl.threadpool_info()}
    return threads, Image.MAX_IMAGE_PIXELS, Image.core.get_block_size(), threading.active_count()

threadpoolctl.threadpool_limits(2)
before = settings()
from app.offline import scene_page
scene_page("conv", None, {})
assert settings() == before, (before, settings())
"""


def test_the_page_holds_the_convolution_of_the_numbers_given():
    rng = np.random.default_rng(15)
    x, w = rng.normal(size=(6, 5)), rng.normal(size=(3, 2)) * 1e-7
    page = scene_page(
        "conv", None, {"numbers": x.tolist(), "w": w.tolist(), "b": [0.5], "stride": 2, "pad": [1, 0]}
    ).text
    (reply,) = replies_in(page, "conv")
    expected = correlate2d(np.pad(x, [(1, 1), (0, 0)]), w, "valid")[::2, ::2] + 0.5
    np.testing.assert_allclose(np.reshape(reply["y"], expected.shape), expected, rtol=0, atol=1e-13)
    assert len(page.encode()) <= 1_000_000


@pytest.mark.parametrize("view", sorted(VIEWS - {"train"}))  # a whole run is slow, and a lesson has one
def test_every_view_runs_in_the_engine(view):
    """Its modules may not touch the document as they load, and QuickJS cannot `export const [a, b]`."""
    recording = recording_in(scene_page(view, None, {}).text)
    assert f"view={view}" in recording["link"].split("&")
    assert recording["replies"]


def test_a_scene_takes_its_own_keys_or_its_arrays():
    x, w = [[1, 2, 3]], [[1, 0], [0, 1], [2, -1]]
    by_key = scene_page("affine", "product", {"ax": x, "aw": w, "ab": [1, 2]}).text
    assert replies_in(by_key, "affine")[0]["y"] == [[8, 1]]
    assert replies_in(scene_page("affine", "product", {"x": x, "w": w, "b": [1, 2]}).text, "affine")[0]["y"] == [[8, 1]]


def test_an_answer_opens_at_its_first_wrong_cell_with_its_diagnosis():
    flipped = correlate2d(X, W[::-1, ::-1], "valid")
    assert "flip" in " ".join(replies_in(scene_page("conv", None, SMALL, flipped).text, "mistakes")[0]["numbers"])
    recording = recording_in(scene_page("conv", None, SMALL, [[19, 25], [0, 43]]).text)
    assert recording["attempt"]["values"] == [19, 25, 0, 43]
    assert "step=3" in recording["link"].split("&")


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_language_that_is_asked_for_is_kept(lang):
    assert f"lang={lang}" in recording_in(scene_page("conv", None, {"lang": lang}).text)["link"]


@pytest.mark.parametrize(
    ("view", "values", "words"),
    [
        ("convolution", {}, 'no view "convolution"'),
        ("conv", {"strid": 2}, 'no setting "strid"'),
        ("conv", {"stride": [0, 1]}, "[0,1] as stride"),
        ("conv", {"numbers": [[float("nan")]]}, "numbers holds NaN"),
        ("conv", {"numbers": np.zeros((2, 500)).tolist()}, "500"),
        ("conv", {**SMALL, "w": np.ones((4, 4)).tolist()}, "4 × 4"),
        ("conv", {**SMALL, "w": np.ones((4, 4)).tolist(), "lang": "ja"}, "収まりません"),
        ("transposed", {"tpad": 5}, "crop the whole output"),
    ],
)
def test_a_refusal_names_its_cause(view, values, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        scene_page(view, None, values)


def test_any_thread_and_a_running_loop_give_the_same_page():
    async def in_a_loop():
        return scene_page("conv", None, SMALL)

    with ThreadPoolExecutor(3) as threads:
        pages = set(threads.map(lambda _: asyncio.run(in_a_loop()), range(3)))
    assert pages == {scene_page("conv", None, SMALL)}


def test_the_callers_process_is_left_as_it_was():
    ended = subprocess.run([sys.executable, "-c", UNCHANGED], cwd=ROOT, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
