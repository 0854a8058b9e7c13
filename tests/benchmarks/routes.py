"""Each route over HTTP, on a teaching-sized request and a large one."""

import base64
import gzip
import io
import json
import time

import numpy as np
import requests
from PIL import Image

from app.nn import Conv
from tests.api.own_models import deep
from tests.page import photo
from tests.pictures.scenes import PAPERS, inked, photographed, written
from tests.pictures.test_plots import figure
from tests.serving import serving

from .timing import FRESH, heading, median_ms, row, with_peak_mb


def as_text(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


def as_npy(rows):
    np.save(file := io.BytesIO(), rows)
    return base64.b64encode(file.getvalue()).decode()


def as_file(picture, kind):
    picture.save(file := io.BytesIO(), kind)
    return file.getvalue()


def pasted_stack(blocks):
    block = "    nn.Conv2d(3, 3, kernel_size=3, padding=1),\n    nn.ReLU(),\n"
    return {"text": f"nn.Sequential(\n{block * blocks})", "input": [3, 224, 224]}


def wrong_answer(request):
    """No mistake explains it, so every one is tried."""
    right = Conv(request["w"], np.zeros(len(request["w"]))).forward(np.array([request["x"]]))[0]
    return {
        "layer": {"route": "conv", "request": request},
        "right": right.tolist(),
        "shape": right.shape,
        "values": (right.ravel() + 0.123).tolist(),
        "margins": [0] * right.size,
    }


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
    pools = [{"x": conv[0]["x"]}, {"x": limit["x"], "size": [11, 11], "stride": [1, 1]}]
    tables = [random.normal(size=shape).round(3) for shape in ((8, 8), (512, 64))]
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
        ("pool", *pools),
        ("pool/backward", pools[0] | {"grad_y": numbers(1, 7, 7)}, pools[1] | {"grad_y": numbers(32, 53, 53)}),
        ("train", {"steps": 40, "watch": True}, {"steps": 400}),
        ("network", digit, digit | {"layers": True}),
        ("stack", {"layers": [block] * 3}, {"input": [3, 224, 224], "layers": [block] * 100}),
        ("stack, pasted", pasted_stack(3), pasted_stack(100)),
        ("numbers, CSV", *({"text": as_text(table)} for table in tables)),
        ("numbers, Python lists", *({"text": str(table.tolist())} for table in tables)),
        ("numbers, .npy", *({"file": as_npy(table)} for table in tables)),
        ("mistakes", *map(wrong_answer, conv)),
        ("shift", *({"x": one[0]["x"], "w": numbers(size, size), "b": [0]} for size in (2, 11))),
        ("script", *({"route": "conv", "request": request} for request in conv)),
        ("worksheet", *({"route": "conv", "request": request} for request in conv)),
    ]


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
        asked = {}, {"layers": True}, {"unit": {"layer": len(widths) + 1}}
        row(name, len(graph) / 2**20, upload, *median_ms(*(call("network", json=request | more) for more in asked)))


def report_route(pid, name, calls):
    row(name, *with_peak_mb(pid, lambda: [median_ms(each, seconds=0.3)[0] for each in calls]))


def report_routes(pid, call, random):
    heading("Route", "Small, ms", "Large, ms", "Server's peak MB")
    as_json = {"Content-Type": "application/json"}
    for route, *bodies in requests_for(random):
        report_route(pid, route, [call(route, data=json.dumps(body), headers=as_json) for body in bodies])
    recordings = (gzip.compress(as_text(random.integers(0, 256, (rows, 1000))).encode(), 1) for rows in (10, 3000))
    report_route(pid, "saved-page", [call("saved-page", files={"recording": each}) for each in recordings])


def uploads_for(random):
    """Each file's name in the table, its bytes, and the fields that go with it."""
    for kind, size in (("PNG", (300, 400)), ("JPEG", (3000, 4000)), ("JPEG", (6000, 8000)), ("PNG", (2100, 2800))):
        yield f"{kind}, {size[0]}×{size[1]}", photo(size=size, kind=kind), {}
    strokes = [stroke for digit in written("407 1162 58", random) for stroke in digit]
    number = photographed(PAPERS["ruled"](random) * (1 - 0.75 * inked(strokes)), random)
    cells = 1 - np.asarray(Image.open(io.BytesIO(photo())).convert("L").resize((28, 28))) / 255
    for name, picture, kind, fields in (
        ("Nine digits on ruled paper", number, "JPEG", {"all": "true"}),
        ("A plot", figure(cells, "viridis"), "PNG", {}),
    ):
        for width, height in (picture.size, (5 * picture.width, 5 * picture.height)):
            yield f"{name}, {kind}, {width}×{height}", as_file(picture.resize((width, height)), kind), fields


def report_upload(pid, name, data, send):
    def by_pillow():
        return Image.open(io.BytesIO(data)).convert("L").resize((28, 28))

    ours, plain, peak = with_peak_mb(pid, lambda: median_ms(send, by_pillow, seconds=0.5))
    row(name, ours, ours / plain, peak)


def report(random):
    with serving() as server, requests.Session() as session:
        session.headers.update(FRESH)

        def call(route, **options):
            def send():
                reply = session.post(f"{server.url}api/{route.partition(',')[0]}", **options)
                reply.raise_for_status()
                return reply

            return send

        report_routes(server.pid, call, random)
        report_models(call, random)

        heading("Upload", "ms", "÷ Pillow's decode and resize", "Server's peak MB")
        for name, data, fields in uploads_for(random):
            report_upload(server.pid, name, data, call("image", files={"file": data}, data=fields))
