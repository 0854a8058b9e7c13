"""Sending a digit to a class, and the lecturer's wall of them."""

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.page import STROKES, photo

from .test_class_lecturer import Hall


def grid_of(digit):
    image = Image.new("L", (400, 400))
    ImageDraw.Draw(image).line([(x + 50, y) for x, y in STROKES[digit]], 255, 34, "curve")
    return np.asarray(image.resize((28, 28), Image.Resampling.BOX)).tolist()


class Class:
    def __init__(self, tanoji):
        self.tanoji, self.page = tanoji, tanoji.page
        self.lecturer = self.page.request.post(f"{tanoji.url}/api/class", data={}).json()
        self.tiles = self.page.locator(".wall-tiles button")

    def post(self, action, **request):
        reply = self.page.request.post(f"{self.tanoji.url}/api/class/{self.lecturer['code']}/{action}", data=request)
        assert reply.ok, reply.text()
        return reply.json()

    def wall(self, **known):
        return self.post("wall", key=self.lecturer["key"], **known)

    def call(self, module, statement):
        loading = f"import('js/class/{module}.js')"
        self.page.evaluate(f"async (it) => {{ const m = await {loading}; {statement} }}", self.lecturer)

    def open_wall(self):
        self.call("wall", "m.openWall(it)")

    def open_sender(self):
        self.call("send-digit", "m.sendDigitButton({ code: it.code, who: 'me' }).click()")

    def ink(self, selector):
        script = "(canvas) => [...canvas.getContext('2d').getImageData(0, 0, 28, 28).data]"
        return (255 - np.reshape(self.page.locator(selector).evaluate(script)[::4], (28, 28))).tolist()


def test_the_grid_that_is_shown_is_the_one_sent_even_over_a_lost_connection(visit):
    phone = visit("view=conv", (390, 664), bypass_csp=True)
    room, page, link = Class(phone), phone.page, phone.link
    status = page.locator(".send-preview [role=status]")
    room.open_sender()
    expect(phone.button("Use my picture")).to_have_count(0)  # the scene's picture may be the lecturer's
    box = page.locator("dialog .pad").bounding_box()
    phone.drag(*[(box["x"] + x * box["width"] / 400, box["y"] + y * box["width"] / 400) for x, y in STROKES[7]])
    expect(status).to_have_attribute("data-stage", "ready")
    with phone.offline():
        page.get_by_role("button", name="Send", exact=True).click()
        expect(status).to_contain_text("No connection")
    expect(status).to_contain_text("has arrived")
    [sent] = room.wall()["digits"]
    assert (sent["x"], sent["reading"]) == (room.ink(".sent-grid canvas"), 7)
    assert phone.link == link

    room.post("remove", key=room.lecturer["key"], digit=sent["id"])
    phone.reload()
    resend = "Math.random = () => 0; await m.resendDigit({ code: it.code, who: 'me' }, '%s')"
    room.call("own-digit", resend % room.wall()["sitting"])
    assert room.wall()["digits"] == []  # only a restarted server is sent it again
    room.call("own-digit", resend % "another")
    assert [digit["id"] for digit in room.wall()["digits"]] == [sent["id"]]

    phone.upload(photo(1))
    room.open_sender()
    phone.click("Use my picture")
    expect(status).to_contain_text("will replace")
    phone.click("Send")
    expect(status).to_contain_text("has arrived")
    assert [digit["reading"] for digit in room.wall()["digits"]] == [1]


def test_the_wall_keeps_places_and_removals_and_a_pick_can_be_undone(visit):
    projector = visit("view=train&present=1", bypass_csp=True)
    room, page = Class(projector), projector.page
    room.open_wall()
    expect(page.locator(".wall-empty")).to_contain_text(room.lecturer["code"])
    room.post("digit", who="a", x=grid_of(7))
    room.post("digit", who="b", x=grid_of(7))
    expect(room.tiles).to_have_text(["7", "7"])
    second, before = room.tiles.nth(1).bounding_box(), room.wall()

    room.post("digit", who="a", x=grid_of(1))
    room.post("digit", who="c", x=grid_of(7))
    assert len(room.wall(sitting=before["sitting"], arrivals=before["arrivals"])["digits"]) == 2
    assert len(room.wall(sitting="before a restart", arrivals=99)["digits"]) == 3
    expect(room.tiles).to_have_text(["1", "7", "7"])
    room.tiles.first.press("Delete")
    expect(room.tiles).to_have_text(["7", "7"])
    expect(room.tiles.first).to_be_focused()
    assert room.tiles.first.bounding_box() == second
    projector.click("Remove digits")
    room.tiles.last.click()

    projector.reload()
    room.post("digit", who="a", x=grid_of(1))  # as after a restart
    room.open_wall()
    expect(room.tiles).to_have_text(["7"])
    room.tiles.click()
    expect(page.get_by_test_id("prediction")).to_have_text("7")
    assert projector.view == "network"
    assert projector.press("Control+z").view == "train"


def test_the_wall_opens_from_the_badge_and_is_enlarged_and_walked(visit):
    projector = visit("view=conv")
    hall, page = Hall(projector), projector.page
    for who in range(60):
        page.request.get(f"{hall.url}?who={who}")
    for who in range(7):
        page.request.post(f"{hall.url}/digit", data={"who": str(who), "x": grid_of(7)})
    projector.press("j").click("The class’s digits (7)")
    tiles = page.locator(".wall-tiles button")
    small = tiles.first.bounding_box()
    projector.press("ArrowDown", "ArrowRight")
    expect(tiles.nth(1)).to_be_focused()
    projector.click("Enlarge").press("ArrowDown")
    first, below = tiles.first.bounding_box(), page.locator(":focus").bounding_box()
    assert first["width"] > 1.5 * small["width"]
    assert (below["x"], below["y"] > first["y"]) == (first["x"], True)


def test_a_full_class_fits_a_small_projector(visit):
    projector = visit("view=conv&present=1", (1024, 768), bypass_csp=True)
    room, seven = Class(projector), grid_of(7)
    for phone in range(300):
        room.post("digit", who=str(phone), x=seven)
    room.open_wall()
    expect(room.tiles).to_have_count(300)
    expect(room.tiles.last).to_be_in_viewport(ratio=1)
    assert room.tiles.last.locator("canvas").bounding_box()["width"] >= 28
