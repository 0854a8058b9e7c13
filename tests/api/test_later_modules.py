"""The served page gets its modules in two parts."""

import re
from graphlib import TopologicalSorter
from urllib.parse import unquote

import pytest

from app.web.assets import module_code

IMPORTED = r'\bfrom "(js/\S+)"'


@pytest.fixture
def parts(client):
    first = client.get("/static/modules.json?part=first").json["imports"]
    return {name: unquote(url) for name, url in first.items()}, client.get("/static/later/modules.json").json


def test_each_module_is_in_one_part_and_every_view_in_the_first(client, parts):
    first, later = parts
    assert sorted([*first, *later]) == sorted(client.get("/static/modules.json").json["imports"])
    assert {name.split("/")[1] for name in later} == {"authoring", "class", "take-home"}


def test_only_later_modules_name_later_ones(parts):
    first, later = parts
    for name, code in first.items():
        assert set(re.findall(IMPORTED, code)) <= set(first), name
    for name, code in (first | later).items():
        assert set(re.findall(r'\bimport ?\(?"(\S+\.js)"', code)) <= set(first), name


def test_later_modules_never_import_each_other_in_a_circle(parts):
    """Each needs the addresses of those that it imports before it can have its own."""
    imports = {name: re.findall(IMPORTED, code) for name, code in parts[1].items()}
    assert set(TopologicalSorter(imports).static_order()) >= set(imports)


def test_indents_and_whole_line_comments_are_left_out():
    code = module_code("js/a.js", '// Why.\nif (a) {\n  // How.\n  b("http://c");\n}\n')
    assert code.splitlines()[:5] == ["", "if (a) {", "", 'b("http://c");', "}"]


def test_a_text_of_many_lines_is_kept_as_it_is():
    source = "const a = `b(\n  // c\n  d\n)`;\n"
    assert module_code("js/a.js", source).startswith(source)
