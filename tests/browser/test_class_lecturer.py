"""The lecturer's page in a live class. Plain requests stand in for the phones."""

import contextlib
import csv
import json

from playwright.sync_api import expect

from tests.page import Tanoji
from tests.serving import serving

from .test_share import ADDRESSES, in_classroom, scanned

CHOICES = [{"text": "=1+1", "wrong": "No."}, {"text": "符号が変わる"}, {"text": "<b>1</b>", "wrong": "No."}]
LESSON = {"title": "Mine", "stops": [{"link": "view=conv", "say": "So.", "ask": {"say": "*Why*?", "choices": CHOICES}}]}


def hook(app, name):
    return app.page.get_by_test_id(name)


@contextlib.contextmanager
def restarted(app):
    """Sends the class's requests to a new server, and gives the function that moves an address there."""
    with serving() as fresh:

        def moved(url):
            return url.replace(app.url, fresh.url)

        def forward(route):
            reply = route.fetch(url=moved(route.request.url))
            # Without its headers: a file edited since the tests began would make this another release.
            route.fulfill(status=reply.status, body=reply.body())

        app.page.route("**/api/class/**", forward)
        yield moved


class Hall:
    def __init__(self, app):
        hook(app, "share").click()
        hook(app, "start-class").click()
        self.app, self.code = app, app.text("class-code")
        self.url = f"{app.url}api/class/{self.code}"
        app.press("Escape")

    def sees(self, test):
        for _ in range(200):
            if test(news := self.app.page.request.get(self.url).json()):
                return news
            self.app.page.wait_for_timeout(50)
        raise AssertionError(news)

    def answers(self, kind, values):
        asked = self.sees(lambda news: news.get("question") and not news["question"]["revealed"])["question"]
        for who, value in enumerate(values):
            answer = {"who": f"phone {who}", "question": asked["id"], kind: value}
            assert self.app.page.request.post(f"{self.url}/answer", data=answer).ok


def saved_counts(app):
    with app.page.expect_download() as download:
        hook(app, "save-counts").click()
    return list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_the_code_scans_and_stays_within_reach(visit):
    app = in_classroom(visit("view=conv")).click("Start a class")
    code = app.text("class-code")
    assert scanned(app) == f"{ADDRESSES[0]}#class={code}"
    app.page.get_by_label(ADDRESSES[1]).check()
    app.settle().press("Escape", "p")
    app.page.request.get(f"{app.url}api/class/{code}?who=one")
    expect(hook(app, "class-badge")).to_have_text(f"{code}1 phone")
    assert scanned(app.press("j")) == f"{ADDRESSES[1]}#class={code}"


def test_typed_answers_are_explained_without_hiding_the_result(visit):
    app = visit("view=conv&step=10&quiz=1&asking=1", (1024, 768))
    hall = Hall(app)
    app.press("p")
    hall.answers("number", [11, 11, 11, -11, -11, 1000])
    expect(hook(app, "answered")).to_have_text("6")
    assert hook(app, "tally").count() == 0
    app.press("PageDown")
    expect(hook(app, "tally")).to_have_text(["3", "2", "1"])
    expect(app.page.locator("#class-bars li").first).to_contain_text("flipping the filter")
    expect(app.page.locator("#class-bars [data-right]")).to_contain_text("Right−11")
    assert (app.result, app.layout_faults()) == (-11, [])
    expect(hook(app.reload(), "tally")).to_have_text(["3", "2", "1"])


def test_only_one_tab_steers(visit):
    first = visit("view=conv&step=3")
    hall = Hall(first)
    with first.page.context.expect_page() as opening:
        first.page.evaluate("open(location.href)")  # like a duplicate, it gets a copy of the session's storage
    second = Tanoji(opening.value, first.url).settle().press("End")
    assert hook(second, "class-badge").count() == 0
    hall.sees(lambda news: "step=3" in news["link"])
    second.click("Share", f"Continue class {hall.code} here")
    hall.sees(lambda news: "step=49" in news["link"])
    expect(hook(first, "class-badge")).to_have_count(0)


def test_a_class_outlives_its_server_and_then_ends(visit):
    app = visit("view=conv")
    app.page.locator("#file").set_input_files(
        {"name": "mine.json", "mimeType": "application/json", "buffer": json.dumps(LESSON).encode()}
    )
    hall = Hall(app.settle())
    hall.answers("choice", [0, 1, 1])
    expect(hook(app.press("PageDown"), "tally")).to_have_text(["1", "2", "0"])
    with app.offline("**/api/class/**"):
        expect(hook(app, "class-badge")).to_contain_text("Reconnecting")
        assert app.alert == ""
    with restarted(app) as moved:
        expect(hook(app, "class-badge")).to_contain_text("0 phones")
        hall.url = moved(hall.url)
        assert json.loads(hall.sees(lambda news: "lesson" in news)["lesson"])["file"]["title"] == "Mine"
        app.press("j").click("End the class")
        assert saved_counts(app)[1:] == [
            ["1", "Mine, stop 1", "Why?", "'=1+1", "1", "", ""],
            ["1", "Mine, stop 1", "Why?", "符号が変わる", "2", "yes", ""],
            ["1", "Mine, stop 1", "Why?", "<b>1</b>", "0", "", ""],
        ]
        app.click("End and forget")
        assert app.page.request.get(hall.url).json()["error"]["code"] == "class_ended"
    assert hook(app, "class-badge").count() == 0
    assert hall.code not in app.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
