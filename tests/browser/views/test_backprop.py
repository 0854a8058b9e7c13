import pytest

from tests.page import number, photo


def loss(app):
    return number(app.page.inner_text(".loss-value"))


def test_a_nudge_agrees_with_the_gradient_and_a_step_lowers_the_loss(visit):
    app = visit("v=2&view=backprop&scene=picture").pick("w", 1, 1).click("Nudge")
    assert app.result == pytest.approx(app.numbers("grad_w")[3], abs=0.01)
    losses = [loss(app.click("Take a step")) for _ in range(3)]
    assert losses[0] > losses[1] > losses[2]


def test_editing_grad_y_moves_the_target_and_a_pasted_block_becomes_x(visit):
    app = visit("v=2&view=backprop").type_into("grad_y", 0, 0, "5")
    assert (app.numbers("target")[0], app.numbers("grad_w")) == (1 - 5, [5, 10, 0, 5])
    assert app.press("Escape").paste("1 2 3\n4 5 6").numbers("y") == [9, 11]


def test_nudge_shows_that_it_is_on_and_works_after_back(visit):
    app = visit("v=2&view=backprop")
    presses = ["Nudge", "Back", "Nudge", "Nudge"]
    seen = [(app.click(name).button("Nudge").get_attribute("aria-pressed"), "±" in app.caption) for name in presses]
    assert seen == [("true", True), ("false", False)] * 2


def test_reset_after_the_last_step_and_an_upload_both_start_afresh(visit):
    app = visit("v=2&view=backprop&scene=picture&descents=30")
    assert app.button("Take a step").get_attribute("aria-disabled") == "true"
    assert loss(app) < loss(app.click("Reset")) == 30
    link = app.type_into("target", 0, 0, "9").click("Take a step").upload(photo()).link
    assert ("target=" in link, "descents=" in link) == (False, False)
