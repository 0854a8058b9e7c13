"""Large photos, a busy server, and pictures of several digits."""

import base64
import io

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from tests.page import photo

NOTE_UPLOADS = """() => {
    const { send } = XMLHttpRequest.prototype;
    XMLHttpRequest.prototype.send = function (body) {
        if (body instanceof FormData) window.uploaded ??= body.get("file");
        send.call(this, body);
    };
}"""
TAKE_UPLOAD = """() => new Promise((done) => {
    const reader = Object.assign(new FileReader(), { onload: () => done(reader.result.split(",")[1]) });
    reader.readAsDataURL(window.uploaded);
    window.uploaded = undefined;
})"""


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def grainy(size):
    clean = np.asarray(Image.open(io.BytesIO(photo(7, size, "BMP"))))
    return Image.fromarray(clean - np.random.default_rng(0).integers(0, 12, clean.shape, np.uint8))


def turned_photo():
    turn = Image.Exif()
    turn[ExifTags.Base.Orientation] = 6
    return saved(grainy((1800, 2400)).rotate(90, expand=True), "JPEG", quality=95, exif=turn)


def number_photo(*digits):
    page = Image.new("RGB", (300 * len(digits), 400))
    for place, digit in enumerate(digits):
        page.paste(Image.open(io.BytesIO(photo(digit))), (300 * place, 0))
    return saved(page, "PNG")


def sent_for(app, file):
    return base64.b64decode(app.upload(file).page.evaluate(TAKE_UPLOAD))


def looks(file):
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(file)))
    return np.asarray(upright.convert("RGBA").convert("RGBa").resize((30, 40)), float)


def test_a_large_photo_is_shrunk_and_looks_the_same_and_any_other_file_is_sent_as_it_is(visit):
    app = visit()
    app.page.evaluate(NOTE_UPLOADS)
    turned = turned_photo()
    see_through = Image.new("RGBA", (1800, 2400))
    see_through.putalpha(ImageOps.invert(grainy(see_through.size).convert("L")))
    for file in (turned, saved(see_through, "PNG", compress_level=0)):
        sent = sent_for(app, file)
        assert len(sent) < len(file) / 2
        assert Image.open(io.BytesIO(sent)).size == (1536, 2048)
        assert looks(sent) == pytest.approx(looks(file), abs=3)
    deep = Image.fromarray(np.asarray(grainy((600, 800)).convert("L"), np.uint16) * 257)
    xmp_turned = saved(grainy((600, 800)), "JPEG", quality=100, subsampling=0, xmp=b'<a tiff:Orientation="6"/>')
    others = saved(deep, "PNG", compress_level=0), saved(grainy((600, 800)), "TIFF"), turned[:-200_000], xmp_turned
    for file in (photo(), *others):
        assert sent_for(app, file) == file


def test_a_busy_server_is_waited_for_without_an_error(visit):
    app = visit("view=network")
    busy = {"status": 429, "headers": {"Retry-After": "1"}, "json": {"error": {"code": "busy"}}}
    app.page.route("**/api/image", lambda route: route.fulfill(**busy), times=1)
    app.page.set_input_files("#file", {"name": "1.png", "mimeType": "image/png", "buffer": photo(1)})
    app.page.get_by_role("status").filter(has_text="Waiting for your turn").wait_for()
    assert app.alert == ""
    assert (app.settle().text("prediction"), app.page.inner_text("#traffic")) == ("1", "")
    assert app.page.locator("#digits").is_hidden()


def test_any_of_several_digits_can_be_chosen_and_follows_the_user(visit):
    app = visit().upload(number_photo(1, 7, 1))
    assert "3 digits found" in app.page.inner_text("#digits")
    app.click("Choose on the photo").page.get_by_role("dialog").get_by_role("button", name="Digit 2 of 3").click()
    app.settle().switch_to("Network")
    assert (app.text("number"), app.text("prediction")) == ("171", "7")
    app.press("End").button("Digit 3 of 3").focus()
    assert (app.press("Enter").text("prediction"), app.step) == ("1", 8)
    assert app.press("Control+z").text("prediction") == "7"
    box = app.click("Finding the ink").page.locator(".cropper .digit-boxes > *").first.bounding_box()
    assert app.notice == ""
    assert app.drag((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)).text("prediction") == "1"
    assert app.click("Digit 2 of 3").reload().text("prediction") == "7"
    assert "keeps no photo" in app.notice


def test_a_phone_has_room_for_several_digits(visit):
    app = visit("view=network&lang=ja", size=(390, 664)).upload(number_photo(1, 7, 1, 7, 7, 1))
    assert (app.click("6 番目").text("number"), app.layout_faults()) == ("171771", [])
