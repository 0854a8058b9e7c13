"""The PyTorch source of a stack."""

import random

from app.explain.stack import table
from app.stacks.layers import Convolution, Dense, Flattening, Pooling, Stack, Transposed
from app.stacks.pasted.reader import read
from tests.stacks.random_stacks import fitting_stack, random_stack


def outline(stack):
    reply = table(stack)
    rows = [(row["kind"], row["shape"], row["parameters"], row["field"]) for row in reply["layers"]]
    return stack.input, [row for row in rows if row[0] != "flatten"]


def test_lines_are_tagged_with_their_layers():
    layers = [
        Convolution(filters=4, size=(3, 3), stride=(2, 2), pad="same", activation="leaky_relu", alpha=0.2),
        Pooling(size=(3, 3), ceil=True),
        Transposed(filters=2, size=(3, 3), stride=(2, 2), pad="same", bias=False),
        Flattening(),
        Dense(outputs=10, takes=400),
    ]
    lines = table(Stack(input=(1, 28, 28), layers=layers))["code"]["lines"][1:-1]
    assert [(line["tag"], line["code"].strip()) for line in lines] == [
        ("layer0", "nn.ZeroPad2d((0, 1, 0, 1)),"),
        ("layer0", "nn.Conv2d(1, 4, kernel_size=3, stride=2),"),
        ("layer0", "nn.LeakyReLU(0.2),"),
        ("layer1", "nn.MaxPool2d(3, stride=2, ceil_mode=True),"),
        ("layer2", "nn.ConvTranspose2d(4, 2, kernel_size=3, stride=2, padding=1, output_padding=1, bias=False),"),
        ("layer3", "nn.Flatten(),"),
        ("layer4", "nn.Linear(400, 10),"),
    ]


def test_it_pastes_back_as_the_same_network():
    chance = random.Random(4)
    for stack in (fitting_stack(chance) for _ in range(200)):
        assert outline(read(table(stack)["pytorch"])[0]) == outline(stack), stack


def test_a_misfit_stays_one():
    chance = random.Random(5)
    for stack in (random_stack(chance) for _ in range(150)):
        reply = table(stack)
        if (wrong := reply["mismatch"]) and wrong["cause"] != "needs_flat":  # a flat input is flattened on reading
            again = table(read(reply["pytorch"])[0])["mismatch"]
            assert again["cause"] == wrong["cause"], stack
