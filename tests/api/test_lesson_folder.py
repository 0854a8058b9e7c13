"""`--lessons`: what the page lists, and what is served."""

import json
import re
import subprocess
import sys
from urllib.parse import quote

import pytest

from app.web import create_app
from tests.serving import ROOT


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course") / "lessons"
    folder.mkdir()
    return folder, create_app(lesson_folder=folder).test_client()


@pytest.fixture
def course(served):
    yield served
    for file in served[0].iterdir():
        file.unlink()


def lesson(title, **more):
    return json.dumps({"title": title, "stops": [], **more}, ensure_ascii=False)


def listed(client, source="folder"):
    listing = json.loads(re.search(r'id="served-lessons">(.*?)</script>', client.get("/").text)[1])
    return [(entry["id"], entry["title"]) for entry in listing if entry["source"] == source]


def test_files_are_listed_in_order_whatever_their_stem_or_encoding(course):
    folder, client = course
    encodings = {"week10": "utf-8-sig", "week2": "utf-16", "第3回 a&b#%": "utf-8"}
    for stem, encoding in encodings.items():
        (folder / f"{stem}.json").write_text(lesson("畳み込み</script>"), encoding)
    (folder / "zeroth.JSON").write_text(lesson({"ja": "Zero"}, order=0))
    assert listed(client) == [
        ("zeroth", {"ja": "Zero"}),
        *((stem, "畳み込み</script>") for stem in ("week2", "week10", "第3回 a&b#%")),
    ]
    for stem in encodings:
        assert client.get(f"/lessons/{quote(stem)}.json").data == (folder / f"{stem}.json").read_bytes()


def test_edits_show_without_a_restart_and_damage_hides_nothing(course):
    folder, client = course
    damaged = {"a": b"{", "b": b"\xff\xfe\x00", "c": b"[" * 100_000, "d": b'{"title": 7, "order": NaN}', "e": b""}
    for stem, data in damaged.items():
        (folder / f"{stem}.json").write_bytes(data)
    for title in ("First", "Second"):
        (folder / "good.json").write_text(lesson(title))
        assert listed(client) == [*((stem, stem) for stem in damaged), ("good", title)]
        assert client.get("/lessons/good.json").json["title"] == title


def test_a_file_with_a_built_in_lessons_name_opens_under_it_and_both_are_listed(course):
    folder, client = course
    assert listed(client, "built-in")[0][0] == "window"
    (folder / "window.json").write_text(lesson("Mine"))
    assert (listed(client), listed(client, "built-in")[0][0]) == ([("window", "Mine")], "tanoji/window")


def test_only_the_folders_own_lessons_are_served(course):
    folder, client = course
    for file in (folder.parent / "marks.json", folder / "marks.csv", folder / ".hidden.json"):
        file.write_text(lesson("Private"))
    (folder / "linked.json").symlink_to(folder.parent / "marks.json")
    assert listed(client) == []
    for name in ("marks.csv", ".hidden.json", "linked.json", "../marks.json", "..%2Fmarks.json", "..%5Cmarks.json"):
        assert client.get(f"/lessons/{name}").status_code == 404


def test_a_missing_folder_is_an_error_at_the_start(tmp_path):
    command = [sys.executable, "-m", "app", "--no-browser", "--lessons", str(tmp_path / "week3")]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert run.returncode == 2
    assert f"cannot read the folder {tmp_path / 'week3'}" in run.stderr
