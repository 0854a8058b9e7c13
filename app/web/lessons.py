"""The lessons that the page lists: Tanoji's own, and those in the lecturer's folder. The page checks what they hold."""

import json
import re
import unicodedata
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from flask import Flask, Response, abort
from jinja2.utils import htmlsafe_json_dumps

MOST_BYTES = 4_000_000  # the page refuses a larger file
LONGEST_TITLE = 200

Text = str | dict[str, str]


@dataclass(frozen=True)
class Listed:
    id: str
    name: str
    source: str
    title: Text
    about: Text
    order: float | None


def lesson_files(folder: Path) -> dict[str, Path]:
    """By name. Hidden files are left out, and so are links that lead out of the folder."""
    try:
        named = [file for file in folder.iterdir() if file.suffix.lower() == ".json" and file.name[0] != "."]
    except OSError:  # a memory stick that was pulled out
        return {}
    # macOS writes が as two characters, and a keyboard as one.
    return {unicodedata.normalize("NFC", file.name): file for file in named if lies_in(folder, file)}


def lies_in(folder: Path, file: Path) -> bool:
    try:
        return file.is_file() and file.resolve().parent == folder.resolve()
    except OSError:
        return False


def contents(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(MOST_BYTES + 1)


def text_of(value: object) -> Text:
    if isinstance(value, dict):
        return {lang: text[:LONGEST_TITLE] for lang, text in value.items() if isinstance(text, str) and text.strip()}
    return value.strip()[:LONGEST_TITLE] if isinstance(value, str) else ""


def listed(name: str, file: Path, source: str) -> Listed:
    """A damaged file is listed under its stem, and opening it says what is wrong."""
    try:
        value = json.loads(contents(file))
    except (OSError, ValueError, RecursionError):
        value = None
    keys = value if isinstance(value, dict) else {}
    stem, order = Path(name).stem, keys.get("order")
    is_ordered = isinstance(order, int | float) and abs(order) <= 1e6
    title, about = text_of(keys.get("title")) or stem, text_of(keys.get("about"))
    return Listed(stem, name, source, title, about, order if is_ordered else None)


def place(lesson: Listed) -> tuple[bool, float, str]:
    """By `order`, and then by name, with week2 before week10."""
    name = re.sub(r"\d+", lambda digits: digits[0].zfill(20), lesson.id.casefold())
    return lesson.order is None, lesson.order or 0, name


def lessons_in(folder: Path, source: str) -> list[Listed]:
    return sorted((listed(name, file, source) for name, file in lesson_files(folder).items()), key=place)


class Shelf:
    """The lecturer's folder is read afresh each time, so that an edit needs only a reload."""

    def __init__(self, static: Path, folder: Path | None) -> None:
        self.built_in, self.folder = lessons_in(static / "lessons", "built-in"), folder

    def listing(self) -> list[Listed]:
        """A file always opens under its stem. A built-in lesson of that name moves aside."""
        own = lessons_in(self.folder, "folder") if self.folder else []
        taken = {lesson.id for lesson in own}
        return [replace(each, id=f"tanoji/{each.id}") if each.id in taken else each for each in self.built_in] + own

    def script(self) -> str:
        """The list comes inside the page, which saves the first view a round trip."""
        listing = htmlsafe_json_dumps([asdict(lesson) for lesson in self.listing()])
        return f'<script type="application/json" id="served-lessons">{listing}</script>'


def send(folder: Path, name: str) -> Response:
    try:
        data = contents(lesson_files(folder)[name])
    except (KeyError, OSError):
        abort(404)
    return Response(data, mimetype="application/json", headers={"Cache-Control": "no-store"})


def register(app: Flask, folder: Path | None) -> Shelf:
    if folder:
        app.add_url_rule("/lessons/<name>", "lesson", partial(send, folder))
    return Shelf(Path(app.root_path) / "static", folder)
