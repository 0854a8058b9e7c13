import io

from PIL import Image

TEXT = "nn.Sequential(\n  nn.Conv2d(1, 20, 5), nn.MaxPool2d(6),\n  nn.Flatten(),\n  nn.Linear(400, 10),\n)"


def layers(app):
    return app.link.partition("layers=")[2].partition("&")[0]


def field(app, name):
    return app.page.get_by_role("textbox", name=name, exact=True).filter(visible=True)


def enter(app, name, text):
    field(app, name).fill(text)
    return app.press("Enter")


def saved(app, name):
    with app.page.expect_download(timeout=30_000) as download:
        app.button(name).click()
    return download.value.path().read_bytes()


def test_layers_are_added_edited_and_moved_and_undo_takes_each_back(visit):
    app = visit("view=stack&input=3x20x20&layers=").click("+ Layer", "Convolution")
    assert "12 × 18 × 18, with 336 parameters" in enter(app, "Filters", "１２").text("layer-editor")
    assert "whole number" in enter(app, "Size", "2.5").alert
    app.click("+ Layer", "Pooling", "Earlier", "Duplicate", "Increase Size")
    assert layers(app) == "pool_pool-k3-s3_conv12-k3-relu"
    assert layers(app.click("Remove", "Remove")) == "pool"
    assert "Layer 2: Convolution" in app.press("Control+z").text("layer-editor")
    assert not app.press("Escape").page.get_by_test_id("layer-editor").count()
    assert layers(app.reload()) == "pool_conv12-k3-relu"


def test_presses_that_outrun_the_server_all_count(visit):
    app = visit("view=stack&layers=conv6-k3").click("Edit")
    with app.delaying():
        for name in ["Increase Filters", "Increase Filters", "Duplicate", "Increase Size"]:
            app.button(name).click()
    assert layers(app) == "conv8-k3_conv8-k4"


def test_a_refused_text_is_kept_at_its_line_and_a_read_one_keeps_what_it_was_told(visit):
    app = visit("view=stack").paste(TEXT.replace("Flatten", "Mystery"))
    text = field(app, "The network’s text")
    assert "Mystery" in app.page.inner_text("dialog p[role=alert]")
    assert text.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "  nn.Mystery(),"
    app.press("Escape").click("Paste a network")
    assert "Mystery" in text.input_value()
    text.fill(TEXT)
    enter(app, "Input", "1×28×28")
    assert layers(app) == "conv20-k5-in1_pool-k6-s6_flatten_affine10-in400"
    assert "320" in app.caption
    assert layers(app.press("Control+z")) == ""


def test_a_layer_opens_small_and_both_undo_and_back_return(visit):
    app = visit("view=stack&step=2&layers=conv8-k3_conv8-k3-s2-g4").click("Step through")
    assert (app.view, app.alert) == ("conv", "")
    assert "cut from 8 × 30 × 30 to 8 × 7 × 7" in app.notice
    assert (app.back().view, app.step) == ("stack", 2)
    assert app.click("Step through").press("Control+z").view == "stack"


def test_a_network_is_taken_home(visit):
    app = visit("view=stack&layers=conv6-k5_flatten_affine10").click("Share")
    assert b"nn.Linear(4704, 10)" in saved(app, "PyTorch code")
    assert Image.open(io.BytesIO(saved(app, "GIF"))).n_frames == 3
    blanks, answers = app.click("Worksheet").page.locator(".paper").all_inner_texts()
    assert "47,206" in answers
    assert "47," not in blanks
