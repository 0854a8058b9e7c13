"""`tanoji export`, as a lecturer runs it."""

import contextlib
import io
import json
import re
import sys
from html import unescape
from types import SimpleNamespace
from urllib.parse import unquote

import pytest

from app.__main__ import command_line, main
from app.offline.export import file_names, write
from tests.offline.reading import recording_in
from tests.serving import ROOT

BUILT_IN = sorted(file.stem for file in (ROOT / "static/lessons").iterdir())
STOP = {"link": "v=2&view=conv", "say": "It is {y}."}
MARKUP = "<b>畳み込み</b> & co"
# A well-formed link, whose padding crops the whole output.
REFUSED = "v=2&view=transposed&tpad=5"


def lesson(*stops, title="Mine", encoding="utf-8"):
    return json.dumps({"title": title, "stops": stops}, ensure_ascii=False).encode(encoding)


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        patch.setattr(sys, "argv", ["tanoji", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
    return SimpleNamespace(status=ended.value.code, out=out.getvalue(), err=err.getvalue())


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    lessons, site = tmp_path_factory.mktemp("lessons"), tmp_path_factory.mktemp("site")
    files = {
        "第1回 #a": lesson(STOP, title=MARKUP, encoding="utf-16"),
        "index": lesson(STOP, {**STOP, "link": "v=2&view=network&model=0123abcd~mine.onnx"}, encoding="utf-8-sig"),
        "damaged": lesson(STOP, {**STOP, "grow": "much"}),
        "refused": lesson(STOP, STOP, {**STOP, "link": REFUSED}),
        "old": lesson(STOP, title="日本語", encoding="cp932"),
        "notes": lesson(STOP),
    }
    for name, data in files.items():
        (lessons / f"{name}.json").write_bytes(data)
    (site / "notes.html").write_text("My notes")
    return SimpleNamespace(site=site, **vars(run("export", site, "--lessons", lessons)))


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_built_in_lesson_is_one_small_file(exported, name):
    file = exported.site / f"{name}.html"
    assert file.stat().st_size <= 5_000_000
    assert f"Wrote {file}" in exported.out
    stops = json.loads((ROOT / f"static/lessons/{name}.json").read_bytes())["stops"]
    assert recording_in(file.read_text("utf-8"))["lesson"]["file"]["stops"] == stops


def test_each_fault_is_named_and_the_rest_is_written(exported):
    faults = dict(line.split(" was not exported. ") for line in exported.err.splitlines())
    assert (exported.status, len(faults)) == (1, 4)
    assert "stop 2, “grow”" in faults["damaged.json"]
    assert "stop 3, “link”" in faults["refused.json"]
    assert "UTF-8" in faults["old.json"]
    assert "notes.html is in the way" in faults["notes.json"]
    assert (exported.site / "notes.html").read_text() == "My notes"


def test_a_model_that_is_left_out_is_named(exported):
    [line] = [line for line in exported.out.splitlines() if "mine.onnx" in line]
    assert re.search(r"index-2\.html .* Stop 2 shows the built-in network", line)


def test_the_index_links_what_was_written_in_both_languages(exported):
    index = (exported.site / "index.html").read_text("utf-8")
    links = [unescape(link) for link in re.findall(r'<a [^>]*href="([^"]*)"', index)]
    written = {file.name for file in exported.site.iterdir()} - {"index.html", "notes.html"}
    assert written == {f"{name}.html" for name in (*BUILT_IN, "第1回-a", "index-2")}
    in_both = [f"{name}.html#v=2&lesson={name}&lang={lang}" for name in BUILT_IN for lang in ("en", "ja")]
    assert sorted(map(unquote, links)) == sorted([*in_both, "第1回-a.html", "index-2.html"])
    assert MARKUP not in index
    assert MARKUP in unescape(index)
    assert not re.search(r"""(src=|href=|url\()["']?(https?:|/|\.\.)""", index)


@pytest.mark.parametrize("name", ["index.html", "window.html"])
def test_an_earlier_export_is_replaced_and_it_is_said(exported, tmp_path, capsys, name):
    (tmp_path / name).write_bytes((exported.site / name).read_bytes())
    write(tmp_path / name, "new")
    assert capsys.readouterr().out.startswith("Replaced")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["new"]


def test_names_never_clash_or_leave_the_folder():
    ids = ["Week1", "week1", "INDEX", "tanoji/window", "..", "a?b"]
    assert file_names(ids) == [
        f"{stem}.html" for stem in ("Week1", "week1-2", "INDEX-2", "tanoji-window", "lesson", "a-b")
    ]


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "site").write_text("mine")
    ended = run("export", tmp_path / "site")
    assert (ended.status, "cannot make the folder" in ended.err) == (1, True)


def test_options_are_read_with_or_without_the_command(tmp_path):
    parse, folder = command_line().parse_args, str(tmp_path)
    assert (parse(["--port", "8123"]).command, parse(["--port", "8123"]).port) == (None, 8123)
    assert parse(["--lessons", folder, "export", "site"]).lessons == tmp_path
    assert parse(["export", "site"]).lessons is None
