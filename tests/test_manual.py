"""The manual's links lead somewhere."""

import re

import pytest

from tests.serving import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors_of(page):
    """As GitHub names them."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_and_anchor_resolves(page):
    links = re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose_of(page)))
    assert [link for link in links if not resolves(link, page)] == []


def test_a_missing_file_or_heading_is_noticed():
    links = ["docs/api.md#limits", "docs/api.md#limit", "docs/apis.md", "#nowhere"]
    assert [resolves(link, ROOT / "README.md") for link in links] == [True, False, False, False]
