"""All that the page loads. Its scripts, styles and words are each kept as many files, and sent as one."""

import gzip
import hashlib
import json
import posixpath
import re
from pathlib import Path

LANGUAGES = ("en", "ja")
# Later sheets refine earlier ones. The rest come between these two lists.
FIRST_STYLES = ("base", "controls", "dialog", "grid", "board", "figures", "panel", "code", "shell")
LAST_STYLES = ("phone", "lessons")

FONT = "fonts/inter.woff2"
MIMETYPES = {".json": "application/json", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}

RELATIVE_IMPORT = re.compile(r"""(\bfrom "|\bimport\(["`])(\.\.?/[^"`]+)""")
DOC_COMMENT = re.compile(r"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)
UNSAFE_IN_URL = str.maketrans({character: f"%{ord(character):02X}" for character in "%#?\t\r\n"})


class Asset:
    def __init__(self, path: str, data: bytes) -> None:
        self.data, self.mimetype = data, MIMETYPES[Path(path).suffix]
        self.gzipped = gzip.compress(data, 6, mtime=0)


def module_url(name: str, source: str) -> str:
    """A module at a `data:` URL has no folder, so it must import the others by their whole names."""

    def whole(found: re.Match[str]) -> str:
        return found[1] + posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))

    # Types are a third of the bytes. Their lines stay, so that an error's line number is right.
    code = DOC_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)
    named = f"{RELATIVE_IMPORT.sub(whole, code)}//# sourceURL={name}"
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


def fingerprint(root: Path) -> str:
    """It changes with any file of the page, and with the Python and the models that answer it."""
    digest = hashlib.sha256()
    package = root / "app" if (root / "app").is_dir() else root  # once installed, it holds the page
    for file in sorted(
        {file for folder in (package, root / "static", root / "templates") for file in folder.rglob("*")}
    ):
        if file.is_file() and file.parent.name != "__pycache__":
            digest.update(file.relative_to(root).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:12]


class Release:
    """The files as they were when the server started, so that an upgrade never mixes old ones with new."""

    def __init__(self, root: Path) -> None:
        self.name = fingerprint(root)
        self.templates = {file.name: file.read_text("utf-8") for file in root.glob("templates/*.*")}
        static = root / "static"
        joined = {
            "modules.json": import_map(static),
            "css/page.css": styles(static).replace(FONT, f"{FONT}?release={self.name}"),
            **{f"i18n/{lang}.json": catalogue(static, lang) for lang in LANGUAGES},
        }
        singles = [static / FONT, static / "logo.svg", *static.glob("*.json"), *static.glob("lessons/*.json")]
        files = {file.relative_to(static).as_posix(): file.read_bytes() for file in singles}
        files |= {path: text.encode() for path, text in joined.items()}
        self.assets = {path: Asset(path, data) for path, data in files.items()}
