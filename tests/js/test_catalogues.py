import json
import re

import pytest

from tests.serving import ROOT

CATALOGUES = ROOT / "static" / "i18n"
PARTS = sorted(path.name for path in (CATALOGUES / "en").iterdir())


def read(lang, part):
    return json.loads((CATALOGUES / lang / part).read_text("utf-8"))


def gaps(text):
    return set(re.findall(r"\{(\w+)\}", text if isinstance(text, str) else text[-1]))


@pytest.mark.parametrize("part", PARTS)
def test_both_languages_have_the_same_texts_and_gaps(part):
    english, japanese = read("en", part), read("ja", part)
    assert {key: gaps(text) for key, text in english.items()} == {key: gaps(text) for key, text in japanese.items()}


def test_every_key_and_error_that_the_page_names_has_a_text():
    code = "".join(path.read_text("utf-8") for path in (ROOT / "static" / "js").rglob("*.js"))
    named = set(re.findall(r'\b(?:t|say)\("([^"]+)"', code))
    named |= {f"error.{name}" for name in re.findall(r'new Problem\("(\w+)"', code)}
    assert len(named) > 100
    assert named - {key for part in PARTS for key in read("en", part)} == set()


@pytest.mark.parametrize("variant", ["チャンネル", "フィルター", "ダイレーション", "ブラウザー", "全て", "下さい"])
def test_japanese_spells_each_term_one_way(variant):
    files = [*(CATALOGUES / "ja").iterdir(), *(ROOT / "static" / "lessons").iterdir()]
    assert [path.name for path in files if variant in path.read_text("utf-8")] == []
