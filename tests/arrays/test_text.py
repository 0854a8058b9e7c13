import json
import random
import re

import numpy as np
import pytest

from app.arrays.reader import read
from app.refusal import Refusal
from tests.arrays.notations import COPIES, LABELLED, MATRIX, REFUSED, VALUES
from tests.serving import ROOT

TEXTS = json.loads((ROOT / "static/i18n/en/errors.json").read_text("utf-8"))


def assert_reads(text, wanted, skipped=(), width=0, tolerance=1e-12):
    array, left_out = read(text, width)
    assert (array.shape, left_out) == (np.shape(wanted), list(skipped)), text
    np.testing.assert_allclose(array, wanted, tolerance, tolerance, err_msg=text)
    assert all(f"skipped.{code}" in TEXTS for code in left_out)


def assert_has_text(refusal):
    assert set(re.findall(r"\{(\w+)\}", TEXTS[f"error.{refusal.code}"])) == set(refusal.details)


@pytest.mark.parametrize("name", COPIES)
def test_every_notation_gives_the_same_matrix(name):
    assert_reads(COPIES[name], MATRIX)


@pytest.mark.parametrize(("text", "skipped"), LABELLED)
def test_what_is_left_out_is_said(text, skipped):
    assert_reads(text, MATRIX, skipped)


@pytest.mark.parametrize(("text", "wanted"), VALUES)
def test_values_and_axes_are_as_written(text, wanted):
    assert_reads(text, wanted)


@pytest.mark.parametrize(("text", "code", "part"), REFUSED, ids=lambda value: value[:30])
def test_a_refusal_names_the_part(text, code, part):
    with pytest.raises(Refusal) as caught:
        read(text)
    assert (caught.value.code, part in caught.value.message) == (code, True), caught.value.message
    assert_has_text(caught.value)


def test_a_pandas_series_has_one_axis():
    assert_reads("0    4\n1    5\nName: a, dtype: int64", [4, 5], ["index"])


def test_a_first_row_that_could_be_a_heading_is_kept_and_pointed_out():
    assert_reads("0,1,2\n9,4,5", [[0, 1, 2], [9, 4, 5]], ["no_heading"])
    assert_reads("0,1,2\n3,4,5", [[0, 1, 2], [3, 4, 5]])


def test_one_comma_to_a_line_is_read_by_the_width_of_the_grid():
    assert_reads("0,5\n1,5", [[0, 5], [1, 5]], width=2)
    assert_reads("0,5\n1,5", [[0.5], [1.5]], width=1)
    with pytest.raises(Refusal, match="one number or two"):
        read("0,5\n1,5", 3)


def test_whatever_numpy_prints_is_read_back():
    rng = np.random.default_rng(0)
    for _ in range(300):
        shape = rng.integers(1, 5, rng.integers(1, 5))
        shape[-1] = rng.choice([1, 2, 3, 12, 40])
        array = (rng.normal(size=shape) * rng.choice([1e-5, 1, 100, 1e5])).astype(rng.choice(["f4", "f8", "i4", "?"]))
        options = {
            "precision": int(rng.choice([4, 8])),
            "suppress": bool(rng.integers(2)),
            "sign": str(rng.choice(list("-+ "))),
            "floatmode": str(rng.choice(["fixed", "maxprec", "unique"])),
            "linewidth": int(rng.choice([75, 75, 10_000] if array.ndim == 1 else [30, 75, 120])),
        }
        with np.printoptions(threshold=10_000, **options):
            for text in (str(array), repr(array), str(array.tolist())):
                assert_reads(text, array, tolerance=1e-4)


def test_damage_gives_finite_numbers_or_a_refusal_that_has_a_text():
    rng = random.Random(1)
    texts = [*COPIES.values(), *(case[0] for case in LABELLED + VALUES + REFUSED if len(case[0]) < 200)]
    marks = [*"09.,;-e/*% \t\n[](){}|\"'x=#&\\:^\0²٣", "**", "...", "None", "np.", "1e308", "10**9", "[]"]
    for _ in range(4000):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(["", rng.choice(marks)]) + text[at + rng.choice([0, 0, 1, 4]) :]
        try:
            array, _ = read(text, rng.randrange(4))
        except Refusal as refusal:
            assert_has_text(refusal)
        else:
            assert (array.size > 0, array.ndim <= 4, np.isfinite(array).all()) == (True, True, True), text


def test_the_largest_array_is_read_as_a_python_list_and_a_ragged_one_is_still_named(client):
    rows = np.random.default_rng(0).integers(0, 10, (4096, 64)).tolist()
    reply = client.post("/api/numbers", json={"text": str(rows)}).json
    assert np.reshape(reply["values"], reply["shape"]).tolist() == rows
    assert client.post("/api/numbers", json={"text": str([*rows[:50], [1]])}).json["error"]["code"].startswith("ragged")
