"""A live class over HTTP."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import limits
from app.web import create_app
from tests.api.test_refusals import junk

THREE = {"id": "q", "choices": 3}
ONE = np.pad(np.full((20, 3), 255), ((4, 4), (12, 13))).tolist()


class Class:
    def __init__(self, app=None):
        self.app = app or create_app()
        started = self.app.test_client().post("/api/class", json={}).json
        self.key, self.url = started["key"], f"/api/class/{started['code']}"

    def steer(self, link="view=conv", **more):
        return self.app.test_client().put(self.url, json={"key": self.key, "link": link, **more})

    def look(self, **known):
        return self.app.test_client().get(self.url, query_string=known)

    def phone(self, action, who="a", **more):
        return self.app.test_client().post(f"{self.url}/{action}", json={"who": who, **more})

    def lecturer(self, action, **more):
        return self.app.test_client().post(f"{self.url}/{action}", json={"key": self.key, **more})


@pytest.fixture
def live(client):
    opened = Class(client.application)
    yield opened
    opened.lecturer("end")


def code_of(reply):
    return reply.json["error"]["code"]


def test_a_phone_is_sent_only_what_it_lacks_and_never_the_key(live):
    live.steer("step=2", question=THREE, lesson="{}")
    first = live.look()
    assert (first.json["link"], first.json["question"]["choices"], first.json["lesson"]) == ("step=2", 3, "{}")
    assert live.key not in first.text
    known = {name: first.json[name] for name in ("version", "lesson_version")}
    assert not {"link", "question", "lesson"} & set(live.look(**known).json)
    live.steer("step=3")
    assert {"link", "question", "lesson"} & set(live.look(**known).json) == {"link", "question"}


def test_an_overtaken_change_does_not_count(live):
    live.steer("step=3", turn=3)
    live.steer("step=2", turn=2)
    assert live.look().json["link"] == "step=3"


def test_every_phone_counts_once_with_its_last_answer(live):
    live.steer(question=THREE)

    def answer(n):
        live.look(who=f"p{n}")
        return [live.phone("answer", f"p{n}", question="q", choice=choice).status_code for choice in (0, n % 3)]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(answer, range(100))) == [[200, 200]] * 100
    tally = live.lecturer("tally").json
    assert (tally["counts"], tally["answered"], tally["phones"]) == ([34, 33, 33], 100, 100)


def test_answers_close_at_the_reveal_and_are_kept_when_the_lecturer_moves_on(live):
    live.steer(question=THREE)
    live.phone("answer", question="q", choice=1)
    live.steer(question=THREE | {"revealed": True})
    assert code_of(live.phone("answer", question="q", choice=2)) == "question_closed"
    live.steer(question={"id": "typed"})
    for who, number in zip("abc", (-0.5, 7, 7.0), strict=True):
        live.phone("answer", who, question="typed", number=number)
    assert live.lecturer("tally").json["numbers"] == [{"number": 7, "count": 2}, {"number": -0.5, "count": 1}]
    assert live.lecturer("tally", question="q").json["counts"] == [0, 1, 0]


@pytest.mark.parametrize("answer", [{"choice": 3}, {"choice": -1}, {"choice": True}, {"number": 1}, {}])
def test_an_answer_that_is_no_choice_is_refused(live, answer):
    live.steer(question=THREE)
    assert code_of(live.phone("answer", question="q", **answer)) == "invalid"
    assert live.lecturer("tally").json["answered"] == 0


def test_only_the_key_steers_and_reads(live):
    key, live.key = live.key, "別" * 32
    replies = [live.steer(), live.lecturer("remove", digit="d"), *map(live.lecturer, ("tally", "wall", "end"))]
    live.key = key
    assert {code_of(reply) for reply in replies} == {"not_lecturer"}


def test_the_wall_has_each_phones_latest_digit_until_it_is_removed(live):
    for who, x in (("a", np.transpose(ONE).tolist()), ("a", ONE), ("b", ONE)):
        live.phone("digit", who, x=x)
    digits = live.lecturer("wall").json["digits"]
    assert [(digit["x"], digit["reading"]) for digit in digits] == [(ONE, 1)] * 2
    live.lecturer("remove", digit=digits[0]["id"])
    assert live.lecturer("wall").json["digits"] == digits[1:]
    assert code_of(live.phone("digit", x=np.zeros((28, 28)).tolist())) == "no_digit"


def test_only_its_key_resumes_a_class_after_a_restart():
    live = Class()
    before = live.steer().json["sitting"]
    live.app = create_app()
    key, live.key = live.key, "another key"
    assert code_of(live.steer()) == code_of(live.look()) == "no_class"
    live.key = key
    assert live.steer("step=4").json["sitting"] != before
    live.url = live.url.lower()
    assert live.look().json["link"] == "step=4"


def test_an_ended_class_stays_ended(live):
    live.lecturer("end")
    assert code_of(live.look()) == code_of(live.steer()) == code_of(live.lecturer("tally")) == "class_ended"


def test_a_silent_lecturer_is_forgotten_although_phones_go_on_asking(monkeypatch):
    clock = [0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    live = Class()
    statuses = []
    for _ in range(3):
        clock[0] += 0.4 * 3600 * limits.CLASS_SILENT_HOURS
        statuses.append(live.look(who="a").status_code)
    assert statuses == [200, 200, 404]


def test_classes_phones_and_questions_are_bounded(monkeypatch):
    for name in ("CLASSES", "CLASS_PHONES", "CLASS_QUESTIONS"):
        monkeypatch.setattr(limits, name, 2)
    live = Class()
    Class(live.app)
    assert code_of(live.app.test_client().post("/api/class", json={})) == "too_many_classes"
    live.steer(question=THREE)
    sends = [
        lambda who: live.look(who=who),
        lambda who: live.phone("answer", who, question="q", choice=0),
        lambda who: live.phone("digit", who, x=ONE),
    ]
    for send in sends:
        assert [send(who).json.get("error", {}).get("code") for who in "abca"] == [None, None, "class_full", None]
    for name in "rs":
        live.steer(question={"id": name})
    assert live.lecturer("tally", question="q").json["question"] is None


@pytest.fixture(scope="module")
def asking():
    return Class()


@given(data=st.data())
def test_a_damaged_message_is_taken_or_refused_but_never_fails(asking, data):
    asking.steer(question=THREE)
    messages = {
        "": {"key": asking.key, "link": "a", "question": THREE, "lesson": "b", "turn": None},
        "/answer": {"who": "a", "question": "q", "choice": 1, "number": None},
        "/digit": {"who": "a", "x": ONE},
        "/tally": {"key": asking.key, "question": "q"},
        "/remove": {"key": asking.key, "digit": "d"},
    }
    for action, message in messages.items():
        damaged = message | {data.draw(st.sampled_from(sorted(message))): data.draw(junk)}
        sent = {"method": "POST" if action else "PUT", "data": json.dumps(damaged), "content_type": "application/json"}
        reply = asking.app.test_client().open(asking.url + action, **sent)
        assert reply.status_code == 200 or (reply.status_code < 500 and reply.json["error"]["message"])
