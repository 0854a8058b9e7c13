import re

from tests.page import number


def test_training_scrubs_and_a_learned_filter_opens_on_the_picture(visit):
    app = visit("v=2&view=train&numbers=1x2x2~1_2_3_4")
    untrained = app.caption
    assert int(re.search(r"(\d+) of 360", app.press("End").caption)[1]) >= 350
    board = app.pick("filters", 1, 1, nth=5).click("Open in Convolution").page.inner_text("#space")
    assert (board.count("Filter 6"), "8 × 8, padded" in board) == (1, True)
    app.page.go_back()
    assert app.settle().click("Reset").caption == untrained


def test_training_opens_on_its_first_curves_but_a_stored_link_keeps_its_step(visit):
    app = visit("view=conv").switch_to("Train")
    assert (app.step, app.reload().step, app.click("Reset").reload().step) == (40, 40, 1)
    assert (visit("view=train").step, visit("v=2&view=train").step) == (40, 1)


def test_a_lone_point_is_a_dot_and_the_race_fits_above_its_code(visit):
    app = visit("v=2&view=train&step=1&code=1&race=1&filters=4", size=(1366, 650))
    lone = app.page.locator("[data-part=exams]")
    assert (lone.locator(".dot").count(), lone.locator("polyline").count(), app.layout_faults()) == (1, 0, [])
    app.press("ArrowRight")
    assert (lone.locator(".dot").count(), lone.locator("polyline").count(), app.layout_faults()) == (0, 1, [])


def test_the_training_race_and_a_run_that_diverges(visit):
    gap = re.search(r"at most about (\S+)\.", visit("v=2&view=train&race=1&filters=4&step=45").caption)[1]
    assert number(gap) < 1e-6
    app = visit("v=2&view=train&optimiser=sgd&rate=1000").press("End")
    assert ("diverged at step 2" in app.caption, app.step) == (True, 2)
    assert "diverged" in app.press("Home", "End").caption
