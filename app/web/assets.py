"""The page's scripts, styles and words. Each is kept as many files, and sent as one."""

import gzip
import hashlib
import json
import posixpath
import re
from functools import cached_property
from pathlib import Path

LANGUAGES = ("en", "ja")
# Later sheets refine earlier ones. The rest come between these two lists.
FIRST_STYLES = ("base", "controls", "dialog", "grid", "board", "figures", "panel", "code", "shell")
LAST_STYLES = ("phone", "lessons")

RELATIVE_IMPORT = re.compile(r"""(\bfrom "|\bimport\(["`])(\.\.?/[^"`]+)""")
UNSAFE_IN_URL = str.maketrans({character: f"%{ord(character):02X}" for character in "%#?\t\r\n"})


class Asset:
    def __init__(self, text: str, mimetype: str) -> None:
        self.data, self.mimetype = text.encode(), mimetype

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.data, 6, mtime=0)


def module_url(name: str, source: str) -> str:
    """A module at a `data:` URL has no folder, so it must import the others by their whole names."""

    def whole(found: re.Match[str]) -> str:
        return found[1] + posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))

    named = f"{RELATIVE_IMPORT.sub(whole, source)}//# sourceURL={name}"
    return "data:text/javascript;charset=utf-8," + named.translate(UNSAFE_IN_URL)


def import_map(static: Path) -> str:
    """Every module, in one request and with no build step."""
    files = {file.relative_to(static).as_posix(): file for file in sorted(static.glob("js/**/*.js"))}
    imports = {name: module_url(name, file.read_text("utf-8")) for name, file in files.items()}
    return json.dumps({"imports": imports}, ensure_ascii=False)


def styles(static: Path) -> str:
    first, last = ([static / f"css/{name}.css" for name in names] for names in (FIRST_STYLES, LAST_STYLES))
    others = sorted({*static.glob("css/*.css")} - {*first, *last})
    sheets = [*first, *others, *last, *sorted(static.glob("css/views/*.css"))]
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets)


def catalogue(static: Path, lang: str) -> str:
    parts = [json.loads(file.read_bytes()) for file in sorted(static.glob(f"i18n/{lang}/*.json"))]
    return json.dumps({key: text for part in parts for key, text in part.items()}, ensure_ascii=False)


class Release:
    """The files as they were when the server started, so that an upgrade never mixes old ones with new."""

    def __init__(self, static: Path) -> None:
        self.assets = {
            "modules.json": Asset(import_map(static), "application/json"),
            "css/page.css": Asset(styles(static), "text/css"),
            **{f"i18n/{lang}.json": Asset(catalogue(static, lang), "application/json") for lang in LANGUAGES},
        }
        others = [file.read_bytes() for file in sorted(static.rglob("*.json"))]
        self.name = hashlib.sha256(b"".join([*others, *(asset.data for asset in self.assets.values())])).hexdigest()[
            :12
        ]
