"""Each route over HTTP, on a teaching-sized request and a large one."""

import io
import json
import threading
import time

import psutil
import requests
from PIL import Image

from tests.api.own_models import deep
from tests.page import photo
from tests.serving import serving

from .timing import FRESH, heading, median_ms, row


def requests_for(random):
    """A small and a large request for each route."""

    def numbers(*shape):
        return random.integers(-3, 17, shape).tolist()

    conv = [{"x": numbers(1, 14, 14), "w": numbers(2, 1, 3, 3)}, {"x": numbers(3, 64, 64), "w": numbers(3, 3, 5, 5)}]
    one = [{"x": numbers(1, side, side), "w": numbers(1, 1, size, size)} for side, size in ((8, 2), (28, 7))]
    limit = {"x": numbers(32, 63, 63), "w": numbers(32, 32, 11, 11), "pad": "same"}
    affine = [{"x": numbers(2, 6), "w": numbers(6, 3)}, {"x": numbers(64, 4096), "w": numbers(4096, 64)}]
    digit = {"x": numbers(1, 28, 28)}
    block = {"kind": "conv", "filters": 64, "size": [3, 3], "pad": "same", "activation": "relu"}
    return [
        ("conv", *conv),
        ("conv, at the limits", one[0], limit),
        ("conv/backward", conv[0] | {"grad_y": numbers(2, 12, 12)}, conv[1] | {"grad_y": numbers(3, 60, 60)}),
        ("conv/backprop", one[0], one[1] | {"descents": 30}),
        ("conv/sparse", one[0], one[0] | {"w": numbers(1, 1, 7, 7), "pad": [10, 10]}),
        ("affine", *affine),
        ("im2col", *conv),
        ("im2col/col2im", *conv),
        ("conv-transpose", one[0], conv[1] | {"stride": [4, 4]}),
        ("pool", {"x": conv[0]["x"]}, {"x": limit["x"], "size": [11, 11], "stride": [1, 1]}),
        ("train", {"steps": 40, "watch": True}, {"steps": 400}),
        ("network", digit, digit | {"layers": True}),
        ("stack", {"layers": [block] * 3}, {"input": [3, 224, 224], "layers": [block] * 100}),
        ("shift", *({"x": one[0]["x"], "w": numbers(size, size), "b": [0]} for size in (2, 11))),
        ("script", *({"route": "conv", "request": request} for request in conv)),
        ("worksheet", *({"route": "conv", "request": request} for request in conv)),
    ]


def with_peak_mb(pid, task):
    """The task's result, and the most memory that the server held meanwhile."""
    process, done, peaks = psutil.Process(pid), threading.Event(), [0]

    def watch():
        while not done.wait(0.005):
            peaks.append(process.memory_info().rss)

    (watcher := threading.Thread(target=watch)).start()
    result = task()
    done.set()
    watcher.join()
    return *result, round(max(peaks) / 2**20)


def report_models(call, random):
    heading("Own model", "MB", "First upload, ms", "Prediction, ms", "With every layer, ms", "One filter, ms")
    for name, widths in (
        ("3 convolutions", [16, 32, 32]),
        ("128 channels", [32, 64, 128, 128, 128, 64]),
        ("20 convolutions", [48] * 20),
    ):
        graph, start = deep(random, widths), time.perf_counter()
        reply = call("model", files={"file": graph})().json()
        upload = 1000 * (time.perf_counter() - start)
        request = {"model": reply["id"], "x": random.integers(0, 256, (1, 28, 28)).tolist()}
        asked = ("network", {}), ("network", {"layers": True}), ("network/unit", {"layer": len(widths) + 1})
        row(name, len(graph) / 2**20, upload, *median_ms(*(call(route, json=request | more) for route, more in asked)))


def report(random):
    with serving() as server, requests.Session() as session:
        session.headers.update(FRESH)

        def call(route, **options):
            def send():
                reply = session.post(f"{server.url}api/{route.partition(',')[0]}", **options)
                reply.raise_for_status()
                return reply

            return send

        heading("Route", "Small, ms", "Large, ms", "Server's peak MB")
        for route, *bodies in requests_for(random):
            calls = [
                call(route, data=json.dumps(body), headers={"Content-Type": "application/json"}) for body in bodies
            ]
            row(
                route,
                *with_peak_mb(server.pid, lambda calls=calls: [median_ms(each, seconds=0.3)[0] for each in calls]),
            )

        report_models(call, random)

        heading("Upload", "ms", "÷ Pillow's decode and resize", "Server's peak MB")
        for kind, size in (("PNG", (300, 400)), ("JPEG", (3000, 4000)), ("JPEG", (6000, 8000)), ("PNG", (2100, 2800))):
            data = photo(size=size, kind=kind)
            tasks = [
                call("image", files={"file": data}),
                lambda data=data: Image.open(io.BytesIO(data)).convert("L").resize((28, 28)),
            ]
            ours, plain, peak = with_peak_mb(server.pid, lambda tasks=tasks: median_ms(*tasks))
            row(f"{kind}, {size[0]}×{size[1]}", ours, ours / plain, peak)
