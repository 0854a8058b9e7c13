import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax

from app.digits import small, train_small
from tests import oracles


@pytest.mark.parametrize("optimiser", ["adam", "sgd"])
def test_a_run_is_the_same_however_it_is_cut_up(post, optimiser):
    settings = {"seed": 3, "optimiser": optimiser, "filters": 4}
    whole, losses, state = post("train", settings | {"steps": 50}), [], None
    for steps in (1, 42, 7):
        reply = post("train", settings | {"steps": steps, "state": state, "watch": steps == 7})
        losses, state = losses + reply["losses"], reply["state"]
    assert (losses, state) == (whole["losses"], whole["state"])


def test_both_layers_learn_alike(post):
    loop, fast = (post("train", {"layer": layer, "seed": 1, "steps": 30})["losses"] for layer in ("loop", "im2col"))
    assert_allclose(loop, fast, atol=1e-9)


def test_training_reaches_97_percent_on_digits_that_it_never_sees(post):
    assert post("train", {"steps": 400})["accuracy"] >= 0.97
    held_out = {digit.tobytes() for digit in small.unseen()[0] / small.TOP}
    assert len(held_out) == 360
    assert not held_out & {digit.tobytes() for step in range(90) for digit in small.batch(0, step)[0]}


def test_the_exam_counts_the_filters_that_no_digit_wakes(post):
    # On pixels from 0 to 1, three of these never fire, one needs heavy ink, and one always fires.
    w, b = np.repeat([-1, 1, 0, 1, -1], 9), [0, -9, 0, -7, 10]
    y = oracles.convolve(small.unseen()[0] / 16, w.reshape(5, 1, 3, 3), np.array(b), pad="same", activation="relu")
    assert y.any(axis=(0, 2, 3)).tolist() == [False, False, False, True, True]
    state = post("train", {"steps": 1, "filters": 5})["state"]
    state["parameters"][:50] = [*w.tolist(), *b]
    snapshot = post("train", {"steps": 1, "filters": 5, "state": state, "watch": True})["snapshots"][0]
    assert (snapshot["b"], snapshot["exam"]["silent"]) == (b, 3)


def test_a_run_that_diverges_says_so(post):
    reply = post("train", {"steps": 50, "optimiser": "sgd", "rate": 1e5})
    assert reply["diverged"]
    assert reply["state"] is None
    assert np.isfinite(reply["losses"]).all()


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        ({"parameters": [1, 2]}, "wrong_shape"),
        ({"parameters": [0] * 9000}, "too_large"),
        ({"means": None}, "bad_state"),
        ({"squares": [-1]}, "bad_state"),
        ({"step": -1}, "invalid"),
    ],
)
def test_damaged_training_state_is_refused(client, post, damage, code):
    state = post("train", {"steps": 1})["state"] | damage
    assert client.post("/api/train", json={"steps": 1, "state": state}).json["error"]["code"] == code


def test_the_shipped_small_models_are_what_their_command_makes(monkeypatch, tmp_path):
    shipped = small.trained()
    classifier = train_small.trained_affine(8, lambda x: x)
    assert_allclose(classifier.parameters[0], shipped["classifier_w"], atol=0.011)
    monkeypatch.setattr(train_small, "STEPS", 2)
    monkeypatch.setattr(small, "TRAINED", tmp_path / "models.npz")
    train_small.main()
    with np.load(small.TRAINED) as saved:
        assert {name: saved[name].shape for name in saved} == {name: array.shape for name, array in shipped.items()}


def test_the_classifier_has_the_accuracy_that_it_claims(post):
    reply, (x, labels) = post("affine/classifier", {}), small.unseen()
    guesses = (x.reshape(len(x), -1) @ reply["w"] + reply["b"]).argmax(axis=1)
    assert reply["accuracy"] == np.mean(guesses == labels) > 0.93


def test_the_feature_map_moves_with_the_digit(post):
    reply = post("shift", {"x": small.unseen()[0][0].tolist(), "w": [[-1, 1], [-1, 1]], "b": [0]})
    assert len({tuple(shift) for shift in reply["shifts"]}) == 25
    assert (np.abs(np.diff(reply["shifts"], axis=0)).sum(axis=1) == 1).all()
    for shift, found in zip(reply["shifts"], reply["maps"], strict=True):
        if np.abs(shift).max() < 2:  # further out, some of the map falls off its edge
            assert_allclose(found, np.roll(reply["maps"][0], shift, (0, 1)))


def test_the_affine_model_has_the_shifted_accuracy_that_the_chart_shows(post):
    trained, (x, labels) = small.trained(), small.unseen()
    moved = [np.roll(small.framed(x), by, axis).reshape(len(x), -1) for by in (-1, 1) for axis in (2, 3)]
    right = [(rows @ trained["framed_w"] + trained["framed_b"]).argmax(axis=1) == labels for rows in moved]
    assert post("shift/accuracy", {})["affine"][1] == pytest.approx(np.mean(right), abs=0.003)


def test_every_layer_of_the_network_follows_from_its_published_weights(post):
    x = np.random.default_rng(0).integers(0, 256, (1, 28, 28))
    reply, layers = post("network", {"x": x.tolist(), "layers": True}), post("network/structure", {})["layers"]
    assert [layer["kind"] for layer in layers] == ["conv", "pool", "conv", "pool", "flatten", "affine"]
    y = x[None] / 255
    for conv in (0, 2):
        b, size = np.array(layers[conv]["b"]), [axis["size"] for axis in layers[conv]["layout"]["axes"]]
        u = oracles.convolve(y, np.transpose(layers[conv]["matrix"]).reshape(len(b), -1, *size), b)
        y = np.maximum(u, 0)
        assert_allclose(reply["layers"][conv + 1]["u"], u[0], atol=1e-9)
        assert_allclose(reply["layers"][conv + 1]["maps"], y[0], atol=1e-9)
        y = np.max([y[:, :, down::2, across::2] for down, across in np.ndindex(2, 2)], axis=0)
    assert_allclose(reply["probabilities"], softmax(y.ravel() @ layers[5]["matrix"] + layers[5]["b"]), atol=1e-9)
