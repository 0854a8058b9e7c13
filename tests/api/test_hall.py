"""A full lecture hall: many connections, equal requests, and more heavy work than can wait."""

import http.client
import json
import resource
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing

import pytest

from app import limits, turns
from app.explain import train
from app.refusal import Refusal
from app.web import create_app
from tests.api.examples import CONV
from tests.serving import serving

LARGE = {"x": [[[1] * 64] * 64], "w": [[[[1]]]] * 32}


@pytest.fixture
def steps_taken(monkeypatch):
    taken, learn = [], train.learn_batch
    monkeypatch.setattr(train, "learn_batch", lambda *arguments: taken.append(1) or learn(*arguments))
    return taken


@pytest.fixture
def app():
    return create_app()


def trained(app, request, **options):
    return app.test_client().post("/api/train", json=request, **options)


def test_equal_runs_are_computed_once_and_others_are_not_confused_with_them(app, steps_taken):
    with ThreadPoolExecutor(20) as pool:
        replies = list(pool.map(lambda n: trained(app, {"steps": 30, "seed": n % 2}).json["losses"], range(20)))
    assert len(steps_taken) == 2 * 30
    assert replies == replies[:2] * 10
    assert replies[0] != replies[1]
    assert trained(app, {"steps": 30, "seed": 0}, headers={"Cache-Control": "no-cache"}).json["losses"] == replies[0]
    assert len(steps_taken) == 3 * 30


def test_a_shared_reply_is_compressed_only_for_those_who_can_read_it(app):
    client = app.test_client()
    offers = ["gzip", "zstd", "identity"] * 2
    replies = [client.post("/api/conv", json=CONV, headers={"Accept-Encoding": offer}) for offer in offers]
    assert [reply.content_encoding or "identity" for reply in replies] == offers


def test_heavy_work_beyond_the_waiting_room_is_told_to_retry_and_quick_work_goes_on(app, monkeypatch):
    monkeypatch.setattr(turns, "WAITING_ROOM", threading.Semaphore(3))
    with ThreadPoolExecutor(8) as pool:
        with turns.TRAINING, turns.LARGE_SUMS:
            runs = [pool.submit(trained, app, {"steps": 1, "seed": seed}) for seed in range(8)]
            finishing = as_completed(runs)
            turned_away = [next(finishing).result() for _ in range(5)]
            assert app.test_client().post("/api/conv", json=CONV).status_code == 200
            assert app.test_client().post("/api/conv", json=LARGE).status_code == 429
            assert trained(app, {"steps": 0}).status_code == 422
        assert sorted(run.result().status_code for run in runs) == [200] * 3 + [429] * 5
    assert {(reply.json["error"]["code"], reply.headers["Retry-After"]) for reply in turned_away} == {("busy", "1")}
    assert app.test_client().post("/api/conv", json=LARGE).status_code == 200


def test_a_wait_has_an_end(app, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_SECONDS", 0)
    with turns.TRAINING:
        assert trained(app, {"steps": 1}).status_code == 429


def test_work_is_dropped_when_its_client_has_gone_and_an_equal_request_still_gets_it(app, steps_taken):
    trained(app, {"steps": 5}, environ_base={"waitress.client_disconnected": lambda: True})
    assert steps_taken == []
    assert len(trained(app, {"steps": 5}).json["losses"]) == 5


def test_a_turn_is_given_back_after_a_failure():
    queue = threading.Semaphore(1)

    def fail():
        with turns.visiting(lambda: False):
            turns.take_turn(queue)
            turns.take_turn(queue)
            raise Refusal("any", "Any.")

    with pytest.raises(Refusal, match="Any"):
        fail()
    assert [queue.acquire(blocking=False) for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('{"x": [[' + "[0]," * 600_000 + "[0]]]}", "too_many_values"),
        (json.dumps(dict.fromkeys(range(30_000), 0)), "too_many_values"),
        (json.dumps({"x": [[[1e-160] * 64] * 64] * 2, "w": [[[[1]]] * 2]}), "too_tiny"),
    ],
    ids=["rows", "names", "tiny"],
)
def test_what_would_be_slow_even_to_refuse_is_refused_first(client, text, code):
    assert client.post("/api/conv", data=text, content_type="application/json").json["error"]["code"] == code


def test_a_few_tiny_numbers_and_many_quoted_ones_are_taken(post):
    assert post("conv", {"x": [[[1e-160]]], "w": [[[[2]]]]})["y"] == [[[2e-160]]]
    assert post("numbers", {"text": '"1","2"\n' * 15_000})["shape"] == [15_000, 2]


@pytest.mark.parametrize("hard_limit", [256, 4096])
def test_idle_connections_make_way_and_a_stalled_upload_does_not(hard_limit):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))
    body = json.dumps(CONV).encode()
    with serving(open_files=(256, hard_limit)) as server, ExitStack() as held:

        def connect():
            return held.enter_context(closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)))

        stalled = connect()
        stalled.request(
            "POST", "/api/conv", body[:9], {"Content-Type": "application/json", "Content-Length": len(body)}
        )
        for _ in range(100 if hard_limit == 256 else 600):
            (phone := connect()).request("GET", "/static/logo.svg")
            assert phone.getresponse().read().startswith(b"<svg")
        stalled.send(body[9:])
        assert stalled.getresponse().status == 200
