"""What the Stack view shows, under a mouse, a finger and the keys."""

import pytest

MISFIT = "view=stack&input=1x28x28&layers=conv10-k5_pool_conv20-k5_pool_flatten_affine50-in400_dropout~40"
WITHIN_TABLE = """element => {
    const [inner, outer] = [element, element.closest(".body")].map((box) => box.getBoundingClientRect());
    return inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
}"""
ABOVE_TABLE = """body => [...body.querySelectorAll(".layer")].map((row) => body.scrollTop - row.offsetTop)"""


def caption_of(app):
    return app.page.get_by_test_id("caption").inner_text().replace("\u00a0", " ")


def test_a_cell_is_picked_with_the_mouse_and_moved_with_the_keys(visit):
    app = visit("view=stack&input=1x8x8&layers=conv1-k3-p1~3")
    face = app.page.locator(".stack-blocks .map").nth(2).bounding_box()
    app.page.mouse.click(face["x"] + 2, face["y"] + 2)
    assert "marked 3 × 3 pixels" in caption_of(app)
    for key in ("Shift+Tab", "Tab", "ArrowDown"):
        app.press(key)
    assert "marked 4 × 3 pixels" in caption_of(app)


@pytest.mark.parametrize("size", [(1280, 720), (390, 664)])
def test_the_current_row_and_a_mismatch_stay_in_sight_until_it_is_mended(visit, size):
    app = visit(MISFIT, size)
    for key in ("End", "Home"):
        app.press(key)
        assert all(
            app.page.locator(f".stack-table {row}").evaluate(WITHIN_TABLE) for row in ("[aria-current]", ".misfit")
        )
    assert not app.click("Make it 320").page.locator(".misfit").is_visible()


def test_in_landscape_the_top_row_is_whole_and_the_editor_is_beside_the_table(visit):
    app = visit("view=stack&input=1x8x8&layers=conv1-k3-p1~20", (844, 390)).press("End")
    body = app.page.locator(".stack-table .body")
    assert min(map(abs, body.evaluate(ABOVE_TABLE))) <= 1
    body.locator(".action button").click()
    table, editor = body.bounding_box(), app.page.locator(".layer-editor").bounding_box()
    assert table["x"] + table["width"] <= editor["x"]
