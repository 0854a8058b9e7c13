"""A student's phone in a live class. The tests are the lecturer, and steer over HTTP."""

import json
import re

import pytest
from playwright.sync_api import expect

from .test_class_lecturer import restarted

PHONE = (390, 664)
SUM = "#v=2&view=conv&numbers=1x2x3~1_2_3_4_5_9&w=1x1x2x2~1_-1_1_-1&b=1~0&step=2"  # 2 − 3 + 5 − 9 = −5
OWN = "v=2&view=conv&numbers=1x2x2~7_0_0_0&w=1x1x2x2~6_0_0_0&b=1~0"
CHOICES = [{"text": "Five", "wrong": "Mind the signs."}, {"text": "Minus five"}, {"text": "Zero", "wrong": "No."}]
LESSON = {
    "title": "Signs",
    "stops": [{"link": SUM[1:], "say": "So it is.", "ask": {"say": "Sum?", "choices": CHOICES}}],
}


class Lecturer:
    def __init__(self, request, url):
        self.request = request
        started = request.post(f"{url}api/class", data={}).json()
        self.code, self.key, self.url = started["code"], started["key"], f"{url}api/class/{started['code']}"

    def show(self, link, question=None, **more):
        assert self.request.put(self.url, data={"key": self.key, "link": link, "question": question, **more}).ok

    def ask(self, revealed=False):
        question = {"id": "signs", "choices": 3, "revealed": revealed}
        self.show(
            f"#v=2&lesson=own-1&stop={1 + revealed}", question, lesson=json.dumps({"id": "own-1", "file": LESSON})
        )

    def post(self, action):
        return self.request.post(f"{self.url}/{action}", data={"key": self.key}).json()


@pytest.fixture
def lecturer(server, browser):
    with browser.new_context() as context:
        yield Lecturer(context.request, server.url)


def hook(phone, name):
    return phone.page.get_by_test_id(name).filter(visible=True).first


def taken(phone, action):
    """A restarted server refuses whatever comes before the lecturer is back."""
    return phone.page.expect_response(lambda reply: reply.ok and reply.url.endswith(action))


def test_a_phone_follows_wanders_and_gets_its_own_numbers_back(visit, lecturer):
    lecturer.show(SUM)
    phone = visit(OWN, PHONE).click("Lessons", "Join a class")
    phone.page.get_by_label("The code on the projector").fill("nope")
    assert "No class has this code" in phone.press("Enter").alert
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in lecturer.code.lower())
    phone.page.get_by_label("The code on the projector").fill(f" {wide[:3]} {wide[3:]}")
    assert phone.press("Enter").result == -5
    entries = phone.page.evaluate("history.length")

    phone.click("Send my digit")
    lecturer.show(SUM.replace("step=2", "step=1"))
    expect(hook(phone, "step")).to_have_text("1")
    expect(phone.page.get_by_role("dialog")).to_be_visible()
    phone.click("Close").press("Control+z")
    assert (phone.result, phone.text("class-status")) == (-2, "Following")
    assert phone.page.evaluate("history.length") == entries
    assert "class" not in phone.link

    assert phone.click("Next").text("class-status") == "On your own"
    lecturer.ask()
    expect(hook(phone, "class-status")).to_have_text("New question")
    assert phone.result == -5
    phone.click("Answer")
    expect(hook(phone, "question")).to_be_visible()
    assert phone.reload().layout_faults() == []
    assert lecturer.post("tally")["phones"] == 1
    assert phone.click("Leave").result == 42
    assert not phone.reload().page.locator("#seat").count()


def test_an_answer_shows_nothing_until_the_reveal_and_outlasts_a_lost_connection(visit, lecturer):
    lecturer.ask()
    phone, silent = (visit(f"class={lecturer.code}", PHONE) for _ in range(2))
    phone.click("Zero")
    expect(hook(phone, "receipt")).to_contain_text("Received")
    phone.press("PageDown", "End", " ").pick("input", 0, 0)
    assert (phone.caption, phone.text("result"), phone.text("class-status")) == ("Sum?", "?", "Following")
    assert phone.paste_link(f"{SUM[1:]}&activation=relu").text("class-status") == "On your own"
    expect(hook(phone.paste_link(SUM[1:]), "question")).to_be_visible()  # the question's numbers lead back to it
    with phone.offline():
        phone.click("Minus five")
        phone.page.get_by_role("button", name="Five", exact=True).click()
        expect(hook(phone, "class-status")).to_have_text("Reconnecting…")
        assert (phone.text("receipt"), phone.alert) == ("Sending…", "")
    expect(hook(phone, "receipt")).to_contain_text("Received")
    expect(phone.reload().page.locator(".answer[aria-pressed=true]")).to_have_text("Five")
    assert lecturer.post("tally")["counts"] == [1, 0, 0]

    lecturer.ask(revealed=True)
    expect(hook(phone, "caption")).to_have_text("Not quite. Mind the signs. So it is.")
    expect(hook(silent, "caption")).to_have_text("You gave no answer. So it is.")
    assert phone.click("Back").reload().text("class-status") == "On your own"  # the answer is no news
    assert phone.caption == "Sum?"
    lecturer.post("end")
    expect(phone.page.get_by_role("alert")).to_contain_text("This class has ended")
    assert "This class has ended" in visit(f"class={lecturer.code}", PHONE).alert


def test_a_typed_number_is_judged_and_a_late_one_is_not(visit, lecturer):
    lecturer.show(f"{SUM}&quiz=1&asking=1", {"id": "sum"})
    phone, late = (visit(f"class={lecturer.code}", PHONE) for _ in range(2))
    phone.page.get_by_label("Your answer").fill("１０/2")
    phone.press("Enter")
    expect(hook(phone, "receipt")).to_contain_text("Received: 5")
    with late.offline():
        late.page.get_by_label("Your answer").fill("−5")
        late.press("Enter")
        lecturer.show(f"{SUM}&quiz=1", {"id": "sum", "revealed": True})
    expect(hook(phone, "caption")).to_contain_text(re.compile("It is −5, not 5.*flip", re.IGNORECASE))
    expect(hook(late, "caption")).to_contain_text("too late")
    assert lecturer.post("tally")["numbers"] == [{"number": 5, "count": 1}]


def test_a_slow_trace_is_waited_for_and_then_the_latest_scene_is_shown_unless_it_needs_a_model(visit, lecturer):
    lecturer.show(SUM)
    phone, asked = visit(f"class={lecturer.code}", PHONE), []
    phone.page.on(
        "request", lambda request: request.url.endswith("/conv") and asked.append(request.post_data_json["b"])
    )
    with phone.delaying("**/api/conv"):
        for bias in (1, 2, 3):
            with phone.page.expect_response(lambda reply, bias=bias: f"b=1~{bias}" in reply.text()):
                lecturer.show(SUM.replace("b=1~0", f"b=1~{bias}"))
        assert phone.page.get_attribute("main", "aria-busy") == "false"
    expect(hook(phone, "result")).to_have_text("−2")
    assert asked == [[1], [3]]
    lecturer.show("#v=2&view=network&model=12345678~mine.onnx")
    expect(hook(phone, "class-status")).to_have_text("Watch the projector for this scene")


def test_what_a_student_types_while_wandering_is_theirs_to_keep(visit, lecturer):
    lecturer.show(SUM)
    phone = visit(f"class={lecturer.code}", PHONE).type_into("input", 1, 2, "100")
    assert (phone.result, phone.text("class-status")) == (-96, "On your own")
    expect(hook(phone.click("Follow"), "result")).to_have_text("−5")
    assert phone.reload().result == -5
    assert phone.click("Leave").result == -96


def test_a_restarted_server_is_sent_the_answer_and_the_digit_again(visit, lecturer):
    lecturer.ask()
    phone = visit(f"class={lecturer.code}", PHONE).click("Zero", "Send my digit")
    pad = phone.page.locator("dialog .pad").bounding_box()
    phone.drag(*[(pad["x"] + pad["width"] / 2, pad["y"] + down) for down in (40, 200)])
    phone.page.locator("dialog .primary:not([aria-disabled])").click()
    expect(phone.page.locator("[data-stage=arrived]")).to_be_visible()
    with restarted(phone) as moved:
        expect(hook(phone, "class-status")).to_have_text("Reconnecting…")
        lecturer.url = moved(lecturer.url)
        with taken(phone, "answer"), taken(phone, "digit"):
            lecturer.ask()
        tally = lecturer.post("tally")
        assert (tally["counts"], tally["digits"], phone.text("class-status")) == ([0, 0, 1], 1, "Following")
        lecturer.post("end")
        expect(phone.page.get_by_role("alert")).to_contain_text("This class has ended")
    assert not re.search(
        f"{lecturer.code}|Signs", phone.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    )
