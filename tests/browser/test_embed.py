"""The page away from its own tab: in another site's frame, and as a saved file."""

import html
from html.parser import HTMLParser

import pytest

from tests.browser.test_layout import LINKS, faults_of
from tests.browser.test_saved_file import save
from tests.page import LINK_MS, Tanoji

SCENE = "v=2&view=conv&numbers=1x3x3~0_1_2_3_4_5_6_7_8&w=1x1x2x2~0_1_2_3&step=1"
RESULTS = [19, 25, 37, 43]


class Framed(Tanoji):
    """In the middle of a long page, with its top out of sight."""

    def __init__(self, app, folder, frame):
        self.host = app.page
        file = folder / "course.html"
        file.write_text(f'<meta charset="utf-8"><div style="padding: 1000px 0">{frame}</div>', "utf-8")
        self.host.goto(file.as_uri())
        self.host.evaluate("scrollTo(0, 1100)")
        self.page = self.host.frames[1]
        self.page.wait_for_selector("#caption:not(:empty)")
        self.before = self.host_state()
        self.settle()

    def host_state(self):
        self.host.wait_for_timeout(LINK_MS)
        return self.host.evaluate("[scrollY, history.length, location.href]")

    def press(self, *keys):
        for key in keys:
            self.host.keyboard.press(key)
            self.settle()
        return self

    def click(self, *names):
        """Playwright's own click would scroll the host."""
        for name in names:
            self.button(name).dispatch_event("click")
            self.settle()
        return self

    def results(self):
        self.page.get_by_test_id("caption").click()
        return [self.press(key).result for key in ("Home", "PageDown", "PageDown", "PageDown")]


@pytest.fixture
def blank(browser):
    """A tab that may open files. Any script error fails the test."""
    page, faults = browser.new_page(locale="en-US", reduced_motion="reduce"), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    yield Tanoji(page, "")
    page.close()
    assert faults == []


def from_disk(blank, file):
    blank.page.goto(file.as_uri())
    blank.page.wait_for_selector("#caption:not(:empty)")
    return blank.settle()


def buttons(app, within):
    return app.page.locator(f"{within} :is(button, a):visible").all_inner_texts()


def test_the_line_from_share_embeds_the_scene_and_leaves_its_host_alone(visit, blank, tmp_path):
    app, tags = visit(SCENE).click("Share"), []
    app.page.get_by_text("Embed in a web page").click()
    assert "Only this computer can reach this address" in app.text("embed")
    link, line = (app.page.get_by_label(name).input_value() for name in ("Link to this scene", "HTML that embeds"))
    parser = HTMLParser()
    parser.handle_starttag = lambda _, attributes: tags.append(dict(attributes))
    parser.feed(line)
    assert [(tag["src"], tag["title"]) for tag in tags] == [(f"{link}&embed=1", "Convolution · Tanoji")]
    assert "&view" not in line

    framed = Framed(blank, tmp_path, line)
    assert not framed.page.locator("#header, .offer").filter(visible=True).count()
    assert framed.results() == RESULTS
    whole = framed.page.get_by_role("link", name="Open in Tanoji")
    assert whole.evaluate("link => [link.href, link.target]") == [link.replace("step=1", "step=4"), "_blank"]
    framed.click("More", "Check my answer").press("Escape").click("More", "Pooling")
    assert framed.view == "pooling"
    framed.click("More", "Settings", "Examples")
    framed.page.locator(".examples .item").first.dispatch_event("click")
    assert framed.settle().host_state() == framed.before
    assert framed.page.url.endswith("&embed=1")

    framed.press("Escape").host.mouse.wheel(0, 200)
    framed.host.wait_for_function("scrollY > 1100")


def test_every_scene_fits_the_smallest_frame(visit):
    assert faults_of(visit("embed=1", (640, 400)), [f"{link}&lang=ja&embed=1" for link in LINKS]) == {}


def test_transposed_fits_a_frame_beside_its_code(visit):
    links = [f"{link}&lang=ja&code=1&embed=1" for link in LINKS if "transposed" in link]
    assert faults_of(visit("embed=1", (900, 520)), links) == {}


def test_a_saved_scene_offers_only_what_it_can_answer_and_keeps_its_place(visit, blank, tmp_path):
    app = from_disk(blank, save(visit(SCENE), tmp_path / "saved.html"))
    assert buttons(app, ":is(header, main)") == ["日本語", "Present", "Code", "More"]
    assert "saved copy" in app.text("saved-note")
    app.pick("input", 1, 1).pick("input", 1, 1).press("7")
    assert not app.page.locator(".editor").count()
    app.press("Escape", "PageDown").reload().page.wait_for_selector("#caption:not(:empty)")
    assert app.settle().result == RESULTS[1]
    offered = buttons(app.click("More"), ".menu")
    assert "Check my answer" in offered
    assert not {"Undo", "Pooling", "+"} & {*offered}


@pytest.mark.parametrize("view", ["stack", "network"])
def test_a_saved_board_has_no_editor(visit, blank, tmp_path, view):
    editors = "#desk :is(.live-pad, .stack-onward, .action button):visible"
    served = visit(f"view={view}")
    assert served.page.locator(editors).count()
    assert not from_disk(blank, save(served, tmp_path / "saved.html")).page.locator(editors).count()


def test_a_saved_scene_works_in_a_sandbox(visit, blank, tmp_path):
    page = html.escape(save(visit(SCENE), tmp_path / "saved.html").read_text("utf-8"))
    framed = Framed(
        blank, tmp_path, f'<iframe sandbox="allow-scripts" width="900" height="520" srcdoc="{page}"></iframe>'
    )
    assert framed.results() == RESULTS
    assert not framed.page.locator("#header, .open-whole").filter(visible=True).count()
    field = framed.press("Home", "q").page.get_by_test_id("question").get_by_role("textbox")
    field.fill(str(RESULTS[framed.step - 1]))
    assert framed.press("Enter").page.get_attribute("#caption", "data-verdict") == "right"
    assert framed.click("More", "日本語").page.get_attribute("html", "lang") == "ja"
    assert framed.host_state() == framed.before


def test_a_saved_lesson_ends_by_starting_again(visit, blank, tmp_path):
    app = from_disk(blank, save(visit("lesson=window"), tmp_path / "saved.html"))
    first = app.caption
    app.press("End", "PageDown").page.wait_for_timeout(LINK_MS)
    assert (app.alert, buttons(app, "#replies")) == ("", ["Start again"])
    assert app.click("Start again").caption == first
