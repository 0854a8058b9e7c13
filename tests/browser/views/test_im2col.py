import re

from tests.page import photo

NINE = "numbers=1x3x3~1_2_3_4_5_6_7_8_9"
COUNTING = list(range(1, 10))


def im2col(visit, keys):
    return visit(f"v=2&view=im2col&{keys}")


def test_both_loop_orders_fill_the_same_cols(visit):
    app = im2col(visit, f"code=1&{NINE}")
    assert app.numbers("cols") == [1, 2, 4, 5]
    whole = app.press("End").numbers("cols")
    assert app.click("offset").numbers("cols") == [1, 2, 4, 5] == whole[::4]
    assert "windows.under" in app.page.locator(".listing .lit").first.inner_text()
    assert "4 copies" in app.pick("input", 1, 1).caption
    labels = app.click("Two pictures").page.locator("[data-part=cols] .row-labels").first
    assert labels.inner_text().split()[:3] == ["1A", "1B", "2A"]


def test_either_picture_of_a_batch_can_be_edited(visit):
    app = im2col(visit, "batch=1").paste("1 2 3\n4 5 6")
    assert app.numbers("input", 1) == [3, 2, 1, 6, 5, 4]
    assert app.type_into("input", 0, 0, ".5", nth=1).numbers("input") == [1, 2, 0.5, 4, 5, 6]
    app.page.keyboard.type("7")
    assert app.press("Enter").numbers("input", 1) == [7, 2, 1, 6, 5, 4]


def test_one_product_pages_through_its_terms_and_follows_the_panel(visit):
    terms = list(range(1, 26))
    values = "_".join(map(str, terms))
    app = im2col(visit, f"scene=product&numbers=1x5x5~{values}&w=1x1x5x5~{values}")
    assert app.numbers("cols") == app.numbers("w") == terms[:9]
    assert app.click("Show the next columns").numbers("cols") == app.numbers("w") == terms[9:18]
    assert app.pick("w", 8, 0).page.locator("#panel .pointed").inner_text().split()[-1] == str(18 * 18)
    for _ in range(2):
        app.page.locator("#panel .fold [data-pressable]").first.click()
        assert int(app.settle().page.locator("#panel .pointed .pixel").inner_text()) in app.numbers("cols")


def test_a_cell_of_rows_is_graded_before_the_activation(visit):
    app = im2col(visit, f"scene=product&{NINE}&b=2~-5_0&activation=relu&step=2&quiz=1&asking=1")
    app.page.get_by_label("Your answer").fill("-3")
    assert app.press("Enter").caption.startswith("Right: −3")
    assert app.numbers("rows")[0] == app.result == -3


def test_col2im_adds_and_overwriting_loses(visit):
    app = im2col(visit, f"scene=col2im&{NINE}").press("End")
    assert app.numbers("output") == [1, 4, 3, 8, 20, 12, 7, 16, 9]
    app.page.get_by_role("button", name="=", exact=True).click()
    assert "3 of 4 are lost" in app.settle().caption


def test_col2im_takes_numbers_inside_its_padding_and_then_cuts_it_off(visit):
    app = im2col(visit, "scene=col2im&pad=1").paste("0 0 0\n0 0 0\n0 0 0").pick("input", 1, 1)
    for value in COUNTING:
        app.page.keyboard.type(str(value))
        app.page.keyboard.press("Tab")
    assert app.settle().press("End").numbers("output") == [4 * value for value in COUNTING]
    assert "5 × 5 becomes 3 × 3" in app.caption


def test_the_race_prints_both_times(visit):
    board = im2col(visit, "scene=race").click("Time it again").page.inner_text("#space")
    assert len(re.findall(r"[\d.]+ ms", board)) == 2
    assert "difference over all cells: 0" in board


def test_an_upload_keeps_its_numbers_on_a_projector(visit):
    app = visit("v=2&view=im2col&scene=col2im&present=1", size=(1920, 1080)).upload(photo()).press("End")
    assert len(app.numbers("output")) == 14 * 14


def test_both_racers_keep_their_numbers_on_a_phone(visit):
    app = visit("v=2&view=im2col&scene=race", size=(390, 664))
    assert len(app.numbers("loop")) == 7 * 7
    assert app.numbers("loop") == app.numbers("im2col")
