"""A live class of 300 phones over loopback. They follow the lecturer, fetch each new trace, and answer."""

import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tests.serving import serving

from .timing import heading, row, with_peak_mb

PHONES, SECONDS = 300, 8
LECTURER_PAUSE = 0.1
# How many of the lecturer's pauses pass between changes of scene.
PACES = {"a new scene every 2 s": 20, "Next held down": 1}


class Caller:
    """Lighter than `requests`, since 300 of these share the processor with the server."""

    def __init__(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)

    def raw(self, method, route, body=None):
        self.connection.request(method, f"/api/{route}", body, {"Content-Type": "application/json"})
        reply = self.connection.getresponse()
        data = reply.read()
        assert reply.status == 200, data
        return data

    def __call__(self, method, route, **message):
        return json.loads(self.raw(method, route, None if method == "GET" else json.dumps(message)))


def follow(server, room, traces, changed_at, number, end):
    """Gives how long after each change this phone had its trace."""
    call, version, lags = Caller(server.port), "", []
    time.sleep(number / PHONES)
    while (due := time.monotonic() + 1) < end:
        news = call("GET", f"{room}?who=p{number}&version={version or 0}")
        if "link" in news:
            scene = int(news["link"])
            call.raw("POST", "conv", traces[scene])
            lags.append(time.monotonic() - changed_at[scene])
            call("POST", f"{room}/answer", who=f"p{number}", question="q", choice=number % 3)
        version = news["version"]
        time.sleep(max(0, due - time.monotonic()))
    return lags[1:]


def lecture(server, random, pace):
    call = Caller(server.port)
    started = call("POST", "class")
    room, key = f"class/{started['code']}", started["key"]
    x, count = random.integers(0, 17, (1, 28, 28)).tolist(), round(SECONDS / LECTURER_PAUSE)
    traces = [json.dumps({"x": x, "w": random.integers(-3, 4, (2, 1, 3, 3)).tolist()}) for _ in range(count)]
    changed_at, waits = {}, []

    def show(scene):
        changed_at.setdefault(scene, start := time.monotonic())
        call.raw("POST", "conv", traces[scene])
        waits.append(time.monotonic() - start)
        call("PUT", room, key=key, link=str(scene), question={"id": "q", "choices": 3})

    show(0)
    with ThreadPoolExecutor(PHONES) as pool:
        end = time.monotonic() + SECONDS
        phones = [pool.submit(follow, server, room, traces, changed_at, number, end) for number in range(PHONES)]
        for tick in range(count):
            time.sleep(LECTURER_PAUSE)
            show(tick // pace)
        lags = np.concatenate([phone.result() for phone in phones])
    counted = call("POST", f"{room}/tally", key=key)["answered"]
    return 1000 * np.percentile(waits, 95), 1000 * np.percentile(lags, 95), counted


def report(random):
    heading(f"{PHONES} phones", "Lecturer's wait, ms", "Phones' lag, ms", "Answers counted", "Server's peak MB")
    for name, pace in PACES.items():
        with serving() as server:
            row(name, *with_peak_mb(server.pid, lambda server=server, pace=pace: lecture(server, random, pace)))
