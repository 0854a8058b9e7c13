import pytest

from tests.page import Tanoji


@pytest.fixture
def visit(server, browser):
    """Opens a link in a new browser. Any script error, or any request to another host, fails the test."""
    contexts, faults = [], []

    def open_link(link="", size=(1280, 720), **options):
        defaults = {"locale": "en-US", "reduced_motion": "reduce", "viewport": {"width": size[0], "height": size[1]}}
        contexts.append(browser.new_context(**defaults | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on(
            "request", lambda asked: asked.url.startswith((server.url, "data:", "blob:")) or faults.append(asked.url)
        )
        return Tanoji(page, server.url).open(link)

    yield open_link
    for context in contexts:
        context.close()
    assert faults == []
