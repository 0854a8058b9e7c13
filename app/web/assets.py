"""All that the page loads. Its scripts, styles and words are each kept as many files, and sent as one."""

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

# Most visitors never open these. The recorder runs in a frame that has only the import map, so it cannot wait.
LATER_FOLDERS = ("js/authoring/", "js/class/", "js/take-home/")
RECORDER = ("js/take-home/record-apart.js", "js/take-home/recording.js")

FONT = "fonts/inter.woff2"
MIMETYPES = {".json": "application/json", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}

RELATIVE_IMPORT = re.compile(r"""(\bfrom "|\bimport\(["`])(\.\.?/[^"`]+)""")
DOC_COMMENT = re.compile(r"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)
INDENT_AND_COMMENT = re.compile(r"^(?: *//.*| +(?=\S))", re.MULTILINE)
STATIC_IMPORT = re.compile(r'\bfrom "(js/[^"]+)"')
DYNAMIC_IMPORT = re.compile(r'\bimport\("(js/[^"]+)"\)')
IMPORT_LATER = 'import("js/core/later.js").then((later) => later.importLater("{}"))'
UNSAFE_IN_URL = str.maketrans({character: f"%{ord(character):02X}" for character in "%#?\t\r\n"})


class Asset:
    def __init__(self, path: str, data: bytes) -> None:
        self.data, self.mimetype = data, MIMETYPES[Path(path).suffix]

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.data, mtime=0)


def module_code(name: str, source: str) -> str:
    """A module at a `data:` URL has no folder, so it must import the others by their whole names."""

    def whole(found: re.Match[str]) -> str:
        return found[1] + posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))

    # Types and comments are over a third of the bytes. Their lines stay, so that an error's line number is right.
    code = DOC_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)
    has_text_of_many_lines = any(line.count("`") % 2 for line in code.splitlines())
    if not has_text_of_many_lines:
        code = INDENT_AND_COMMENT.sub("", code)
    return f"{RELATIVE_IMPORT.sub(whole, code)}//# sourceURL={name}"


def data_url(code: str) -> str:
    return "data:text/javascript;charset=utf-8," + code.translate(UNSAFE_IN_URL)


def module_url(name: str, source: str) -> str:
    return data_url(module_code(name, source))


def import_map(modules: dict[str, str]) -> str:
    """Many modules, in one request and with no build step."""
    return json.dumps({"imports": {name: data_url(code) for name, code in modules.items()}}, ensure_ascii=False)


def needed_first(modules: dict[str, str]) -> set[str]:
    needed: set[str] = set()
    found = {name for name in modules if not name.startswith(LATER_FOLDERS) or name in RECORDER}
    while found:
        needed |= found
        found = {other for name in found for other in STATIC_IMPORT.findall(modules[name])} - needed
    return needed


def scripts(static: Path) -> dict[str, str]:
    """Every module, for a saved file. The served page gets the same in two parts, and the second only if it asks."""
    files = {file.relative_to(static).as_posix(): file for file in sorted(static.glob("js/**/*.js"))}
    modules = {name: module_code(name, file.read_text("utf-8")) for name, file in files.items()}
    first = needed_first(modules)

    def put_off(found: re.Match[str]) -> str:
        return found[0] if found[1] in first else IMPORT_LATER.format(found[1])

    served = {name: DYNAMIC_IMPORT.sub(put_off, code) for name, code in modules.items()}
    later = {name: code for name, code in served.items() if name not in first}
    return {
        "modules.json": import_map(modules),
        "first/modules.json": import_map({name: code for name, code in served.items() if name in first}),
        "later/modules.json": json.dumps(later, ensure_ascii=False),
    }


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
            **scripts(static),
            "css/page.css": styles(static).replace(FONT, f"{FONT}?release={self.name}"),
            **{f"i18n/{lang}.json": catalogue(static, lang) for lang in LANGUAGES},
        }
        singles = [static / FONT, static / "logo.svg", *static.glob("*.json"), *static.glob("lessons/*.json")]
        files = {file.relative_to(static).as_posix(): file.read_bytes() for file in singles}
        files |= {path: text.encode() for path, text in joined.items()}
        self.assets = {path: Asset(path, data) for path, data in files.items()}
