import json
import os
import subprocess
from pathlib import Path

import playwright
import pytest

from app import limits

HERE = Path(__file__).parent
NODE = Path(playwright.__file__).parent / "driver" / ("node.exe" if os.name == "nt" else "node")  # needs no install


@pytest.mark.parametrize("suite", sorted(path.relative_to(HERE).as_posix() for path in HERE.rglob("*.test.js")))
def test_javascript(suite, server):
    environment = os.environ | {"LIMITS": json.dumps(limits.by_name()), "SERVER": server.url}
    command = [NODE, "--import", "./page.js", "--test", suite]
    run = subprocess.run(command, cwd=HERE, env=environment, capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stdout + run.stderr
