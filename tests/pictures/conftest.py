import io

import pytest
from PIL import Image, ImageDraw


@pytest.fixture
def seven():
    """Draws a black 7 with a left tick on a white page. No turn or flip of it looks the same."""

    def draw(pen=26, page=(300, 400), box=(70, 90, 230, 330)):
        left, top, right, bottom = box
        points = [(left, top + (bottom - top) / 5), (left, top), (right, top), (0.6 * left + 0.4 * right, bottom)]
        picture = Image.new("L", page, 255)
        ImageDraw.Draw(picture).line(points, 0, pen, "curve")
        return picture

    return draw


@pytest.fixture
def saved():
    def save(picture, kind="PNG", **options):
        picture.save(file := io.BytesIO(), kind, **options)
        return file.getvalue()

    return save


@pytest.fixture
def upload(client, saved):
    """Posts a picture, or a file's bytes, under a name that says nothing of its format."""

    def post(file, **fields):
        data = file if isinstance(file, bytes) else saved(file)
        reply = client.post("/api/image", data={"file": (io.BytesIO(data), "数字.txt"), **fields})
        reply.request.input_stream.close()  # the test client spools a large body to a file
        return reply

    return post
