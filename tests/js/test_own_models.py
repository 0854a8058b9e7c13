"""The Network view's claims about other models need their files, which only Python can write."""

from tests.js.test_modules import test_javascript as run_in_node
from tests.model_files import deep, flat, varied


def test_all_that_is_said_about_a_users_model_is_true(server, tmp_path, monkeypatch):
    for name, chain in {"varied": varied(), "flat": flat(), "deep": deep(blocks=2, width=40)}.items():
        (tmp_path / f"{name}.onnx").write_bytes(chain.file())
    monkeypatch.setenv("MODELS", str(tmp_path))
    monkeypatch.setenv("VIEWS", "conv,network")
    run_in_node("claims/own-models.js", server)
