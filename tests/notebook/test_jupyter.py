"""The example notebook, run in a real Jupyter."""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.page import Tanoji
from tests.serving import ROOT

EXAMPLE = ROOT / "docs/example.ipynb"
FOLDERS = ["HOME", "TMPDIR", "IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
FLAGS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    "--expose-app-in-browser",
    "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    "--ServerApp.jpserver_extensions=jupyterlab=False",  # it looks for news, updates and extensions
]


def install(folder):
    """The package as the wheel lays it out."""
    for source, place in (("app", "."), ("static", "static"), ("templates", "templates")):
        shutil.copytree(ROOT / source, folder / "tanoji" / place)


def address_of(process, runtime):
    while process.poll() is None:
        for file in runtime.glob("jpserver-*.json"):
            with contextlib.suppress(json.JSONDecodeError):  # still being written
                return json.loads(file.read_text("utf-8"))["url"]
        time.sleep(0.1)
    raise AssertionError("Jupyter did not start")


@pytest.fixture
def jupyter(tmp_path):
    install(tmp_path / "site")
    (home := tmp_path / "home").mkdir()
    shutil.copy(EXAMPLE, home)
    token = secrets.token_hex()
    own = {"JUPYTER_TOKEN": token, "PYTHONPATH": str(tmp_path / "site"), **dict.fromkeys(FOLDERS, str(home))}
    with subprocess.Popen([sys.executable, "-m", "notebook", *FLAGS], cwd=home, env=os.environ | own) as process:
        try:
            yield address_of(process, home), token
        finally:
            process.terminate()


def scene_in(page, nth):
    frame = page.locator(".jp-OutputArea iframe").nth(nth)
    frame.scroll_into_view_if_needed()
    return Tanoji(frame.element_handle().content_frame(), "").settle()


def test_the_example_runs_and_steps(jupyter, browser):
    url, token = jupyter
    with browser.new_page(viewport={"width": 1280, "height": 900}, locale="en-US", reduced_motion="reduce") as page:
        page.set_default_timeout(30_000)
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{url}notebooks/{EXAMPLE.name}?token={token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.connectionStatus === 'connected'"
        )
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
        assert page.locator("[data-mime-type$=stderr]").all_text_contents() == []

        convolution = scene_in(page, 0)
        convolution.page.get_by_test_id("caption").click()
        results = []
        for key in ("Home", "ArrowRight", "ArrowRight", "End"):
            page.keyboard.press(key)
            results.append(convolution.settle().result)
        assert results == [0 + 8 - 5 + 1, 1 + 10 - 6 + 1, 2 + 12 - 7 + 1, 10 + 28 - 15 + 1]

        for key in "bddx":  # to Jupyter: add a cell, delete one and cut one
            page.keyboard.press(key)
        assert page.evaluate("jupyterapp.shell.currentWidget.model.cells.length") == 6

        expect(scene_in(page, 1).page.locator("body")).to_contain_text("transposing the filter", use_inner_text=True)
        pooling = scene_in(page, 2)
        assert (pooling.step, pooling.result) == (1, 5)
        assert [address for address in asked if not address.startswith((url, "data:", "blob:"))] == []


def test_the_example_stores_no_outputs():
    assert not any(cell.get("outputs") for cell in json.loads(EXAMPLE.read_text("utf-8"))["cells"])
