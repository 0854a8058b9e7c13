import json
from pathlib import Path

import pytest

from tests.page import photo

FROZEN = json.loads(Path(__file__).with_name("links-v1.json").read_text("utf-8"))


@pytest.mark.parametrize("stored", FROZEN, ids=[stored["name"] for stored in FROZEN])
def test_version_1_links_open_whole(visit, stored):
    """These links are frozen. A release that cannot open one needs a migration, not a new fixture."""
    app = visit(stored["link"])
    assert (app.alert, app.step) == ("", stored["step"])
    assert stored["shows"] in app.page.inner_text("body")
    assert "result" not in stored or app.result == stored["result"]


def test_reload_and_a_pasted_link_restore_the_scene(visit):
    app = visit().upload(photo()).click("Edges", "Blur", "Increase Stride", "None", "tanh").press("PageDown")
    scene = (app.step, app.text("dot-product"), app.numbers("input"))
    for again in (app.reload(), visit(app.link)):
        assert (again.step, again.text("dot-product"), again.numbers("input")) == scene


def test_the_picture_follows_from_view_to_view_and_back_returns(visit):
    app = visit().upload(photo()).press("PageDown")
    x, step = app.numbers("input"), app.step
    app.page.get_by_role("link", name="im2col").click()
    assert app.settle().numbers("input") == x
    app.page.get_by_role("link", name="Affine").click()
    assert "for 7" in app.settle().caption
    app.page.go_back()
    app.page.go_back()
    assert (app.settle().page.get_attribute("main", "data-view"), app.step) == ("conv", step)


@pytest.mark.parametrize("link", ["v=1&x=1x8x8~zAAEFDQ", "view=transposed&tpad=9", "view=affine&scene=x", "%%%"])
def test_a_damaged_link_says_so_and_opens_the_default_scene(visit, link):
    app = visit(link)
    assert "damaged" in app.alert
    assert app.result == 18
    assert app.link.startswith("v=1&view=conv")


def test_a_stopped_server_loses_nothing_and_can_be_retried(visit):
    app = visit()
    app.page.route("**/api/**", lambda route: route.abort())
    assert "does not answer" in app.click("Increase Stride").alert
    assert (app.result, app.press("PageDown").result) == (18, 10)
    app.page.unroute("**/api/**")
    assert "/ 2⌋" in app.click("Retry").page.inner_text("main")


def test_a_slow_server_never_pairs_new_settings_with_old_numbers(visit):
    app, held = visit(), []
    app.page.route("**/api/conv", lambda route: held.append(route))
    for _ in range(3):
        app.button("Increase Size").click()
    assert app.page.get_attribute("main", "aria-busy") == "true"
    assert "(1×4)(4×2)" in app.text("dot-product")
    app.page.wait_for_timeout(200)
    for route in reversed(held):
        route.continue_()
    assert "(1×25)(25×2)" in app.settle().text("dot-product")


def test_the_language_comes_from_the_browser_and_can_be_switched(visit):
    app = visit(locale="ja-JP").press("PageDown")
    assert "フィルタ" in app.caption
    assert "filter" in app.click("English").caption
    assert (app.step, app.reload().page.get_attribute("html", "lang")) == (3, "en")


def test_present_mode_survives_the_keys_that_clickers_send(visit):
    app = visit().click("Present").press("PageDown", "F5", "Escape")
    assert (app.step, app.page.locator("#toolbar").is_visible()) == (3, False)
    assert app.press("b").page.locator(".blanked").count() == 1
    assert (app.press("PageDown").step, app.page.locator(".blanked").count()) == (3, 0)
    assert app.click("Controls", "Present").page.locator(".present").count() == 0


def test_the_opening_scene_has_32_px_numbers_on_a_projector(visit):
    cells = visit("present=1").page.locator("#panel :is(.numbers span, .lines span:not([data-label]))")
    assert min(cells.evaluate_all("cells => cells.map(cell => parseFloat(getComputedStyle(cell).fontSize))")) >= 32


def test_question_mark_lists_the_keys(visit):
    assert "PageDown" in visit().press("?").page.get_by_role("dialog").inner_text()


def test_any_scene_can_ask_before_it_shows(visit):
    app = visit("code=1&step=8").press("q")
    assert "25" not in app.page.inner_text("#stage")
    assert (app.text("result"), len(app.numbers("output"))) == ("?", 8)
    app.page.get_by_label("Your answer").fill("２４")
    assert "It is 25, not 24" in app.press("Enter").caption
    assert (app.press("PageDown").text("result"), app.press("PageDown").result) == ("?", -11)


def test_the_network_gets_an_upload_in_full_detail_from_any_view(visit):
    direct, app = visit("view=network").upload(photo()).result, visit("view=network")
    app.page.get_by_role("link", name="Convolution", exact=True).click()
    app.settle().upload(photo())
    for _ in range(2):
        app.page.get_by_role("link", name="Network").click()
        assert app.settle().result == direct
        app.click("Open in Convolution")


def test_a_phone_shows_the_window_and_its_sum_together(visit):
    app = visit(size=(390, 844)).upload(photo())
    picture, panel, footer = (app.page.locator(name).bounding_box() for name in (".channels", "#panel", "#player"))
    assert 0 < panel["y"] + panel["height"] - picture["y"] < 844 - footer["height"]


def test_undo_returns_to_another_view_after_a_change_of_language(visit):
    app = visit("view=affine").type_into("x", 0, 0, "9")
    app.page.get_by_role("link", name="Convolution", exact=True).click()
    assert app.settle().click("日本語").press("Control+z").result == 19
