"""The rules that keep the page's code in order."""

import graphlib
import re
import shutil
import subprocess

import pytest

from tests.serving import ROOT

SOURCE = ROOT / "static" / "js"
ROOMS = [
    "core",
    "model",
    "ui",
    "views",
    "lessons",
    "take-home",
    "class",
    "authoring",
    "shell",
    "main.js",
]  # each may use those before it
# These are loaded by name, from outside the modules.
ENTRANCES = {"main.js", "types.js", "take-home/recording.js", "take-home/replay.js"}
TSC = shutil.which("tsc", path=ROOT / "node_modules" / ".bin")

PREAMBLE = """
import { post } from "./core/api.js";
import { store } from "./core/store.js";
import { button, pressedWhen, SHARED, toggle } from "./ui/controls/controls.js";
import conv from "./views/conv/index.js";
const { state } = store;
const trace = await conv.sweep.load({ ...state, formulas: false }, new AbortController().signal);
"""
TYPOS = [
    ("store.set({ %s: true });", "code", "cdoe"),
    ("trace.%s.corners;", "layout", "layuot"),
    ('post("conv", { x: state.picture, w: state.w, %s: [1, 1] });', "stride", "strdie"),
    ('(await post("conv", { x: state.picture, w: state.w })).steps[0].%s;', "oh", "ho"),
    ('pressedWhen(button("", () => {}), (now) => now.%s);', "slow", "slwo"),
    ('toggle("", SHARED.%s);', "flip", "filp"),
]


def imports_of(file):
    """Those that run. A JSDoc comment may name a type from anywhere."""
    code = re.sub(r"/\*\*.*?\*/", "", file.read_text("utf-8"), flags=re.DOTALL)
    paths = re.findall(r'(?:from |import |import\()"(\.[^"]+)"', code)
    return {(file.parent / path).resolve().relative_to(SOURCE) for path in paths}


IMPORTS = {file.relative_to(SOURCE): imports_of(file) for file in SOURCE.rglob("*.js")}
EDGES = [(user, used) for user, imported in IMPORTS.items() for used in imported]


def test_imports_run_one_way_with_no_circles():
    assert [edge for edge in EDGES if ROOMS.index(edge[0].parts[0]) < ROOMS.index(edge[1].parts[0])] == []
    assert set(graphlib.TopologicalSorter(IMPORTS).static_order()) == set(IMPORTS)


def test_nothing_reaches_into_a_view_from_outside_it():
    inward = [(user, used) for user, used in EDGES if used.parts[0] == "views" and len(used.parts) > 2]
    assert inward
    assert [(user, used) for user, used in inward if user.parts[:2] != used.parts[:2]] == []


def test_every_module_is_used():
    unused = set(IMPORTS) - {used for _, used in EDGES}
    assert {path.as_posix() for path in unused if not path.match("views/*/index.js")} == ENTRANCES


@pytest.mark.skipif(not TSC, reason="needs `npm ci`")
def test_planted_typos_fail_the_type_check(tmp_path):
    copy = shutil.copytree(SOURCE, tmp_path / "static" / "js")
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    (copy / "right.js").write_text(PREAMBLE + "\n".join(line % right for line, right, _ in TYPOS))
    (copy / "wrong.js").write_text(PREAMBLE + "\n".join(line % wrong for line, _, wrong in TYPOS))
    errors = subprocess.run([TSC], cwd=tmp_path, capture_output=True, text=True).stdout
    found = re.findall(r"^static/js/(right|wrong)\.js\((\d+),", errors, flags=re.MULTILINE)
    first = PREAMBLE.count("\n") + 1
    assert found == [("wrong", str(line)) for line in range(first, first + len(TYPOS))], errors
