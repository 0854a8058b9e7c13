import shutil
import subprocess
import sys
import zipfile

from tests.serving import ROOT

USE = """
import tanoji.nn, tanoji.web
client = tanoji.web.create_app().test_client()
assert tanoji.nn.MaxPool().forward([[[[1, 2], [3, 4]]]]).item() == 4
assert b"js/main.js" in client.get("/static/modules.json").data and b"importmap" in client.get("/").data
assert len(client.post("/api/network", json={"x": [[[0] * 28] * 28]}).json["probabilities"]) == 10
"""


def test_the_wheel_holds_all_that_runs(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "node_modules", "tests", "__pycache__", "build"))
    subprocess.run([sys.executable, "-m", "pip", "-qq", "wheel", "--no-deps", "-w", tmp_path, source], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    assert [path.name for path in installed.iterdir() if path.suffix != ".dist-info"] == ["tanoji"]
    subprocess.run([sys.executable, "-c", USE], cwd=installed, check=True)
