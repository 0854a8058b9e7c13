"""The shipped networks, and the commands that train them."""

import gzip

import numpy as np
import pytest
from scipy import ndimage

from app.digits import train_judge
from app.digits.cases import make_cases
from app.digits.distort import distort, sample
from app.digits.forms import FORMS
from app.digits.hand import thinned
from app.digits.mnist import load_mnist
from app.digits.reader import model_with, reader
from app.digits.strokes import draw_digits, draw_form
from app.digits.train_reader import main
from app.digits.training import accuracy, first_weights, losses
from app.pictures.judge import NOT_ONE, judge_with, trained_weights
from app.stacks.running import network_of

SHAPES = {"w1": (8, 1, 5, 5), "b1": (8,), "w2": (16, 8, 5, 5), "b2": (16,), "w3": (256, 10), "b3": (10,)}


@pytest.fixture(scope="module")
def drawings():
    return draw_digits(200, np.random.default_rng(1))


@pytest.fixture
def mnist_folder(tmp_path, drawings):
    """The training files are gzipped and the test files are not."""
    pictures, labels = drawings
    for name, array in (("images-idx3", np.uint8(pictures * 255)), ("labels-idx1", np.uint8(labels))):
        data = bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes() + array.tobytes()
        (tmp_path / f"train-{name}-ubyte.gz").write_bytes(gzip.compress(data))
        (tmp_path / f"t10k-{name}-ubyte").write_bytes(data)
    return tmp_path


def test_the_layers_have_the_shapes_that_the_page_draws():
    x, shapes = np.zeros((1, 1, 28, 28)), []
    for layer in reader().layers:
        x = layer.forward(x)
        shapes.append(x.shape[1:])
    assert shapes == [(8, 24, 24), (8, 12, 12), (16, 8, 8), (16, 4, 4), (256,), (10,)]
    assert sum(array.size for array in reader().parameters) == 5994


def test_readers_share_read_only_weights_but_no_layers():
    first, second = reader().layers[0], reader().layers[0]
    assert first is not second
    assert first.w is second.w
    assert not first.w.flags.writeable


@pytest.mark.parametrize(("digit", "name"), [(digit, name) for digit in FORMS for name in FORMS[digit]])
def test_every_form_is_read(digit, name):
    rng = np.random.default_rng(2)
    pictures = np.stack([draw_form(FORMS[digit][name], rng) for _ in range(8)])
    assert accuracy(reader(), pictures[:, None], np.full(8, digit)) >= 6 / 8


def test_sampling_agrees_with_scipy(drawings):
    pictures = drawings[0][:3]
    ys, xs = np.random.default_rng(0).uniform(-3, 31, (2, 3, 28, 28))
    for picture, got, *places in zip(pictures, sample(pictures, ys, xs), ys, xs, strict=True):
        assert np.allclose(got, ndimage.map_coordinates(picture, places, order=1, mode="grid-constant"), atol=1e-6)


def test_distorted_digits_differ_but_stay_legible(drawings):
    pictures, labels = drawings[0][:, None], drawings[1]
    distorted = distort(pictures, np.random.default_rng(0))
    assert np.abs(distorted - pictures).mean() > 0.03
    assert accuracy(reader(), distorted, labels) > 0.95


def test_training_learns(drawings):
    rng = np.random.default_rng(0)
    network = network_of(model_with(first_weights(list(SHAPES.values())[::2], rng)))
    first, *_, last = losses(network, drawings[0][:, None], drawings[1], 12, 0.004, rng)
    assert last < first / 2


@pytest.mark.parametrize("part", ["train", "t10k"])
def test_mnist_files_are_read_gzipped_or_not(mnist_folder, drawings, part):
    pictures, labels = load_mnist(mnist_folder, part)
    assert np.allclose(pictures, drawings[0], atol=1 / 255)
    assert np.array_equal(labels, drawings[1])


def test_the_command_shows_progress_and_follows_its_seed(mnist_folder, capsys):
    def weights(seed):
        main([str(mnist_folder), "--epochs", "1", "--seed", seed, "--out", str(mnist_folder / "out.npz")])
        with np.load(mnist_folder / "out.npz") as file:
            assert {name: array.shape for name, array in file.items()} == SHAPES
            return file["w1"].tolist()

    assert weights("3") == weights("3") != weights("4")
    assert "Epoch 1 of 1" in capsys.readouterr().out


def test_thinning_leaves_a_ring_closed_and_one_pixel_wide():
    radius = np.hypot(*np.mgrid[-20:21, -20:21])
    line = thinned(abs(radius - 13) < 4)
    assert abs(radius[line] - 13).max() < 1.5
    assert (ndimage.label(line, np.ones((3, 3)))[1], ndimage.label(~line)[1]) == (1, 2)


def test_the_judge_tells_whole_characters_from_other_parts(drawings):
    glimpses, classes = make_cases(*drawings, 60, np.random.default_rng(5))
    named = judge_with(trained_weights()).forward(glimpses.astype(np.float32)).argmax(axis=1)
    assert 0.3 < np.mean(classes == NOT_ONE) < 0.8
    assert np.mean((named == NOT_ONE) == (classes == NOT_ONE)) > 0.9


def test_the_judges_command_writes_weights_like_the_shipped_ones(mnist_folder, monkeypatch):
    monkeypatch.setattr(train_judge, "WRITINGS_PER_PICTURE", 1 / 20)
    train_judge.main([str(mnist_folder), "--epochs", "1", "--out", str(mnist_folder / "out.npz")])
    with np.load(mnist_folder / "out.npz") as file:
        assert {name: file[name].shape for name in file} == {name: w.shape for name, w in trained_weights().items()}


def test_the_command_names_a_missing_file(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([str(tmp_path)])
    assert "train-images-idx3-ubyte" in capsys.readouterr().err
