"""`tanoji export`: every lesson as one file, and an index of them, for any static host."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Template

from ..web import ROOT
from ..web.assets import LANGUAGES, Release
from ..web.saved import with_font
from .engine import Engine

INDEX = "index.html"
# How an exported lesson begins, and how the index does. No other file is ever replaced.
OWN_START = re.compile(rb'<!doctype html>\s*<html [^>]*data-(saved="#v=\d+&amp;lesson=|lesson-index)')
START_BYTES = 400
UNSAFE_IN_NAME = re.compile(r"[^\w.-]+")


@dataclass
class Entry:
    """A lesson in the index. Its texts are by language."""

    file: str
    link: str
    is_built_in: bool
    title: dict[str, str]
    about: dict[str, str]


def file_names(ids: Iterable[str]) -> list[str]:
    """They differ from each other and from the index, even on a disk that ignores case."""
    names, taken = [], {INDEX}
    for lesson in ids:
        stem = UNSAFE_IN_NAME.sub("-", lesson).strip("-._") or "lesson"
        name, copy = f"{stem}.html", 1
        while name.casefold() in taken:
            name = f"{stem}-{(copy := copy + 1)}.html"
        names.append(name)
        taken.add(name.casefold())
    return names


def is_exported(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as stream:
        return bool(OWN_START.match(stream.read(START_BYTES)))


def write(file: Path, page: str, remarks: Iterable[str] = ()) -> None:
    """A full disk leaves the older file whole."""
    exists = file.exists() or file.is_symlink()
    if exists and not is_exported(file):
        raise ValueError(f"{file} is in the way, and Tanoji did not write it. Move it, or choose another folder.")
    with TemporaryDirectory(dir=file.parent) as aside:
        draft = Path(aside, file.name)
        size = draft.write_bytes(page.encode())
        draft.replace(file)
    print(f"{'Replaced' if exists else 'Wrote'} {file} ({size / 1000:,.0f} kB)", *remarks, flush=True)


def index_page(entries: list[Entry], release: Release) -> str:
    own, built_in = ([entry for entry in entries if entry.is_built_in == kind] for kind in (False, True))
    return Template(release.templates["lesson-index.html"], autoescape=True).render(
        own=own,
        built_in=built_in,
        icon=release.assets["logo.svg"].data.decode(),
        styles=with_font((ROOT / "static/css/base.css").read_text("utf-8"), release),
    )


def complain(name: str, error: ValueError | OSError) -> None:
    cause = f"{error.filename}: {error.strerror}." if isinstance(error, OSError) and error.filename else error
    print(f"{name} was not exported. {cause}", file=sys.stderr, flush=True)


def export(folder: Path, lesson_folder: Path | None = None) -> bool:
    """Whether everything was written. One lesson's fault does not stop the others."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        print(f"Tanoji cannot make the folder {folder}: {error.strerror}.", file=sys.stderr)
        return False
    engine, entries = Engine(lesson_folder), []
    # The lecturer's lessons have the first choice of names.
    lessons = sorted(engine.run("lessons", LANGUAGES), key=lambda lesson: lesson["source"] == "built-in")
    for lesson, name in zip(lessons, file_names(lesson["id"] for lesson in lessons), strict=True):
        try:
            subject = engine.run("lessonSubject", lesson["id"])
            page = engine.run("page", subject)
            write(folder / name, page["text"], page["remarks"])
        except (ValueError, OSError) as error:
            complain(lesson["name"], error)
        else:
            is_built_in = lesson["source"] == "built-in"
            entries.append(Entry(name, subject["link"], is_built_in, lesson["title"], lesson["about"]))
    try:
        write(folder / INDEX, index_page(entries, engine.release))
        for file in sorted({*folder.glob("*.html")} - {folder / INDEX, *(folder / entry.file for entry in entries)}):
            if is_exported(file):
                print(f"Left {file} as it was. The index does not list it.")
    except (ValueError, OSError) as error:
        complain("The index", error)
        return False
    return len(entries) == len(lessons)
