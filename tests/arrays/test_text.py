import json
import random
import re

import numpy as np
import pytest

from app import limits
from app.arrays.reader import read
from app.refusal import Refusal
from tests.arrays.notations import COPIES, LABELLED, MATRIX, REFUSED, VALUES
from tests.serving import ROOT

TEXTS = json.loads((ROOT / "static/i18n/en/errors.json").read_text("utf-8"))


def assert_reads(text, wanted, skipped=(), width=0):
    array, left_out = read(text, width)
    assert (array.shape, left_out) == (np.shape(wanted), list(skipped)), text
    np.testing.assert_allclose(array, wanted, 1e-12, 1e-12, err_msg=text)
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


@pytest.mark.parametrize(
    ("text", "wanted", "said"),
    [
        ("0,1,2\n9,4,5", [[0, 1, 2], [9, 4, 5]], ["no_heading"]),
        ("0,1,2\n3,4,5\n9,9,9", [[0, 1, 2], [3, 4, 5], [9, 9, 9]], ["no_heading"]),
        ("0\t1\n0.5\t0.5", [[0, 1], [0.5, 0.5]], ["no_heading"]),
        (" 0  1\n 7 -4", [[0, 1], [7, -4]], ["no_heading"]),
        ("1,2,3,4,5\n9,9,9,9,9", [[1, 2, 3, 4, 5], [9] * 5], ["no_heading"]),
        ("0\n1\n", [[0], [1]], ["no_heading"]),
        ("0,1\n7,2.0", [[7, 2]], ["heading"]),
        ("   0\n0  5\n1  7", [[5], [7]], ["heading", "index"]),
        ("0,1,2\n3,4,5", [[0, 1, 2], [3, 4, 5]], []),
        ("0 1\n1 0", [[0, 1], [1, 0]], []),
        ("ans =\n   0   1\n   1   0", [[0, 1], [1, 0]], []),
        ("[1 2 3\n 4 5 6]", [[1, 2, 3], [4, 5, 6]], ["no_wrapping"]),
        ("[1 2 3\n4 5 6]", [[1, 2, 3], [4, 5, 6]], []),
        ("[ 91 -14\n  80]", [91, -14, 80], ["wrapping"]),
        ("[1.  2.5\n 3.  4. ]", [1, 2.5, 3, 4], ["wrapping"]),
        ("tf.Tensor(\n[1 2\n 3 4], shape=(4,), dtype=int32)", [1, 2, 3, 4], []),
    ],
)
def test_what_could_mean_two_things_is_settled_by_its_form_or_pointed_out(text, wanted, said):
    assert_reads(text, wanted, said)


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
            "linewidth": int(rng.choice([12, 30, 75, 120])),
        }
        with np.printoptions(threshold=10_000, **options):
            for text in (str(array), repr(array), str(array.tolist())):
                found, said = read(text)
                found = found.ravel() if "no_wrapping" in said else found
                assert (found.shape, np.allclose(found, array, 1e-4, 1e-4)) == (array.shape, True), text


def damaged(text, marks, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(["", rng.choice(marks)]) + text[at + rng.choice([0, 0, 1, 4]) :]
    return text


def test_damage_gives_finite_numbers_or_a_refusal_that_has_a_text():
    rng = random.Random(1)
    texts = [*COPIES.values(), *(case[0] for case in LABELLED + VALUES + REFUSED if len(case[0]) < 200)]
    marks = [*"09.,;-e/*% \t\n[](){}|\"'x=#&\\:^\0²٣", "**", "...", "None", "np.", "1e308", "10**9", "[]"]
    for _ in range(4000):
        text = damaged(rng.choice(texts), marks, rng)
        try:
            array, _ = read(text, rng.randrange(4))
        except Refusal as refusal:
            assert_has_text(refusal)
        else:
            assert (array.size > 0, array.ndim <= 4, np.isfinite(array).all()) == (True, True, True), text


LARGEST = np.random.default_rng(0).integers(-9, 10, (32, 64, 64))
TABLE = LARGEST.reshape(-1, 64)


def delimited(rows, mark=","):
    return "\r\n".join(mark.join(map(str, row)) for row in rows)


def test_the_largest_input_is_read_however_it_is_printed():
    with np.printoptions(threshold=LARGEST.size):
        printed = repr(LARGEST.astype(float))
        assert_reads(str(LARGEST), LARGEST)
        assert_reads(str(LARGEST.ravel()), LARGEST.ravel(), ["wrapping"])
    assert_reads(f"Out[1]: {printed.replace('array', 'tensor')[:-1]}, grad_fn=<MulBackward0>) / 2", LARGEST / 2)
    assert_reads(str(LARGEST.tolist()), LARGEST)
    for mark in ",\t; ":
        assert_reads(delimited(TABLE.tolist(), mark), TABLE)


def test_a_long_text_means_what_a_short_one_does():
    rows = TABLE[:50].tolist()
    assert_reads(delimited([range(64), *rows]), [range(64), *rows], ["no_heading"])
    assert_reads(f"{delimited(rows)}\n\n{delimited(rows)}", [rows, rows])
    assert_reads("1,5\n" * 2000, [[1.5]] * 2000, width=1)
    assert_reads(f"1/2 {rows}", TABLE[:50] / 2)
    for text, code in [
        (str([*rows, [1]]), "ragged"),
        (delimited([*rows, [1]]), "ragged"),
        (str([rows, rows[1:]]), "uneven_blocks"),
        (str([*rows, 0]), "uneven_blocks"),
        (str([*rows, [np.nan] * 64]), "not_a_number"),
        (f"2 * {rows}", "list_arithmetic"),
        (f"{rows}\n{rows}", "several_arrays"),
        ("1,000,2,500\n" * 500, "comma_thousands"),
    ]:
        with pytest.raises(Refusal) as caught:
            read(text)
        assert caught.value.code == code


def test_the_quick_ways_never_read_damage_otherwise_than_the_slow_ones(monkeypatch):
    def reading(text, quick_from):
        monkeypatch.setattr(limits, "QUICK_CHARACTERS", quick_from)
        try:
            array, skipped = read(text)
        except Refusal as refusal:
            assert_has_text(refusal)
            return None
        return array.tolist(), skipped

    rng, rows = random.Random(2), TABLE[:3, :4]
    texts = [str(rows), repr(rows / 4), str(rows.tolist()), *(delimited(rows.tolist(), mark) for mark in ",\t; ")]
    cases = [damaged(text, [*"019.,;-+e \t\n\r[]", "nan", "1e999"], rng) for text in texts * 200]
    for text in [*cases, "array([[1, 2], -[3, 4]])"]:
        slow, quick = reading(text, len(text) * 9), reading(text, 0)
        assert None in (slow, quick) or slow == quick, text


def test_the_largest_arrays_can_be_convolved_with_the_most_padding(post):
    y = post("conv", {"x": LARGEST.tolist(), "w": np.ones((32, 32, 11, 11), int).tolist(), "pad": 10})["y"]
    assert (np.shape(y), y[31][10][10]) == ((32, 74, 74), LARGEST[:, :11, :11].sum())
