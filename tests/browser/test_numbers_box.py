"""The Your numbers box, as a lecturer uses it."""

import io

import numpy as np
from playwright.sync_api import expect

from app.limits import NUMBERS_FILE_BYTES

CHOOSE_ZEROS = """(picker, size) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([new Uint8Array(size)], "x.csv"));
    Object.assign(picker, { files: chosen.files }).dispatchEvent(new Event("change"));
}"""


def open_box(app):
    app.page.get_by_test_id("own-numbers").first.click()
    return app.page.get_by_role("dialog")


def use(app):
    app.page.get_by_test_id("use-numbers").click()
    app.settle()


def test_a_refusal_keeps_the_box_and_an_example_is_one_undo(visit):
    app = visit("v=2&stride=2x2&activation=relu")
    before, box = (app.numbers("input"), app.numbers("filters"), app.result), open_box(app)
    box.locator("[name=x]").fill("[[0, 1, 2], [3, 4, 5], [6, 7, 8]]")
    box.locator("[name=w]").fill("[[0, -1], [2, -3]]")
    box.locator("[name=b]").fill("1 2")
    use(app)
    expect(box.get_by_role("alert").filter(has_text="one bias, not 2")).to_be_visible()
    assert (app.press("Escape").numbers("input"), app.numbers("filters"), app.result) == before

    box = open_box(app)
    box.locator("[name=b]").fill("1")
    expect(box).to_contain_text("The output will be 1 × 1.")
    box.get_by_role("button", name="Decrease Stride").click()
    box.get_by_role("button", name="ReLU").click()
    expect(box).to_contain_text("The output will be 2 × 2.")
    use(app)
    assert app.result == -6
    assert (app.press("Control+z").numbers("input"), app.numbers("filters"), app.result) == before
    assert {"stride=2", "activation=relu"} <= set(app.link.split("&"))


def test_a_file_opens_the_box_where_one_press_leaves_out_its_numbered_heading(visit):
    app = visit().upload(b"0,1,2\n9,8,7\n4,5,6\n", "frame.csv")
    box = app.page.get_by_role("dialog")
    box.get_by_role("button", name="The first row is a heading").click()
    use(app)
    assert app.numbers("input") == [9, 8, 7, 4, 5, 6]

    picker = open_box(app).locator("[type=file]").first
    with app.offline():  # a file over the limit is never sent
        picker.evaluate(CHOOSE_ZEROS, NUMBERS_FILE_BYTES + 1)
        expect(box).to_contain_text("over 4 MB")


def test_keras_s_transposed_filters_end_in_their_channels(visit):
    w = open_box(visit("v=2&view=transposed")).locator("[data-array=w]")
    w.locator("textarea").fill("np.ones((3, 3, 2, 1))")
    w.get_by_role("button", name="height × width × filters × channels").click()
    expect(w).to_contain_text("1 channel × 2 filters × 3 rows × 3 columns")


def test_a_file_with_channels_last_and_typed_filters(visit):
    app, file = visit(), io.BytesIO()
    np.save(file, np.arange(24).reshape(3, 4, 2))
    box = open_box(app)
    x, w = (box.locator(f"[data-array={name}]") for name in "xw")
    x.locator("[type=file]").set_input_files({"name": "x.npy", "mimeType": "", "buffer": file.getvalue()})
    expect(x).to_contain_text("3 channels × 4 rows × 2 columns")
    x.get_by_role("button", name="Channels last").click()
    expect(x).to_contain_text("2 channels × 3 rows × 4 columns")
    for size in ("Filters", "Height"):
        w.get_by_role("textbox", name=size, exact=True).fill("1")
    w.locator(".cells input").first.focus()
    app.page.keyboard.type("1\n10\n100\n1/2\n7\n\n")
    expect(box).to_be_hidden()
    app.settle()
    assert app.result == 0 + 2 * 10 + 1 * 100 + 3 / 2 + 7
