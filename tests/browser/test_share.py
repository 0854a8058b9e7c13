import io
import re
import runpy

import numpy as np
import pytest
import segno
from PIL import Image

from tests.page import photo

ADDRESSES = ["http://192.0.2.1:8000/", "http://198.51.100.7:8000/"]  # reserved for examples, and never contacted


def in_classroom(app):
    app.page.route("**/api/addresses", lambda route: route.fulfill(json={"addresses": ADDRESSES}))
    return app.click("Share")


def scanned(app):
    """The link in the code, once the squares on the screen are known to spell it."""
    code = app.page.get_by_test_id("qr")
    link = code.get_attribute("data-link")
    modules = np.pad(segno.make_qr(link, error="L").matrix, 4)
    seen = Image.open(io.BytesIO(code.locator("svg").screenshot())).convert("L").resize(modules.shape, Image.NEAREST)
    assert ((np.asarray(seen) < 128) == modules).all()
    return link


def download(app, name):
    with app.page.expect_download(timeout=120_000) as waiting:
        app.button(name).click()
    return waiting.value.path()


def test_without_classroom_share_offers_no_code_and_says_how_to_get_one(visit):
    app = visit(permissions=["clipboard-read"])
    with app.delaying():
        app.button("Share").dblclick()
    assert app.click("Copy").page.get_by_role("dialog").count() == 1
    assert "--classroom" in app.page.get_by_role("dialog").inner_text()
    assert app.page.get_by_test_id("qr").count() == 0
    assert app.page.evaluate("navigator.clipboard.readText()") == f"{app.url}#v=2&view=conv&step=2"


def test_the_code_holds_the_scene_at_the_chosen_address_or_says_what_it_leaves_out(visit):
    app = visit().upload(photo())
    link = app.link.partition("&digit=")[0]
    assert scanned(in_classroom(app)) == f"{ADDRESSES[0]}#{link}"
    assert "leaves out the picture’s fine detail." in app.page.get_by_role("dialog").inner_text()
    app.page.get_by_role("radio").last.check()
    assert scanned(app.settle()) == f"{ADDRESSES[1]}#{link}"
    app.press("Escape").click("64", "Edges", "Sobel", "Share")
    assert "leaves out the picture." in app.page.get_by_role("dialog").inner_text()
    assert (app.paste_link(scanned(app).partition("#")[2]).alert, app.button("Sobel").is_visible()) == ("", True)


@pytest.mark.parametrize("link", ["step=23", "view=train&step=40", "view=network"])
def test_the_png_looks_like_the_desk(visit, link):
    app = visit(link)
    top = app.page.locator("#desk").bounding_box()["y"] - 8
    screen = Image.open(io.BytesIO(app.page.screenshot())).convert("L")
    saved = Image.open(download(app.click("Share"), "PNG")).convert("L")
    part = screen.crop((0, top, 1280, top + saved.height / 2))
    assert saved.width == 2560
    assert np.corrcoef(*(np.ravel(picture.resize((160, 70))) for picture in (saved, part)))[0, 1] > 0.95


def test_the_gif_has_a_frame_for_each_step_and_the_scene_stays(visit):
    app = visit("stride=4&step=3").click("Share")
    with Image.open(download(app, "GIF")) as gif:
        assert gif.n_frames == 4
    assert app.press("Escape").step == 3


def test_every_view_gives_a_script_that_runs_and_a_worksheet(visit):
    app = visit()
    for view in ("conv", "affine", "shift", "im2col", "transposed", "network", "backprop", "train"):
        app.paste_link(f"view={view}")
        shown = None if view in ("transposed", "backprop", "train") else app.result
        y = runpy.run_path(download(app.click("Share"), "NumPy script"))["y"]
        assert shown is None or np.isclose(y, shown, atol=1e-3).any(), view
        questions, answers = app.click("Worksheet").page.locator(".paper").all()
        assert set(questions.locator(".blank").all_inner_texts()) == {""}, view
        assert all(answers.locator(".blank").all_inner_texts()), view


def test_a_phone_records_a_gif_of_every_step(visit):
    app = visit("view=transposed", (390, 664)).click("Menu", "Share")
    with Image.open(download(app, "GIF")) as gif:
        assert gif.n_frames == int(app.page.get_attribute("[type=range]", "max"))


def test_an_error_shows_in_front_of_the_dialog_and_can_be_retried_there(visit):
    app = visit().click("Share")
    with app.offline():
        assert "does not answer" in app.click("Worksheet").alert
    assert app.click("Retry").page.locator(".paper").count() == 2
    assert "not a picture" in app.press("Escape").upload(b"seven").alert


def test_a_worksheet_spells_out_same_padding_and_uses_the_selected_filter(visit):
    paper = visit("pad=same&filter=1").click("Share", "Worksheet").page.locator(".paper").first
    assert "padding 0 above, 1 below, 0 left and 1 right" in paper.inner_text()
    assert paper.locator("figure", has_text="2 × 2").locator(".numbers > *").all_inner_texts() == ["−1", "−1", "1", "1"]


def test_a_worksheet_deals_new_numbers_takes_them_back_and_prints_as_two_pages(visit):
    app = visit().click("Share", "Worksheet")
    answers = app.page.locator(".paper").last
    first = answers.inner_text()
    assert answers.locator(".paper-sizes .blank").all_inner_texts() == ["2", "7", "7", "8", "2", "10"]
    app.click("New numbers")
    assert answers.inner_text() != first
    app.click("The scene’s numbers")
    assert answers.inner_text() == first
    assert len(re.findall(rb"/Type\s*/Page\b", app.page.pdf(format="A4"))) == 2
