import pytest

from tests.page import photo


def winner(app):
    return int(app.page.locator("[data-winner] > strong").inner_text())


def test_row_times_column_in_both_notations(visit):
    app = visit("view=affine").press("End")
    assert app.numbers("y") == [19, 22, 43, 50]
    assert app.click("o = Wi + b").numbers("y") == [19, 43, 22, 50]
    assert app.point("w", 0, 0)[0] < app.point("x", 0, 0)[0]
    assert app.type_into("w", 1, 0, "0").numbers("y") == [19, 43, 16, 32]
    assert app.press("Escape").paste("1\t0\t2\n0\t1\t2").press("End").numbers("y") == [5, 7, 24, 0, 8, 16]


def test_a_mismatch_and_the_steppers_name_what_is_on_the_board(visit):
    app = visit("view=affine&scene=shapes")
    width = app.grid("x").bounding_box()["width"]
    assert "x (2 × 3) and W (2 × 2) cannot be multiplied" in app.click("Decrease W rows").caption
    assert app.grid("x").bounding_box()["width"] >= width
    assert app.click("Decrease x cols").result == 1
    app.click("More", "o = Wi + b").press("Escape").click("Increase i rows")
    assert "W (2 × 2) and i (3 × 2) cannot be multiplied" in app.caption


def test_a_pasted_side_beyond_the_stepper_can_be_shrunk(visit):
    app = visit("view=affine&scene=shapes").paste("1 2 3 4 5 6 7 8 9 10")
    assert app.click("Decrease x cols").numbers("x") == [1, 2, 3, 4, 5, 6, 7, 8, 9]


def test_equal_weights_only_sum(visit):
    app = visit("view=affine&scene=flatten").press("End")
    assert app.numbers("y") == [127.5] * 6
    assert app.type_into("w", 0, 0, "1").numbers("y")[::3] == [255, 127.5]
    assert app.type_into("pictures", 0, 1, "2", nth=1).numbers("x")[6:] == [0, 2, 0, 0, 255, 0]


def test_the_classifier_reads_an_upload_whatever_its_grid_and_its_link_gives_the_same_score(visit):
    app = visit("view=affine").upload(photo())
    score = app.result
    assert winner(app) == 7
    app.page.get_by_role("link", name="Convolution").click()
    app.settle().page.get_by_role("button", name="8", exact=True).click()
    app.settle().page.get_by_role("link", name="Affine").click()
    assert (winner(app.settle()), app.result, visit(app.link).result) == (7, score, score)


def test_the_classifier_takes_a_bias_and_gives_the_trained_one_back(visit):
    app = visit("v=2&view=affine&scene=classifier&step=2")
    trained = app.result
    at_zero = app.type_into("b", 0, 0, "0").result
    assert app.type_into("b", 0, 0, "50").reload().result == pytest.approx(at_zero + 50, abs=0.011)
    assert winner(app) == 1
    assert app.click("Back to the trained").result == trained


def test_the_sparse_matrix_gives_the_convolution_and_both_counts(visit):
    app = visit("view=affine&scene=sparse")
    assert app.result == 18
    assert "5 as a convolution, 3,185 as an Affine layer" in app.page.inner_text("main")
    assert app.paste("1 2 3\n4 5 6\n7 8 9").numbers("w")[:8] == [-1, 0, 0, 0, 1, -1, 0, 0]
    assert "Your numbers are 3 × 3" in app.click("Classifier").page.inner_text("#notice")
    assert winner(app) == 0
