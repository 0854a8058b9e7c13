"""Boards use their space: a sweep of sizes, channels, filters and screens."""

import numpy as np
import pytest

MEASURE = """() => {
  const space = document.querySelector("#space").getBoundingClientRect();
  const board = document.querySelector("#space .centred").getBoundingClientRect();
  const grids = selector => [...document.querySelectorAll(`#space ${selector} .grid`)].filter(grid => grid.offsetWidth);
  const numbered = selector => grids(selector).filter(grid => grid.querySelector(".numbers > *")).length;
  return {
    reach: Math.max(board.width / space.width, board.height / space.height),
    area: grids("").reduce((sum, grid) => sum + grid.offsetWidth * grid.offsetHeight, 0) / space.width / space.height,
    inputs: numbered("[data-part=input]"),
    maps: numbered(".output"),
  };
}"""

# Channels, the input's side, filters, and a filter's side.
LAYERS = [
    (1, 3, 1, 2),
    (1, 5, 1, 3),
    (1, 8, 2, 2),
    (1, 8, 4, 3),
    (1, 14, 2, 2),
    (1, 28, 8, 5),
    (2, 3, 1, 2),
    (3, 5, 2, 3),
    (3, 8, 2, 2),
    (3, 28, 4, 3),
    (8, 4, 4, 1),
    (16, 6, 16, 3),
]
# Each screen, its mode, the least share of the space that grids cover, and the most input cells that must have numbers.
SCREENS = [
    ((1024, 768), "present=1", 0.2, 75),
    ((1280, 720), "present=1", 0.28, 75),
    ((1920, 1080), "present=1", 0.28, 196),
    ((1280, 720), "", 0.28, 196),
    ((1366, 650), "code=1", 0.25, 192),
    ((390, 664), "", 0.28, 75),
]


def tensor(shape, low, high):
    values = np.random.default_rng(1).integers(low, high + 1, shape)
    return "x".join(map(str, shape)) + "~" + "_".join(map(str, values.flat))


def link_to(channels, side, filters, size):
    x, w = tensor((channels, side, side), 0, 9), tensor((filters, channels, size, size), -1, 1)
    return f"v=2&view=conv&numbers={x}&w={w}"


@pytest.mark.parametrize(("screen", "mode", "least_area", "most_numbered"), SCREENS)
def test_a_convolution_fills_its_board_and_prints_the_numbers_that_fit(visit, screen, mode, least_area, most_numbered):
    app, faults = visit(mode, size=screen), {}
    for layer in LAYERS:
        channels, side = layer[:2]
        used = app.open(f"{link_to(*layer)}&{mode}").page.evaluate(MEASURE)
        is_bare = channels * side**2 <= most_numbered and (used["inputs"] < channels or not used["maps"])
        if is_bare or used["area"] < least_area or used["reach"] < 0.75 or app.layout_faults():
            faults[layer] = used, app.layout_faults()
    assert faults == {}


def test_three_channels_and_two_filters_show_both_maps_to_the_back_row(visit):
    used = visit(f"{link_to(3, 5, 2, 3)}&present=1").page.evaluate(MEASURE)
    assert (used["inputs"], used["maps"]) == (3, 2)
    assert used["area"] > 0.4


def test_a_colour_scene_keeps_its_numbers_beside_the_code(visit):
    used = visit("code=1", size=(1366, 650)).click("Examples", "Colour").page.evaluate(MEASURE)
    assert (used["inputs"], used["maps"]) == (3, 1)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_pooling_toolbar_is_one_row_on_a_small_projector(visit, lang):
    app = visit(size=(1024, 768))
    for scene in ("example", "backward", "picture", "picture-backward"):
        buttons = app.open(f"v=2&view=pooling&scene={scene}&lang={lang}").page.locator("#toolbar button:visible")
        bottoms = buttons.evaluate_all("all => all.map(button => button.getBoundingClientRect().bottom)")
        assert max(bottoms) - min(bottoms) < 10, scene


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_presenting_on_a_small_projector_adds_no_row_of_controls(visit, lang):
    tops = "all => all.map(button => button.getBoundingClientRect().top)"
    app = visit(size=(1024, 768))

    def rows():
        found = np.sort(app.page.locator(":is(#header, #toolbar) button:visible").evaluate_all(tops))
        return 1 + np.count_nonzero(np.diff(found) > 20)

    for view in ("conv", "pooling", "affine", "im2col", "stack", "backprop"):
        app.open(f"v=2&view={view}&lang={lang}")
        usual = rows()
        app.open(f"v=2&view={view}&lang={lang}&present=1")
        if app.page.locator("#toolbar").is_hidden():
            app.click("Controls" if lang == "en" else "操作")
        assert rows() <= usual, view


def test_the_products_line_up_on_their_decimal_points(visit):
    ends_of_whole_parts = """cells => cells.map((cell) => {
      const range = new Range();
      range.setStart(cell.firstChild, 0);
      range.setEnd(cell.firstChild, cell.textContent.split(".")[0].length);
      return range.getBoundingClientRect().right;
    })"""
    products = visit("v=2&view=conv&w=1x1x2x2~0.5_-0.25_1_0.125&step=3").page.locator(".sheet .term > :last-child")
    assert products.all_inner_texts() == ["2.5", "−3.25", "13", "1.875"]
    assert np.ptp(products.evaluate_all(ends_of_whole_parts)) < 4


def test_very_long_numbers_are_printed_smaller_rather_than_cut_off(visit):
    link = "v=2&view=im2col&scene=col2im&step=4&present=1&numbers=1x3x3~1_2_3_4_-55555.125_6_7_8_9"
    assert visit(link, (1024, 768)).page.locator("#panel").evaluate("panel => panel.scrollWidth <= panel.clientWidth")
