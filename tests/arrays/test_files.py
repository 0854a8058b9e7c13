import base64
import io
import random

import numpy as np
import pytest

from app import limits


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def claiming(shape):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(file, {"descr": "<f8", "fortran_order": False, "shape": shape})
    return file.getvalue() + bytes(8)


@pytest.fixture
def send(client):
    return lambda data: client.post("/api/numbers", json={"file": base64.b64encode(data).decode()})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize(
    "text",
    ["1,-2\r\n3,4", "左,右\r\n1,-2\r\n3,4\r\n", "フィルター\n１\t－２\n３\t４\n", "１　－２\n３　４", "1\t-2\n3\t4\n"],
)
def test_text_is_read_in_the_encodings_that_people_save(send, text, encoding):
    reply = send(text.encode(encoding)).json
    assert (reply.get("shape"), reply.get("values")) == ([2, 2], [1, -2, 3, 4]), reply


def test_a_lone_unicode_minus_is_not_taken_for_another_encoding(send):
    assert send("a,b,c\n1.5,−2,3\n".encode()).json["values"] == [1.5, -2, 3]


def test_a_western_heading_is_passed_over(send):
    reply = send("Höhe;Größe\n1,5;2\n".encode("cp1252")).json
    assert reply == {"shape": [1, 2], "values": [1.5, 2], "skipped": ["heading"]}


@pytest.mark.parametrize("dtype", ["<f8", ">f4", "f2", "u1", "i8"])
def test_an_npy_file_is_read_in_reading_order(send, dtype):
    array = np.arange(24).reshape(2, 3, 4).T
    assert send(npy(array.astype(dtype))).json == {"shape": [4, 3, 2], "values": list(array.flat), "skipped": []}


def test_single_precision_gains_no_digits(send):
    assert send(npy(np.float32(0.1))).json == {"shape": [], "values": [0.1], "skipped": []}


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty_file"),
        (b"1" * (limits.NUMBERS_FILE_BYTES + 1), "file_too_large"),
        (b"PK\3\4\x14\0\0\0\x08\0" + bytes(range(256)), "not_a_numbers_file"),
        (claiming((10**6, 10**6)), "too_many_numbers"),
        (claiming((3, 3)), "damaged_npy"),
        (claiming((-1, -1)), "damaged_npy"),
        (npy(np.array([{}])), "npy_not_numbers"),
        (npy(np.array([1j])), "npy_not_numbers"),
        (npy(np.array([1, np.nan])), "not_a_number"),
        (npy(np.ones((1,) * 5)), "too_many_axes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused(send, data, code):
    assert send(data).json["error"]["code"] == code


@pytest.mark.filterwarnings("ignore")  # NumPy warns of some headers before it refuses them
def test_a_damaged_file_never_fails(send):
    rng = random.Random(1)
    for _ in range(400):
        data = bytearray(rng.choice([npy(np.eye(2)), "a,b\n1,2".encode("utf-16")]))
        data[rng.randrange(min(len(data), 70))] = rng.choice(b"\0\xff(),'9-{L ")
        assert send(bytes(data)).status_code in (200, 422), data


@pytest.mark.parametrize("body", [{}, {"text": "1", "file": "MQ=="}, {"file": "M"}])
def test_a_request_has_one_text_or_one_file(client, body):
    assert client.post("/api/numbers", json=body).json["error"]["code"] == "invalid"
