"""Check my answer, copying, and chaining layers."""

import pytest

X = "1 2 0\n0 3 1\n4 0 2"
WITHOUT_CLIPBOARD = """() => {
    delete Navigator.prototype.clipboard;
    addEventListener("copy", (event) => (window.copied = event.target.value));
}"""


@pytest.fixture
def small(visit):
    """The edge filters on X give [[4, −4], [−1, 0]] and [[0, 2], [1, −2]]."""
    return visit("v=2&view=conv").paste(X)


def check(tanoji, answer):
    tanoji.click("More", "Check my answer").page.locator("dialog textarea").fill(answer)
    return tanoji.press("Control+Enter").text("verdict")


def test_wrong_cells_open_and_the_verdict_follows_the_scene(small):
    assert "3 of 4 right" in check(small, "4 -4\n-1 9")
    assert "mistake" not in small.text("verdict")
    assert small.numbers("output") == [4, -4, -1, 0]
    assert (small.step, small.result) == (4, 0)
    assert "You had 9 here, but it is 0." in small.caption
    assert "You had" not in small.pick("output", 0, 0).caption
    with small.delaying():
        small.page.mouse.click(*small.point("input", 2, 2))
        small.page.keyboard.type("11\n")
        assert "right" not in small.text("verdict")
    assert "All 4 are right" in small.text("verdict")
    assert "3 of 4 right" in small.press("Control+z").text("verdict")
    assert small.switch_to("im2col").page.get_by_test_id("verdict").count() == 0


def test_a_mistake_is_named_for_an_answer_and_a_guess(small):
    assert "flipping the filter" in check(small, "[[[-4, 4], [1, 0]], [[0, -2], [-1, 2]]]")
    assert "shape is 3 × 3" in check(small, X)
    small.press("Home", "q").page.get_by_test_id("question").locator("input").fill("4")
    with small.delaying("**/api/mistakes"):
        small.page.keyboard.press("Enter")
        assert small.caption.startswith("It is −4, not 4.")
        assert "flipping" not in small.caption
    assert "flipping the filter" in small.caption
    assert "flipping" not in small.press("PageDown").caption


def test_a_grid_is_copied_without_padding_and_never_with_a_hidden_answer(visit):
    tanoji = visit("v=2&view=conv&pad=1").paste(X)
    tanoji.page.evaluate(WITHOUT_CLIPBOARD)
    tanoji.pick("input", 1, 1).press("Control+c")
    assert tanoji.page.evaluate("copied") == X.replace(" ", "\t")
    tanoji.press("q").pick("output", 0, 0).press("Control+c")
    assert "still hidden" in tanoji.alert
    tanoji.click("Close", "More", "Copy a grid", "NumPy")
    assert tanoji.page.locator("option", has_text="Whole result").is_disabled()
    tanoji.page.locator("select").select_option(label="Bias, 2")
    tanoji.page.get_by_role("button", name="Copy", exact=True).click()
    assert tanoji.page.evaluate("copied") == "np.array([0, 0])"


def test_the_output_becomes_the_next_input_in_one_undo(small):
    small.click("More", "Pooling")
    assert (small.view, small.numbers("input"), small.result) == ("pooling", [4, -4, -1, 0], 4)
    small.press("Control+z")
    assert (small.view, small.numbers("input")) == ("conv", [1, 2, 0, 0, 3, 1, 4, 0, 2])
    small.paste("1000000 -1000000\n1000000 -1000000").click("More", "Convolution")
    assert "must lie within ±1,000,000" in small.alert
