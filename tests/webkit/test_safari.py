import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import Keys

from tests.browser.test_layout import LINKS
from tests.browser.test_photos import turned_photo
from tests.page import Tanoji, number, photo
from tests.serving import chromium
from tests.webkit.likeness import BOXES, misplaced, unlike_share

LAPTOP, PHONE, PHONE_ON_ITS_SIDE = (1280, 720), (450, 664), (664, 360)
SLACK = 32  # px: text is measured a little differently, so a board may settle at another zoom
# The part of the screen that a saved picture shows, without what it leaves out.
SLIDE = """() => {
  const leftOut = document.querySelectorAll("#header, #toolbar, #fold, .unfold, #replies, #player");
  for (const each of leftOut) each.style.visibility = "hidden";
  const [desk, caption] = ["#desk", "#caption"].map((id) => document.querySelector(id).getBoundingClientRect());
  return [0, desk.top - 8, innerWidth, caption.bottom + 8];
}"""
FRAME_COLOUR = (0xC2, 0x18, 0x5B)
FIRST_INPUT = "[data-part=input] .grid"


def as_chromium_draws(url, size):
    with chromium() as browser:
        viewport = {"width": size[0], "height": size[1]}
        app = Tanoji(browser.new_page(viewport=viewport, locale="en-US", reduced_motion="reduce"), url)
        return [(app.open(link).page.evaluate(BOXES), Image.open(io.BytesIO(app.page.screenshot()))) for link in LINKS]


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_every_scene_opens_and_looks_as_in_chromium(safari, size):
    with ThreadPoolExecutor() as pool:  # a thread may have only one Playwright, and other tests keep theirs open
        twins = pool.submit(as_chromium_draws, safari.url, size)
        safari.resize(*size).open("").click_corner()
        drawn = [(safari.open(link).evaluate(BOXES), safari.screenshot(), safari.faults()) for link in LINKS]
    found = {}
    for link, (boxes, shot, faults), (twin_boxes, twin_shot) in zip(LINKS, drawn, twins.result(), strict=True):
        unlike = unlike_share(shot, twin_shot, block=12)
        found[link] = faults + misplaced(boxes, twin_boxes, SLACK) + [f"{unlike:.0%} is unlike"] * (unlike > 0.02)
    assert {link: faults for link, faults in found.items() if faults} == {}


def test_the_modules_are_fetched_once(safari):
    fetched = safari.open("").evaluate("() => performance.getEntriesByType('resource').map((each) => each.name)")
    assert sum("modules.json" in url for url in fetched) == 1


def test_stepping_and_typing(safari):
    safari.open("v=2&view=conv&numbers=1x3x3~1_2_3_4_5_6_7_8_9&w=1x1x2x2~1_0_0_2&step=1")
    assert number(safari.text("result")) == 1 + 2 * 5
    assert number(safari.click("Next").text("result")) == 2 + 2 * 6
    assert number(safari.press(Keys.END).text("result")) == 5 + 2 * 9
    for _ in range(2):
        if not safari.evaluate("() => document.querySelector('.editor')"):
            safari.find(FIRST_INPUT).click()  # its middle cell
            safari.settle()
    safari.press("40")
    # The Enter that confirms Japanese input, as Safari sends it.
    safari.evaluate(
        "() => document.activeElement.dispatchEvent("
        "new KeyboardEvent('keydown', { key: 'Enter', keyCode: 229, bubbles: true }))"
    )
    assert safari.find(".editor").get_property("value") == "40"
    safari.press(Keys.ENTER).find("input[type=range]").send_keys(Keys.END)
    assert number(safari.settle().text("result")) == 40 + 2 * 9


def test_an_uploaded_digit_is_read(safari, tmp_path):
    safari.open("view=network")
    for digit in (1, 7):
        (file := tmp_path / f"{digit}.png").write_bytes(photo(digit))
        safari.find("#file").send_keys(str(file))
        assert safari.settle().press(Keys.END).text("prediction").strip() == str(digit)


def test_a_large_photo_stays_upright_and_one_that_is_cut_short_is_refused(safari, tmp_path):
    safari.open("view=network")
    whole = turned_photo()
    for data in (whole, whole[:-200_000]):
        (file := tmp_path / f"{len(data)}.jpg").write_bytes(data)
        safari.find("#file").send_keys(str(file))
        assert safari.settle().text("prediction").strip() == "7"
    assert "damaged" in safari.find("#alert").text
    safari.click("Close")


@pytest.mark.parametrize("size", [LAPTOP, PHONE, PHONE_ON_ITS_SIDE], ids=["laptop", "phone", "on its side"])
def test_the_first_png_is_what_the_screen_shows(safari, size):
    saved = safari.resize(*size).open("view=conv").save("Picture (PNG)").convert("RGB")
    slide = safari.evaluate(SLIDE)
    shown = safari.settle().screenshot().crop(slide)
    assert saved.width / saved.height == pytest.approx(shown.width / shown.height, rel=0.01)
    assert unlike_share(shown, saved, block=4) < 0.002

    scale = saved.width / shown.width
    box = safari.evaluate("() => document.querySelector('[data-testid=filter-box]').getBoundingClientRect()")
    for side, (across, down) in {"left": (0, 0.3), "right": (1, 0.3), "top": (0.3, 0), "bottom": (0.3, 1)}.items():
        x, y = box["x"] + across * box["width"], box["y"] + down * box["height"] - slide[1]
        around = np.asarray(saved.crop([scale * edge for edge in (x - 4, y - 4, x + 4, y + 4)]))
        assert (around == FRAME_COLOUR).all(axis=2).any(), side


def test_the_first_frame_of_a_gif_has_its_shading(safari):
    gif = safari.open("v=2&view=conv&stride=6&step=1").save("Animation (GIF)")
    slide = safari.evaluate(SLIDE)
    assert gif.n_frames == 4
    assert unlike_share(safari.settle().screenshot().crop(slide), gif, block=8) < 0.002


def test_dialogs_and_menus_are_as_tall_as_their_contents_and_close(safari):
    spare = """(selector) => {
      const box = document.querySelector(selector), { height } = box.getBoundingClientRect();
      box.style.bottom = "auto";
      box.style.height = "auto";
      return height - box.getBoundingClientRect().height;
    }"""
    safari.open("view=conv")
    for opener, selector in [("Share", "dialog[open]"), ("Draw", "dialog[open]"), ("More", ":popover-open")]:
        assert safari.click(opener).evaluate(spare, selector) == pytest.approx(0, abs=1), opener
        assert not safari.click_corner().driver.find_elements("css selector", selector), opener
