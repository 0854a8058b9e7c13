import os
import shutil

import pytest

from tests.webkit.safari import Safari, webkit


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("WebKit is not installed. `./run setup` installs it on Debian, or names the packages.")
    with webkit(tmp_path_factory.mktemp("webkit")) as launched:
        yield launched


@pytest.fixture
def safari(server, driver):
    """A first visit at a laptop's size. Any script error or alert fails the test."""
    driver.get("about:blank")
    app = Safari(driver, server.url).resize(1280, 720)
    yield app
    faults = app.faults()
    app.evaluate("() => localStorage.clear()")
    assert faults == []
