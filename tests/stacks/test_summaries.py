"""Summary tables, in each library's layout."""

import random

import pytest

from app.explain.stack import table
from app.refusal import Refusal
from app.stacks.pasted.reader import read
from tests.stacks.test_pasted import KERAS, damaged

KERAS_3 = """\
Model: "sequential"
┏━━━━━━━━━━━━━━━━━━━━━┳━━━━━━━━━━━━━━━━┳━━━━━━━━━┓
┃ Layer (type)        ┃ Output Shape   ┃ Param # ┃
┡━━━━━━━━━━━━━━━━━━━━━╇━━━━━━━━━━━━━━━━╇━━━━━━━━━┩
│ conv2d (Conv2D)     │ (None, 30, 30, │     896 │
│                     │ 32)            │         │
├─────────────────────┼────────────────┼─────────┤
│ batch_normalization │ (None, 30, 30, │     128 │
│ (BatchNormalizatio… │ 32)            │         │
├─────────────────────┼────────────────┼─────────┤
│ separable_conv2d    │ (None, 15, 15, │     552 │
│ (SeparableConv2D)   │ 8)             │         │
└─────────────────────┴────────────────┴─────────┘
 Total params: 1,576 (6.16 KB)
 Trainable params: 1,512 (5.91 KB)"""
KERAS_2 = """\
_________________________________________________________________
 Layer (type)                Output Shape              Param #
=================================================================
 conv2d (Conv2D)             (None, 26, 26, 32)        320

 max_pooling2d (MaxPooling2  (None, 13, 13, 32)        0
 D)
_________________________________________________________________
conv2d_transpose_1 (Conv2DTr (None, 26, 26, 4)         1156
_________________________________________________________________
global_average_pooling2d (Gl (None, 4)                 0
 dense (Dense)               (None, 10)                50
=================================================================
Total params: 1,526"""
TORCHINFO = """\
Layer (type:depth-idx)     Input Shape        Output Shape       Kernel Shape    Param #
========================================================================================
Net                        [2, 3, 32, 32]     [2, 8, 12, 12]     --              --
├─Sequential: 1-1          [2, 3, 32, 32]     [2, 8, 14, 14]     --              --
│    └─Conv2d: 2-1         [2, 3, 32, 32]     [2, 8, 16, 16]     [4, 4]          (384)
│    └─Conv2d: 2-2         [2, 8, 16, 16]     [2, 8, 14, 14]     [3, 3]          584
├─Conv2d: 1-2              [2, 8, 14, 14]     [2, 8, 12, 12]     [3, 3]          (recursive)
========================================================================================
Total params: 968"""
TORCHSUMMARY = """\
        Layer (type)               Output Shape         Param #
================================================================
            Conv2d-1            [-1, 6, 28, 28]             456
            Conv2d-2           [-1, 16, 10, 10]           2,416
         ConvBlock-3           [-1, 16, 10, 10]               0
            Linear-4                  [-1, 120]          48,120
================================================================
Total params: 50,992
Input size (MB): 0.01"""
TABLES = [
    (KERAS_3, (3, 32, 32), "conv norm conv conv", 1512),
    (KERAS_2, (1, 28, 28), "conv pool transposed pool flatten affine", 1526),
    (TORCHINFO, (3, 32, 32), "conv conv conv", 968),
    (TORCHSUMMARY, (3, 32, 32), "conv pool conv pool flatten affine", 50_992),
]


@pytest.mark.parametrize(("text", "given", "kinds", "parameters"), TABLES, ids=range(len(TABLES)))
def test_a_table_gives_its_own_total_and_says_that_its_settings_are_guessed(text, given, kinds, parameters):
    reply = table(*read(text))
    assert (reply["network"].input, reply["mismatch"], reply["parameters"]) == (given, None, parameters)
    assert [row["kind"] for row in reply["layers"]] == kinds.split()
    assert {"settings_guessed", "total_differs"} & {note["code"] for note in reply["notes"]} == {"settings_guessed"}


def test_a_trained_model_s_total_includes_its_optimizer():
    trained = KERAS_3.replace("1,576", "4,602") + "\n Optimizer params: 3,026 (11.82 KB)"
    assert read(trained) == read(KERAS_3)


def test_source_is_preferred_to_the_table_below_it():
    assert read(KERAS + KERAS_3) == read(KERAS)


def test_an_input_that_is_asked_for_is_used_if_it_can_give_the_first_row():
    assert [read(KERAS_2, asked)[0].input for asked in [(1, 26, 26), (3, 9, 9)]] == [(1, 26, 26), (1, 28, 28)]


@pytest.mark.parametrize(("name", "code"), [("LSTM", "stack_summary"), ("BasicBlock", "stack_branch")])
def test_a_row_that_cannot_be_accounted_for_is_refused(client, name, code):
    error = client.post("/api/stack", json={"text": TORCHSUMMARY.replace("Linear", name)}).json["error"]
    assert (error["code"], error["line"]) == (code, 6)


def without_a_character(text, chance):
    at = chance.choice([place for place, mark in enumerate(text) if mark.isalnum() or mark in "()[],"])
    return text[:at] + text[at + 1 :]


def without_a_line(text, chance):
    return text.replace(chance.choice(text.splitlines(keepends=True)), "", 1)


@pytest.mark.parametrize("damage", [damaged, without_a_character, without_a_line])
def test_a_damaged_table_is_refused_or_keeps_its_total_or_says_that_it_does_not(damage):
    chance, outcomes = random.Random(0), set()
    for text, _, _, parameters in TABLES * 20:
        rows, total, rest = text.partition("Total params")
        try:
            reply = table(*read(damage(rows, chance) + total + rest))
        except Refusal as refusal:
            outcomes.add(refusal.status)
        else:
            is_noted = "total_differs" in [note["code"] for note in reply["notes"]]
            outcomes.add((reply["mismatch"], reply["parameters"] == parameters or is_noted))
    assert outcomes == {(None, True), 422}
