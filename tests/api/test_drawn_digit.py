"""A drawing and the network's reading of it, in one request."""

import io

from tests.page import photo


def upload(client, **fields):
    return client.post("/api/image", data={"file": (io.BytesIO(photo()), "7.png"), **fields}).json


def test_the_reading_that_comes_with_a_digit_is_the_one_that_the_network_gives(client):
    reply = upload(client, copy=1, network=1)
    assert reply.pop("reading") == client.post("/api/network", json={"x": reply["digit"], "layers": True}).json
    assert reply == upload(client, copy=1)


def test_there_is_no_reading_without_a_digit(client):
    assert "reading" not in upload(client, network=1)
